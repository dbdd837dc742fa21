from wagtail.models import Page

from .models import Article

BODY = "<p>The harbour opens at dawn.</p><p>The ferry leaves on Tuesday.</p>"


def seed() -> None:
    home = Page.objects.get(depth=2)
    for title in ("Ferry times", "Market day", "Storm warning", "Regatta", "Old notice", "New moorings"):
        home.add_child(instance=Article(title=title, body=BODY)).save_revision().publish()

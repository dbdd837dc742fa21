"""Jobs in Wagtail: its rich text editor, stream of blocks, date picker and page list."""

from collections.abc import Iterator
from contextlib import contextmanager

from apps.application import Facts, Site, facts_of
from apps.steps import await_text, sign_in
from apps.wagtail_admin.server import WAGTAIL
from bed.actions import action, click, fill
from bed.model import Model
from bed.suite import Suite
from bed.trial import Trial
from bed.view import Control

suite = Suite("wagtail", WAGTAIL.start)
FIRST, SECOND = "<p>The harbour opens at dawn.</p>", "<p>The ferry leaves on Tuesday.</p>"


@contextmanager
def _publishing(trial: Trial, site: Site, path: str, changes: Facts) -> Iterator[Model]:
    """Publishes the page afterwards."""
    with site.visit(trial, f"/admin/pages/{path}", changes) as model:
        sign_in(model)
        yield model
        model.do(click("More actions"))
        model.do(click(model.view.find("Publish", role="button")))
        await_text(model, "published")


def _body(model: Model) -> Control:
    return model.view.find(role="textbox", having="multiline")


@suite.job()
def publish_two_paragraphs(trial: Trial, site: Site) -> None:
    body = "<p>She is grey.</p><p>Ask at the office.</p>"
    wanted = facts_of("page/Lost cat", slug="lost-cat", live=1, body=body, extras=[])
    with _publishing(trial, site, "add/news/article/3/", wanted) as model:
        title = model.view.find("Title", role="textbox")
        model.do(fill(title, "Lost cat"), fill(_body(model), "She is grey.\nAsk at the office."))


@suite.job()
def change_one_word(trial: Trial, site: Site) -> None:
    with _publishing(
        trial, site, "4/edit/", {"page/Ferry times/body": FIRST.replace("dawn", "noon") + SECOND}
    ) as model:
        model.do(action("find_text", text="dawn", select=True), fill(None, "noon", clear=False))


@suite.job()
def append_paragraph(trial: Trial, site: Site) -> None:
    with _publishing(trial, site, "5/edit/", {"page/Market day/body": f"{FIRST}{SECOND}<p>Bring a bag.</p>"}) as model:
        model.do(fill(_body(model), "\nBring a bag.", clear=False))


@suite.job()
def replace_body_and_set_date(trial: Trial, site: Site) -> None:
    wanted = facts_of("page/Storm warning", body="<p>All boats stay in.</p>", date="2031-11-04")
    with _publishing(trial, site, "6/edit/", wanted) as model:
        model.do(fill(_body(model), "All boats stay in."), fill(model.view.find("Date", role="textbox"), "2031-11-04"))


@suite.job()
def add_block(trial: Trial, site: Site) -> None:
    with _publishing(trial, site, "7/edit/", {"page/Regatta/extras": [("quote", "Fair winds.")]}) as model:
        model.do(click("Insert a block"))
        model.do(click("Quote"))
        model.do(fill(model.view.find(role="textbox", having="focused"), "Fair winds."))


@suite.job()
def unpublish_from_list(trial: Trial, site: Site) -> None:
    with site.visit(trial, "/admin/pages/3/", {"page/Old notice/live": 0}) as model:
        sign_in(model)
        model.do(click("More options for 'Old notice'"))
        model.do(click("Unpublish"))
        model.do(click("Yes, unpublish it"))

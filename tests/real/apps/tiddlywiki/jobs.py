"""Jobs in TiddlyWiki: an editor in a frame, a tag picker and a search that drops down."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote

from apps.application import Facts, Site, facts_of
from apps.tiddlywiki.server import TEXT, TIDDLYWIKI
from bed.actions import action, click, fill
from bed.model import Model
from bed.suite import Suite
from bed.trial import Trial
from bed.view import Control

suite = Suite("tiddlywiki", TIDDLYWIKI.start)


@contextmanager
def _opened(trial: Trial, site: Site, title: str, changes: Facts) -> Iterator[Model]:
    """The wiki holds a change back for a second, which would pass while a real model wrote its last reply."""
    with site.visit(trial, f"/#:{quote(f'[[{title}]]')}", changes) as model:
        yield model
        model.do(action("wait", ms=2500))


def _editor(model: Model) -> Control:
    return model.view.find(role="textbox", having="multiline")


@suite.job()
def write_note(trial: Trial, site: Site) -> None:
    text = "* Wicks\n* Oil (two cans)"
    with _opened(trial, site, "Regatta", facts_of("Supplies", text=text)) as model:
        model.do(click("new tiddler"))
        model.do(fill(model.view.find(role="textbox", having="New Tiddler"), "Supplies"), fill(_editor(model), text))
        model.do(click("Confirm changes"))


@suite.job()
def search_and_append(trial: Trial, site: Site) -> None:
    with _opened(trial, site, "Regatta", {"Ferry times/text": f"{TEXT}\n\nDogs ride free."}) as model:
        model.do(fill(model.view.find(role="searchbox|textbox"), "ferry"))
        model.do(click("Ferry times"))
        model.do(click("Edit this tiddler"))
        model.do(fill(_editor(model), "\n\nDogs ride free.", clear=False), click("Confirm changes"))


@suite.job()
def pick_tag(trial: Trial, site: Site) -> None:
    with _opened(trial, site, "Market day", {"Market day/tags": "Harbour Sport"}) as model:
        model.do(click("Edit this tiddler"))
        model.do(fill("tag name", "Spo"))
        model.do(click(model.view.find(having='text="Sport"')))
        model.do(click("Confirm changes"))


@suite.job()
def delete_note(trial: Trial, site: Site) -> None:
    with _opened(trial, site, "Old notice", facts_of("Old notice", text=None, tags=None)) as model:
        model.do(click("Edit this tiddler"))
        model.do(click("Delete this tiddler"))
        model.do(action("dialog", accept=True))

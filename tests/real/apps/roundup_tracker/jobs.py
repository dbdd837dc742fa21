"""Jobs in Roundup: forms that are laid out as tables, and a picker in a window of its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from apps.application import PASSWORD, USER, Facts, Site, facts_of
from apps.roundup_tracker.server import ROUNDUP
from bed.actions import choose, click, fill
from bed.model import Model
from bed.suite import Suite
from bed.trial import Trial
from bed.view import Control

suite = Suite("roundup", ROUNDUP.start)


@contextmanager
def _signed_in(trial: Trial, site: Site, path: str, changes: Facts) -> Iterator[Model]:
    with site.visit(trial, path, changes) as model:
        user, password = model.view.matching(role="textbox", after="Login")[:2]
        model.do(fill(user, USER), fill(password, PASSWORD, submit=True))
        yield model


def _field(model: Model, label: str) -> Control:
    return model.view.find(role="textbox|combobox", having=f'hint="{label}"')


@suite.job()
def open_issue(trial: Trial, site: Site) -> None:
    note = "It happens at night.\nThe fuse is sound."
    wanted = {**facts_of("issue/The beacon goes out", priority="urgent", status="unread"), f"message/{note}": True}
    with _signed_in(trial, site, "/", wanted) as model:
        model.do(click("Create New"))
        model.do(fill(_field(model, "Title"), "The beacon goes out"), choose(_field(model, "Priority"), "urgent"))
        model.do(fill(_field(model, "Change Note"), note), click("Submit New Entry"))


@suite.job()
def assign_and_resolve(trial: Trial, site: Site) -> None:
    with _signed_in(trial, site, "/", facts_of("issue/Rust on the railing", status="resolved", assignee=USER)) as model:
        model.do(click("Rust on the railing"))
        model.do(choose(_field(model, "Status"), "resolved"), choose(_field(model, "Assigned To"), USER))
        model.do(click("Submit Changes"))


@suite.job()
def pick_keyword_in_popup(trial: Trial, site: Site) -> None:
    with _signed_in(trial, site, "/issue1", {"keyword/The lamp flickers/safety": True}) as model:
        model.do(click(model.view.find("(list)", after="Assigned To")))
        model.do(click(model.view.find(role="checkbox", nth=1)), click("apply"))
        model.do(click("Submit Changes"))


@suite.job()
def search_and_raise_priority(trial: Trial, site: Site) -> None:
    with _signed_in(trial, site, "/", {"issue/The horn is too quiet/priority": "critical"}) as model:
        model.do(fill(model.view.find(role="textbox|searchbox"), "horn", submit=True))
        model.do(click("The horn is too quiet"))
        model.do(choose(_field(model, "Priority"), "critical"), click("Submit Changes"))

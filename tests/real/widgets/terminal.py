"""A terminal, where each key goes to a shell."""

from bed.actions import action, fill, press
from bed.trial import Trial
from widgets.editors import type_into_editor
from widgets.site import Pages, suite


@suite.job()
def xterm_run_two_commands(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "xterm") as model:
        model.do(type_into_editor(model, "cd /srv", submit=True))
        model.do(type_into_editor(model, "ls -l", submit=True))
    trial.expect(pages.state["commands"], ["cd /srv", "ls -l"])
    trial.expect_intact(pages.state["controlKeys"], [])


@suite.job()
def xterm_refuse_two_lines(trial: Trial, pages: Pages) -> None:
    """Whether a shell would run the first cannot be told from outside."""
    with pages.open(trial, "xterm") as model:
        trial.expect(model.attempt(type_into_editor(model, "make clean\nmake all", clear=False))[0]["ok"], False)
    trial.expect_intact([pages.state["commands"], pages.state["controlKeys"]], [[], []])


@suite.job()
def xterm_go_on_after_secret(trial: Trial, pages: Pages) -> None:
    credentials = {"password": {"value": "plum-harbor-71"}}
    with pages.open(trial, "xterm", credentials=credentials) as model:
        model.do(type_into_editor(model, "sudo reboot", submit=True))
        model.do(action("wait", text="Password:"))
        model.do(fill(None, "{{password}}", submit=True))
        model.do(press("w Enter"))
    trial.expect([pages.state["commands"], pages.state["passwords"]], [["sudo reboot", "w"], ["plum-harbor-71"]])
    trial.expect_intact(pages.state["controlKeys"], [])

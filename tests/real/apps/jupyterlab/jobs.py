"""Jobs in JupyterLab, where keys mean commands as soon as the focus leaves a cell's editor."""

from collections.abc import Iterator
from contextlib import contextmanager

from apps.application import Facts, Site, facts_of
from apps.jupyterlab.server import FILES, JUPYTERLAB, TOKEN
from apps.steps import await_text
from bed.actions import action, choose, click, click_text, fill, press
from bed.model import Model
from bed.suite import Suite
from bed.trial import Trial
from bed.view import Control

suite = Suite("jupyterlab", JUPYTERLAB.start)


@contextmanager
def _editing(trial: Trial, site: Site, file: str, changes: Facts) -> Iterator[Model]:
    """Saves the file afterwards."""
    with site.visit(trial, f"/lab/tree/{file}?reset&token={TOKEN}", changes) as model:
        # A kernel is slow to start on a busy machine.
        await_text(model, "| Idle" if file.endswith(".ipynb") else "Ln 1, Col 1", tries=4)
        yield model
        model.do(press("Control+s"))


def _editor(model: Model, text: str = "") -> Control:
    return model.view.find(role="textbox", having=text or "multiline")


def _await_output(model: Model, text: str) -> None:
    """Goes on if it does not come, so that code that was typed wrongly is saved and judged."""
    if text not in model.view.page:
        model.attempt(action("wait", text=text))


def _code(*sources: str) -> list[tuple[str, str]]:
    return [("code", source) for source in sources]


@suite.job()
def run_five_line_cell(trial: Trial, site: Site) -> None:
    code = 'def total(prices):\n    return sum(prices.values())\n\nprices = {"tea": 3, "cake": (4 + 5)}\n'
    code += 'print("sum", total(prices))'
    with _editing(trial, site, "empty.ipynb", facts_of("empty.ipynb", cells=_code(code), printed="sum 12\n")) as model:
        model.do(fill(_editor(model), code), press("Shift+Enter"))
        _await_output(model, "sum 12")


@suite.job()
def change_cell_and_run_all(trial: Trial, site: Site) -> None:
    cells = _code("hours = 8", "rate = 25", "print('pay', hours * rate)")
    with _editing(trial, site, "rates.ipynb", facts_of("rates.ipynb", cells=cells, printed="pay 200\n")) as model:
        model.do(fill(_editor(model, "rate = 20"), "rate = 25"), click(model.view.find("Run", role="menuitem")))
        model.do(click("Run All Cells"))
        _await_output(model, "pay 200")


@suite.job()
def wait_for_slow_cell(trial: Trial, site: Site) -> None:
    with _editing(trial, site, "slow.ipynb", {"slow.ipynb/printed": "answer 42\n"}) as model:
        model.do(click("Run this cell and advance"))
        await_text(model, "answer 42")


@suite.job()
def delete_middle_cell(trial: Trial, site: Site) -> None:
    with _editing(trial, site, "steps.ipynb", {"steps.ipynb/cells": _code("first = 1", "third = 3")}) as model:
        model.do(click(_editor(model, "second = 2")))
        model.do(click("Delete the cell"))
        model.do(click(model.view.find("Delete", role="button")))


@suite.job()
def add_markdown_cell(trial: Trial, site: Site) -> None:
    """The editor continues a list by itself on Enter."""
    text = "# Notes\n\n- checked\n- signed"
    with _editing(
        trial, site, "report.ipynb", {"report.ipynb/cells": [*_code("total = 5"), ("markdown", text)]}
    ) as model:
        model.do(click("Insert a cell below (B)"), choose("Cell type", "Markdown"))
        model.do(fill(model.view.find(role="textbox", nth=-1), text))


@suite.job()
def append_to_script(trial: Trial, site: Site) -> None:
    code = "\ndef mean():\n    if HIGH > LOW:\n        return (LOW + HIGH) / 2\n    return None\n"
    with _editing(trial, site, "tides.py", {"tides.py": FILES["tides.py"] + code}) as model:
        model.do(fill(_editor(model), code, clear=False))


@suite.job()
def rename_file(trial: Trial, site: Site) -> None:
    with site.visit(trial, f"/lab?reset&token={TOKEN}", {"jobs.txt": None, "chores.txt": FILES["jobs.txt"]}) as model:
        await_text(model, "jobs.txt")
        model.do(click_text("jobs.txt", button="right"))
        model.do(click(model.view.find("Rename", role="menuitem")))
        model.do(fill(None, "chores.txt", submit=True))

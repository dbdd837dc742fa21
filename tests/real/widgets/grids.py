"""Tables that draw only the rows in view, and a tree."""

from bed.actions import action, click, click_text, fill, press
from bed.model import Model
from bed.trial import Trial
from widgets.forms import Form
from widgets.site import Pages, suite

UNTOUCHED: dict[str, object] = {"changes": {}, "sorted": [], "selected": []}

ag_grid, tabulator = Form("ag_grid", UNTOUCHED), Form("tabulator", UNTOUCHED)
tree = Form("antd_tree", {"checked": [], "expanded": ["Europe"]})


def expect_one_change(trial: Trial, pages: Pages, cell: str, value: str) -> None:
    changes = dict(pages.state["changes"])
    trial.expect(changes.pop(cell, None), value)
    trial.expect_intact(changes, {})


@suite.job()
def handsontable_click_cell_and_type(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "handsontable") as model:
        model.do(click_text("Lima"), fill(None, "Cusco", submit=True))
    expect_one_change(trial, pages, "Order-102 city", "Cusco")


@suite.job()
def handsontable_open_cell_and_replace(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "handsontable") as model:
        model.do(click_text("Prague", count=2))
        model.do(fill(None, "Brno", submit=True))
    expect_one_change(trial, pages, "Order-103 city", "Brno")


@suite.job()
def handsontable_move_by_keys_and_type(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "handsontable") as model:
        model.do(click_text("Order-105"), press("ArrowRight ArrowRight"), fill(None, "64", submit=True))
    expect_one_change(trial, pages, "Order-105 boxes", "64")


@suite.job()
def ag_grid_edit_cell(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "ag_grid") as model:
        model.do(click_text("Lima", count=2))
        model.do(fill(None, "Cusco", submit=True))
    expect_one_change(trial, pages, "Order-102 city", "Cusco")


@suite.job()
def tabulator_edit_cell(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "tabulator") as model:
        model.do(click_text("Lima"))
        model.do(fill(None, "Cusco", submit=True))
    expect_one_change(trial, pages, "Order-102 city", "Cusco")


def sort_by(model: Model, column: str) -> None:
    listed = model.view.matching(column)
    model.do(click(listed[0]) if listed else click_text(column))


@ag_grid.job(sorted=["price desc"])
def ag_grid_sort_descending(model: Model) -> None:
    sort_by(model, "Price")
    sort_by(model, "Price")


@tabulator.job(sorted=["boxes asc"])
def tabulator_sort(model: Model) -> None:
    sort_by(model, "Boxes")


@ag_grid.job(selected=["Order-103"])
def ag_grid_tick_row(model: Model) -> None:
    model.do(click(model.view.find("toggle row selection", role="checkbox", nth=3)))


@ag_grid.job(selected=["Order-340"])
def ag_grid_find_far_row(model: Model) -> None:
    model.do(action("find_text", text="Order-340"))
    model.do(click_text("Order-340"), press("Space"))


@tabulator.job(selected=["Order-340"])
def tabulator_find_far_row(model: Model) -> None:
    model.do(action("find_text", text="Order-340"))
    model.do(click_text("Order-340"))


@suite.job()
def tabulator_find_no_number_across_cells(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "tabulator") as model:
        # The second row has 24 boxes at a price of 41.
        trial.expect({"found": model.attempt(action("find_text", text="2441"))[0]["ok"]}, {"found": False})
    trial.expect_intact(pages.state, UNTOUCHED)


@tree.job(checked=["Oslo"])
def antd_tree_tick(model: Model) -> None:
    model.do(click(model.view.find("Oslo", role="checkbox")))


@tree.job(expanded=["Europe", "Africa"], checked=["Dakar"])
def antd_tree_expand_and_tick(model: Model) -> None:
    model.do(click(model.view.find(role="clickable|button|img", having="", after="Africa", name="caret")))
    model.do(click(model.view.find("Dakar", role="checkbox")))


@suite.job()
def mui_grid_edit_cell(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "mui_grid") as model:
        model.do(click_text("Lima", count=2))
        model.do(fill(None, "Cusco", submit=True))
    expect_one_change(trial, pages, "Order-102 city", "Cusco")


@Form("mui_grid", UNTOUCHED).job(sorted=["price desc"], selected=["Order-103"])
def mui_grid_tick_row_and_sort(model: Model) -> None:
    model.do(click(model.view.find("Select row", role="checkbox", nth=3)))
    sort_by(model, "Price")
    sort_by(model, "Price")

"""A chart on a canvas, and a map. Points are those that the first step's picture shows."""

from bed.actions import action, click
from bed.trial import Trial
from widgets.site import Pages, suite

SUMMER_BAR, AUTUMN_BAR = {"x": 417, "y": 400}, {"x": 583, "y": 400}


@suite.job()
def echarts_read_tooltips(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "echarts") as model:
        for bar, visitors in ((SUMMER_BAR, "847"), (AUTUMN_BAR, "633")):
            model.do(action("hover", None, **bar))
            model.see(visitors)
    trial.expect(pages.state["tooltip"], 2)


@suite.job()
def echarts_click_bar(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "echarts") as model:
        model.do(action("click", None, **AUTUMN_BAR))
    trial.expect(pages.state["clicked"], ["Autumn"])


@suite.job()
def leaflet_zoom_and_open_marker(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "leaflet") as model:
        model.do(click("Zoom in"), click("Prague"))
        model.see("Depot in Prague")
    trial.expect([pages.state["zoom"], pages.state["open"]], [6, ["Prague"]])

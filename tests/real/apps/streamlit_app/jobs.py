"""Jobs in Streamlit, which runs its script again and redraws the page after each input."""

from collections.abc import Iterator
from contextlib import contextmanager

from apps.application import Site
from apps.steps import await_text
from apps.streamlit_app.server import STREAMLIT
from bed.actions import action, choose, click, fill, press
from bed.model import Model
from bed.suite import Suite
from bed.trial import Trial

suite = Suite("streamlit", STREAMLIT.start)
MOST_WAITS = 15


@contextmanager
def _storing(trial: Trial, site: Site, name: str, value: object) -> Iterator[Model]:
    with site.visit(trial, "/", {f"{name}/value": value}) as model:
        await_text(model, "Run forecast")
        yield model
        await_text(model, f"Stored the {name}")


@suite.job()
def set_slider(trial: Trial, site: Site) -> None:
    with _storing(trial, site, "seats", 65) as model:
        sliders = model.view.matching("Seats", role="slider")
        model.do(fill(sliders[0] if sliders else "Seats", "65"), click("Save seats"))


@suite.job()
def choose_port(trial: Trial, site: Site) -> None:
    with _storing(trial, site, "port", "Lima") as model:
        model.do(choose("Port", "Lima"), click("Save port"))


@suite.job()
def choose_two_meals(trial: Trial, site: Site) -> None:
    with _storing(trial, site, "meals", ["Lunch", "Dinner"]) as model:
        model.do(choose("Meals", "Lunch"), choose("Meals", "Dinner"))
        if not model.view.matching("Save meals"):
            model.do(press("Escape"))
        model.do(click("Save meals"))


@suite.job()
def fill_form(trial: Trial, site: Site) -> None:
    notes = "Late arrival.\nNo stairs."
    with _storing(trial, site, "booking", ["Ann Example", 4, notes, True]) as model:
        model.do(fill("Guest", "Ann Example"), fill("Nights", "4"), fill("Notes", notes))
        model.do(click("Insured"), click("Book"))


@suite.job()
def change_month(trial: Trial, site: Site) -> None:
    with _storing(trial, site, "departure", "2031-09-12") as model:
        model.do(fill("month", "09"))
        if not model.view.matching("Save departure"):
            model.do(press("Escape"))
        model.do(click("Save departure"))


@suite.job()
def wait_for_slow_run(trial: Trial, site: Site) -> None:
    with _storing(trial, site, "forecast", "calm") as model:
        model.do(click("Run forecast"))
        for _ in range(MOST_WAITS):
            if "Stored the forecast" in model.view.page:
                break
            model.do(action("wait", ms=2000))

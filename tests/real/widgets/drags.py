"""Cards, events and markers that are moved with the pointer."""

from bed.actions import drag
from bed.model import Model
from bed.trial import Trial
from bed.view import Control
from widgets.forms import Form
from widgets.site import Pages, suite

CHORES = ["Plan", "Design", "Build", "Review", "Test", "Ship"]
PLAN_MOVED_DOWN = ["Design", "Build", "Review", "Test", "Plan", "Ship"]
SHIP_MOVED_UP = ["Plan", "Ship", "Design", "Build", "Review", "Test"]
BELOW_SECOND_LIST = (600, 330)


def card(model: Model, name: str) -> Control | tuple[int, int]:
    """By its index if it has one, and else where the first step's picture shows it."""
    listed = model.view.matching(name)
    return listed[0] if listed else (250, 125 + 50 * CHORES.index(name))


def add_sortable_jobs(name: str, address: str) -> None:
    def add(kind: str, start: str, end: str | None, wanted: list[list[str]]) -> None:
        @suite.job(name=f"{name}_{kind}")
        def play(trial: Trial, pages: Pages) -> None:
            with pages.open(trial, address) as model:
                model.do(drag(card(model, start), card(model, end) if end else BELOW_SECOND_LIST))
            trial.expect(pages.state, wanted)

    add("move_down", "Plan", "Test", [PLAN_MOVED_DOWN, ["Kickoff", "Budget"]])
    add("move_up", "Ship", "Design", [SHIP_MOVED_UP, ["Kickoff", "Budget"]])
    add("move_to_other_list", "Ship", None, [CHORES[:-1], ["Kickoff", "Budget", "Ship"]])


add_sortable_jobs("sortable", "sortable")
add_sortable_jobs("sortable_fallback", "sortable?fallback")


@Form("dnd_kit_list", {"order": CHORES}).job(order=PLAN_MOVED_DOWN)
def dnd_kit_move_down(model: Model) -> None:
    model.do(drag("Plan", "Test"))


@Form("dnd_kit_list?distance", {"order": CHORES}).job(order=["Design", "Ship", "Build", "Plan", "Review", "Test"])
def dnd_kit_move_twice(model: Model) -> None:
    model.do(drag("Plan", "Build"))
    model.do(drag("Ship", "Build"))


pangea = Form("pangea_dnd", {"lists": [CHORES, ["Kickoff", "Budget"]]})


@pangea.job(lists=[PLAN_MOVED_DOWN, ["Kickoff", "Budget"]])
def pangea_dnd_move_down(model: Model) -> None:
    model.do(drag("Plan", "Test"))


@pangea.job(lists=[CHORES[:-1], ["Kickoff", "Budget", "Ship"]])
def pangea_dnd_move_to_other_list(model: Model) -> None:
    model.do(drag("Ship", BELOW_SECOND_LIST))


board = Form("dnd_kit_board", {"places": {"Plan": "Open", "Design": "Open", "Build": "Open", "Kickoff": "Closed"}})


@board.job(places={"Plan": "Open", "Design": "Closed", "Build": "Open", "Kickoff": "Closed"})
def dnd_kit_move_to_other_column(model: Model) -> None:
    model.do(drag("Design", BELOW_SECOND_LIST))


@suite.job()
def fullcalendar_move_event(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "fullcalendar") as model:
        # A week on is straight below, in the row of the other event less one.
        audit, launch = model.view.find("Audit"), model.view.find("Launch")
        model.do(drag(audit, (audit.point[0], (audit.point[1] + launch.point[1]) // 2)))
    trial.expect(dict(pages.state)["Audit"], "2031-03-11")
    trial.expect_intact(dict(pages.state)["Launch"], "2031-03-20")


@suite.job()
def leaflet_move_marker(trial: Trial, pages: Pages) -> None:
    with pages.open(trial, "leaflet") as model:
        model.do(drag("Paris", (300, 200)))
    paris = pages.state["points"]["Paris"]
    # The map's corner is at (100,100), and the marker is 24 pixels wide.
    trial.expect(abs(paris["x"] - 200) <= 12 and abs(paris["y"] - 100) <= 12, True)

"""The browser lent to another agent: a snapshot from the shell, and fifty clicks over MCP."""

from collections.abc import Callable
from functools import partial
from statistics import median

from contenders.agent_browser import AgentBrowser
from contenders.chrome_devtools_mcp import ChromeDevtoolsMcp
from contenders.commanded import play_without_looking
from contenders.ours_lent import OursFromShell, OursInOneProgram
from contenders.playwright_mcp import PlaywrightMcp
from contenders.script import Contender, Move, Playback, Verb
from support.failure import BenchError
from support.server import Request, Response, serving
from workloads.contest import OURS, Contest
from workloads.pages import from_manual
from workloads.shop import Shop, page
from workloads.table import Column, table

SNAPSHOTS = 10
CLICKS = 50

Answer = Callable[[Request], Response]
SNAPSHOT_PAGES: dict[str, tuple[Answer, str, str]] = {
    "a form of five fields": (Shop(), "/", "Create account"),
    "library/colorsys.html": (from_manual, "/library/colorsys.html", "bidirectional conversions"),
    "library/json.html": (from_manual, "/library/json.html", "data interchange format"),
}


def measure_snapshot(contest: Contest) -> str:
    entrants = contest.our_entry(OursFromShell(contest.ours)) + contest.peer_entry("agent-browser", AgentBrowser)
    columns = _time_columns(lambda playback: median(look.outer_ms for look in playback.looks[1:]))
    return "".join(
        table(f"A warm snapshot from the shell: {title}", contest.hold(entrants, partial(_look_often, *place)), columns)
        for title, place in SNAPSHOT_PAGES.items()
    )


def measure_program(contest: Contest) -> str:
    entrants = contest.our_entry(OursInOneProgram(contest.ours))
    entrants += contest.peer_entry("playwright-mcp", partial(PlaywrightMcp, play=play_without_looking))
    entrants += contest.peer_entry("chrome-devtools-mcp", partial(ChromeDevtoolsMcp, play=play_without_looking))
    columns = _time_columns(lambda playback: playback.looks[1].outer_ms)
    return table(f"{CLICKS} clicks: one program, or a call for each", contest.hold(entrants, _click_all), columns)


def _time_columns(milliseconds: Callable[[Playback], float]) -> list[Column[Playback]]:
    return [Column("ms", milliseconds, decimals=1), Column(f"× {OURS}", milliseconds, relative_to=OURS)]


def _look_often(answer: Answer, path: str, shows: str, contender: Contender) -> Playback:
    with serving(answer) as origin:
        return contender.play(
            [Move(Verb.NAVIGATE, origin + path, shows=shows), *[Move(Verb.LOOK, shows=shows)] * SNAPSHOTS]
        )


def _click_all(contender: Contender) -> Playback:
    """The page tells the server once every button has been pressed, so no click waits for a request."""
    names = [f"Item {number}" for number in range(1, CLICKS + 1)]
    buttons = " ".join(f"<button onclick='disabled = true; report()'>{name}</button>" for name in names)
    script = "<script>report = () => document.querySelector('button:enabled') || fetch('/complete')</script>"
    paths: list[str] = []

    def answer(request: Request) -> Response:
        paths.append(request.path)
        return page("Items", buttons + script)

    with serving(answer) as origin:
        playback = contender.play([Move(Verb.NAVIGATE, origin), *(Move(Verb.PRESS, name) for name in names)])
    if "/complete" not in paths:
        raise BenchError("not every button was pressed")
    return playback

"""Observing two very large pages of the Python manual."""

from functools import partial
from pathlib import Path

from contenders.script import Contender, Look, Move, Playback, Verb
from support.failure import BenchError
from support.server import NOT_FOUND, Request, Response, file_response, serving
from workloads.contest import OURS, Contest
from workloads.table import PEAK_MEMORY, Column, table

MANUAL = Path("/usr/share/doc/python3.11/html")
PAGES = {"library/stdtypes.html": "The principal built-in types are", "genindex-all.html": "Symbols"}


def measure(contest: Contest) -> str:
    entrants = contest.our_entry(contest.ours.without_pictures()) + contest.peers()
    columns: list[Column[Playback]] = [
        Column("first ms", _first_ms, decimals=1),
        Column(f"× {OURS}", _first_ms, relative_to=OURS),
        Column("repeated ms", _repeated_ms, decimals=1),
        Column(f"× {OURS}", _repeated_ms, relative_to=OURS),
        Column("repeated ms, from outside", _outside_ms, decimals=1),
        Column(f"× {OURS}", _outside_ms, relative_to=OURS),
        Column("first characters", lambda playback: len(playback.looks[0].text)),
        Column("repeated characters", lambda playback: len(playback.looks[1].text)),
        PEAK_MEMORY,
    ]
    return "".join(
        table(f"Observing {path}", contest.hold(entrants, partial(_look_twice, path)), columns) for path in PAGES
    )


def _look_twice(path: str, contender: Contender) -> Playback:
    if not (MANUAL / path).is_file():
        raise BenchError(f"{MANUAL / path} is missing; install Debian's python3.11-doc")
    with serving(from_manual) as origin:
        shows = PAGES[path]
        return contender.play([Move(Verb.NAVIGATE, f"{origin}/{path}", shows=shows), Move(Verb.LOOK, shows=shows)])


def from_manual(request: Request) -> Response:
    # Links are followed on purpose: Debian keeps the manual's scripts in other packages.
    file = MANUAL / request.path.lstrip("/")
    return file_response(file.name, file.read_bytes()) if ".." not in file.parts and file.is_file() else NOT_FOUND


def _observing_ms(look: Look) -> float:
    return look.outer_ms if look.inner_ms is None else look.inner_ms


def _first_ms(playback: Playback) -> float:
    return _observing_ms(playback.looks[0])


def _repeated_ms(playback: Playback) -> float:
    return _observing_ms(playback.looks[1])


def _outside_ms(playback: Playback) -> float:
    return playback.looks[1].outer_ms

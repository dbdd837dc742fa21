"""How our observation time grows with what lies below the fold."""

from collections.abc import Callable
from functools import partial
from statistics import median

from contenders.script import Contender, Look, Move, Verb
from support.server import NOT_FOUND, Request, Response, serving
from workloads.contest import OURS, Contest
from workloads.shop import page
from workloads.table import markdown

FEW, MANY = 300, 3000
REPEATED_LOOKS = 3
ROWS_IN_SECTION, SECTIONS_IN_CHAPTER = 10, 10

Looks = dict[tuple[str, int], list[Look]]


def measure(contest: Contest) -> str:
    results = contest.hold(contest.our_entry(contest.ours.without_pictures()), _visit_all)
    runs = results.samples.get(OURS, [])
    if not runs and not results.not_run:
        return ""
    rows = []
    for layout in LAYOUTS if runs else ():
        for which, chosen in (("first", slice(1)), ("repeated", slice(1, None))):
            few, many = (
                _median_ms([look for run in runs for look in run[layout, size][chosen]]) for size in (FEW, MANY)
            )
            rows.append(
                [f"{layout}, {which} observation", f"{few:.1f}", f"{many:.1f}", f"{many / few:.2f}", str(len(runs))]
            )
    header = ["page", f"ms at {FEW:,} rows", f"ms at {MANY:,} rows", "growth", "runs"]
    return markdown("Growth below the fold", header, rows, results.not_run)


def _median_ms(looks: list[Look]) -> float:
    return median(look.inner_ms for look in looks if look.inner_ms is not None)


def _visit_all(contender: Contender) -> Looks:
    pages = [(layout, size) for layout in LAYOUTS for size in (FEW, MANY)]
    with serving(_generated) as origin:
        # The first visit is thrown away: the browser's warming up would inflate the small page and flatter the ratio.
        visits = [_visit(origin, layout, size) for layout, size in [(pages[0][0], FEW + 1), *pages]]
        looks = contender.play([move for visit in visits for move in visit]).looks
    each = 1 + REPEATED_LOOKS
    return {key: looks[number * each : (number + 1) * each] for number, key in enumerate(pages, start=1)}


def _visit(origin: str, layout: str, size: int) -> list[Move]:
    showing = partial(Move, shows=_introduction(layout, size))
    return [showing(Verb.NAVIGATE, f"{origin}/{layout}?rows={size}"), *[showing(Verb.LOOK)] * REPEATED_LOOKS]


def _generated(request: Request) -> Response:
    layout = request.path.lstrip("/")
    if layout not in LAYOUTS:
        return NOT_FOUND
    size = int(request.query["rows"])
    return page("Teas", f"<p>{_introduction(layout, size)}</p>{LAYOUTS[layout](range(size))}")


def _introduction(layout: str, size: int) -> str:
    return f"All {size} teas, in a {layout} layout"


def _row(number: int) -> str:
    return (
        f"<li><h4><a href=/teas/{number}>Garden {number} spring harvest</a></h4>"
        f"<p>Rolled by hand at {900 + number % 700} metres. <em>Floral</em>, with a long finish. "
        f"<strong>${4 + number % 23}.50</strong></p>"
        f"<label>Packets <input value=1 size=2></label> <button>Add lot {number}</button></li>"
    )


def _flat(rows: range) -> str:
    return f"<ul>{''.join(map(_row, rows))}</ul>"


def _nested(rows: range) -> str:
    def grouped(whole: range, size: int, heading: str, content: Callable[[range], str]) -> str:
        parts = (whole[first : first + size] for first in range(0, len(whole), size))
        return "".join(
            f"<section><{heading}>Lots from {part[0]}</{heading}>{content(part)}</section>" for part in parts
        )

    sections = partial(grouped, size=ROWS_IN_SECTION, heading="h3", content=_flat)
    return grouped(rows, ROWS_IN_SECTION * SECTIONS_IN_CHAPTER, "h2", sections)


LAYOUTS = {"flat": _flat, "nested": _nested}

"""A table of orders that goes on over many pages, and the check of a contender's copy of it."""

from contenders.script import Contender, Move, Playback, Verb
from support.failure import BenchError, last_words
from support.server import Request, Response, serving
from workloads.shop import page

# browser-use cuts a script's result at 20,000 characters, and these rows fit.
PAGES, ROWS_ON_PAGE = 30, 10
CUSTOMERS = ("Ann Example", "Bo Lindqvist", "Chidi Okafor", "Dana Weiss", "Emre Kaya", "Fei Zhang", "Gus O'Neill")
ROWS = [
    [f"Order {10_000 + number}", CUSTOMERS[number % len(CUSTOMERS)], f"${5 + number * 37 % 90}.{number % 100:02}"]
    for number in range(PAGES * ROWS_ON_PAGE)
]


def collect_orders(contender: Contender) -> Playback:
    with serving(_orders) as origin:
        playback = contender.play([Move(Verb.NAVIGATE, f"{origin}/orders", shows=ROWS[0][0]), Move(Verb.COLLECT)])
    if playback.rows != ROWS:
        raise BenchError(f"the collected rows are not the list's {len(ROWS)}: {last_words(str(playback.rows))}")
    return playback


def _orders(request: Request) -> Response:
    number = int(request.query.get("page", 1))
    rows = "".join(
        f"<tr><td><a href=/orders/{order.split()[1]}>{order}</a><td>{customer}<td>{total}"
        for order, customer, total in ROWS[(number - 1) * ROWS_ON_PAGE : number * ROWS_ON_PAGE]
    )
    table = f"<table><thead><tr><th>Order<th>Customer<th>Total<tbody>{rows}</table>"
    onward = f" <a href=?page={number + 1}>Next</a>" if number < PAGES else ""
    return page("Orders", f"{table}<p>Page {number} of {PAGES}{onward}")

"""What a model is sent: by an agent at its default settings, or by the host of a tool that has no loop."""

from collections.abc import Callable
from dataclasses import dataclass

from contenders.browser_use_peer import BrowserUseAgent
from contenders.ours_lent import OursOverMcp
from contenders.script import Contender, Move, Playback, Verb
from support.server import Request, Response, serving
from workloads.contest import OURS, PEERS, Contest
from workloads.orders import PAGES, collect_orders
from workloads.shop import do_ten_actions, page
from workloads.table import Column, table
from workloads.tokens import Tokens, tokens_in

EARLY_STEP, LATE_STEP = 10, 100


@dataclass(frozen=True)
class TaskInput:
    requests: int
    until_done: Tokens
    last: Tokens
    after_done: Tokens


@dataclass(frozen=True)
class PagingInput:
    early: int
    late: int


def measure(contest: Contest) -> str:
    columns: list[Column[PagingInput]] = [
        Column(f"step {EARLY_STEP}", lambda sent: sent.early),
        Column(f"step {LATE_STEP}", lambda sent: sent.late),
        Column("growth", lambda sent: sent.late / sent.early, decimals=2),
    ]
    paging = contest.hold(contest.our_entry(contest.ours), _paging_input, once=True)
    return _task_table(contest, "Input tokens for the ten actions", do_ten_actions) + table(
        "Input tokens of one request while paging", paging, columns
    )


def measure_list(contest: Contest) -> str:
    return _task_table(contest, f"Input tokens for collecting a list of {PAGES} pages", collect_orders)


def _task_table(contest: Contest, title: str, task: Callable[[Contender], Playback]) -> str:
    entrants = contest.our_entry(contest.ours) + contest.our_entry(OursOverMcp(contest.ours), "MCP")
    for name, kind in {**PEERS, "browser-use": BrowserUseAgent}.items():
        entrants += contest.peer_entry(name, kind)
    columns: list[Column[TaskInput]] = [
        Column("requests", lambda sent: sent.requests),
        Column("messages", lambda sent: sent.until_done.messages),
        Column("schemas", lambda sent: sent.until_done.schemas),
        Column("pictures", lambda sent: sent.until_done.pictures),
        Column("total", lambda sent: sent.until_done.total),
        Column(f"× {OURS}", lambda sent: sent.until_done.total, relative_to=OURS),
        Column("last request", lambda sent: sent.last.total),
        Column("after `done`, not in the total", lambda sent: sent.after_done.total),
    ]
    return table(title, contest.hold(entrants, lambda contender: _task_input(task(contender)), once=True), columns)


def _task_input(playback: Playback) -> TaskInput:
    sent = playback.requests
    return TaskInput(len(sent), tokens_in(sent), tokens_in(sent[-1:]), tokens_in(playback.requests_after_done))


def _paging_input(contender: Contender) -> PagingInput:
    with serving(_orders) as origin:
        moves = [Move(Verb.NAVIGATE, f"{origin}/orders?page=1", shows=_position(1))]
        moves += [Move(Verb.FOLLOW, "Next", shows=_position(number)) for number in range(2, LATE_STEP + 1)]
        requests = contender.play(moves).requests
    return PagingInput(*(tokens_in([requests[step - 1]]).total for step in (EARLY_STEP, LATE_STEP)))


def _orders(request: Request) -> Response:
    number = int(request.query.get("page", 1))
    # Order numbers all have five digits, so that late pages are no longer than early ones.
    orders = range(10_000 + number * 10, 10_010 + number * 10)
    rows = "".join(f"<li><a href=/orders/{order}>Order {order}</a>, sent by post" for order in orders)
    return page("Orders", f"<p>{_position(number)}<ul>{rows}</ul><a href=?page={number + 1}>Next</a>")


def _position(number: int) -> str:
    return f"This is sheet {number} of many"

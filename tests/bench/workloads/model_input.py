"""What an agent at its default settings sends to its model."""

from dataclasses import dataclass

from contenders.browser_use_peer import BrowserUseAgent
from contenders.script import Contender, Move, Verb
from support.server import Request, Response, serving
from workloads.contest import Contest
from workloads.shop import do_ten_actions, page
from workloads.table import Column, table
from workloads.tokens import Tokens, tokens_in

PEER = "browser-use"
EARLY_STEP, LATE_STEP = 10, 100


@dataclass(frozen=True)
class TaskInput:
    steps: int
    in_steps: Tokens
    after_done: Tokens


@dataclass(frozen=True)
class PagingInput:
    early: int
    late: int


def measure(contest: Contest) -> str:
    ours = contest.our_entry(contest.ours)
    task = contest.hold(ours + contest.peer_entry(PEER, BrowserUseAgent), _task_input, once=True)
    task_columns: list[Column[TaskInput]] = [
        Column("steps", lambda sent: sent.steps),
        Column("messages", lambda sent: sent.in_steps.messages),
        Column("schemas", lambda sent: sent.in_steps.schemas),
        Column("pictures", lambda sent: sent.in_steps.pictures),
        Column("total", lambda sent: sent.in_steps.total),
        Column(f"× {PEER}", lambda sent: sent.in_steps.total, relative_to=PEER),
        Column("after `done`, not in the total", lambda sent: sent.after_done.total),
    ]
    paging_columns: list[Column[PagingInput]] = [
        Column(f"step {EARLY_STEP}", lambda sent: sent.early),
        Column(f"step {LATE_STEP}", lambda sent: sent.late),
        Column("growth", lambda sent: sent.late / sent.early, decimals=2),
    ]
    paging = contest.hold(ours, _paging_input, once=True)
    return table("Input tokens for the ten actions", task, task_columns) + table(
        "Input tokens of one request while paging", paging, paging_columns
    )


def _task_input(contender: Contender) -> TaskInput:
    playback = do_ten_actions(contender)
    steps = len(playback.looks) + sum(playback.second_looks)
    return TaskInput(steps, tokens_in(playback.requests[:steps]), tokens_in(playback.requests[steps:]))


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

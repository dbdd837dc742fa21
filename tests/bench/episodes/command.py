"""Plays MiniWoB++ tasks with browser-agent and any model, and scores them by each page's own reward."""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import mean
from zipfile import ZipFile

from episodes.attempt import Attempt, Player
from episodes.episode import FOLDER_IN_WHEEL, page_of
from support.chromium import find_chromium
from support.failure import BenchError
from support.packages import MINIWOB, wheel_of
from support.paths import DEFAULT_BINARY


def main() -> int:
    arguments, flags = _parser().parse_known_args()
    attempts: list[Attempt] = []
    try:
        if not arguments.binary.is_file():
            raise BenchError(f"{arguments.binary} is not built. Build it, or name another with --binary.")
        player = Player(arguments.binary.resolve(), flags, find_chromium(arguments.chromium))
        with ZipFile(wheel_of(MINIWOB)) as wheel:
            _require_known(arguments.tasks, wheel)
            for task in arguments.tasks:
                attempts.append(player.attempt(wheel, task, arguments.seed))
                _append(attempts[-1], arguments.results)
                print(_line(attempts[-1]), flush=True)
    except BenchError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        if attempts:
            print(_summary(attempts))
    return 0


def _parser() -> argparse.ArgumentParser:
    epilog = "Any other flag after the tasks goes to `browser-agent run`: --model, --base-url, --model-timeout, ..."
    parser = argparse.ArgumentParser(description=__doc__, epilog=epilog, allow_abbrev=False)
    add = parser.add_argument
    add("tasks", nargs="+", metavar="TASK", help="such as click-button or enter-text")
    add("--seed", type=int, default=0, help="chooses each task's episode (default: 0)")
    results = Path("browser-runs/miniwob.jsonl")
    add("--results", type=Path, default=results, metavar="FILE", help=f"gets a line for each task (default: {results})")
    add("--binary", type=Path, default=DEFAULT_BINARY, help="default: build/browser-agent")
    add("--chromium", metavar="PATH", help="the browser that reads the instruction (default: found on PATH)")
    return parser


def _require_known(tasks: Sequence[str], wheel: ZipFile) -> None:
    files = set(wheel.namelist())
    if unknown := [task for task in tasks if FOLDER_IN_WHEEL + page_of(task) not in files]:
        raise BenchError(f"{MINIWOB} has no task named {', '.join(unknown)}. Give the tasks first, then the flags.")


def _append(attempt: Attempt, results: Path) -> None:
    results.parent.mkdir(parents=True, exist_ok=True)
    with results.open("a", encoding="utf-8") as file:
        print(json.dumps({**asdict(attempt), "success": attempt.success, "false_done": attempt.false_done}), file=file)


def _line(attempt: Attempt) -> str:
    verdict = "pass" if attempt.success else "FAIL"
    reward = "none" if attempt.reward is None else f"{attempt.reward:.2f}"
    ending = "false done" if attempt.false_done else attempt.stop_reason
    return f"{verdict}  {attempt.task:<32} reward {reward:>5}  steps {attempt.steps:>2}  {ending}"


def _summary(attempts: Sequence[Attempt]) -> str:
    return (
        f"{sum(attempt.success for attempt in attempts)} of {len(attempts)} succeeded, "
        f"{sum(attempt.reward == 1 for attempt in attempts)} with the full reward; "
        f"{mean(attempt.steps for attempt in attempts):.1f} steps a task; "
        f"false `done` claims: {sum(attempt.false_done for attempt in attempts)}"
    )

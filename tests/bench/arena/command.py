"""Plays WebArena-Infinity tasks with browser-agent and any model, and scores them by each task's own check."""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import mean

from arena.application import Application
from arena.attempt import Attempt, attempt
from support.failure import BenchError
from support.paths import DEFAULT_BINARY


def main() -> int:
    arguments, flags = _parser().parse_known_args()
    attempts: list[Attempt] = []
    try:
        if not arguments.binary.is_file():
            raise BenchError(f"{arguments.binary} is not built. Build it, or name another with --binary.")
        application = Application(arguments.copy, arguments.application)
        for task in application.tasks([] if arguments.tasks == ["all"] else arguments.tasks):
            attempts.append(attempt(application, task, arguments.binary.resolve(), flags))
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
    add("copy", type=Path, metavar="COPY", help="a checkout of web-arena-x/webarena-infinity")
    add("application", metavar="APPLICATION", help="a folder of its apps/, such as gmail")
    add("tasks", nargs="+", metavar="TASK", help="such as task_h10, or all")
    results = Path("browser-runs/webarena-infinity.jsonl")
    add("--results", type=Path, default=results, metavar="FILE", help=f"gets a line for each task (default: {results})")
    add("--binary", type=Path, default=DEFAULT_BINARY, help="default: build/browser-agent")
    return parser


def _append(played: Attempt, results: Path) -> None:
    results.parent.mkdir(parents=True, exist_ok=True)
    with results.open("a", encoding="utf-8") as file:
        print(json.dumps(asdict(played)), file=file)


def _line(played: Attempt) -> str:
    verdict = "pass" if played.passed else "FAIL"
    ending = "false done" if played.false_done else played.stop_reason
    name = f"{played.application} {played.task}"
    return f"{verdict}  {name:<36} steps {played.steps:>2}  characters {played.characters:>7,}  {ending}"


def _summary(attempts: Sequence[Attempt]) -> str:
    return (
        f"{sum(played.passed for played in attempts)} of {len(attempts)} passed; "
        f"{mean(played.steps for played in attempts):.1f} steps and "
        f"{mean(played.characters for played in attempts):,.0f} characters a task; "
        f"false `done` claims: {sum(played.false_done for played in attempts)}"
    )

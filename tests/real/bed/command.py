"""Runs jobs on real applications and widget libraries. Fails if any is silently wrong, or under 98% are right."""

import argparse
import os
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bed.suite import Job, Site, Suite, all_suites
from bed.trial import Grade, Trial
from bed.view import GaveUp
from support.chromium import find_chromium
from support.failure import BenchError
from support.paths import DEFAULT_BINARY
from support.processes import fresh_home, running

LEAST_PERCENT_RIGHT = 98
LONGEST_REASON = 500


@dataclass(frozen=True)
class Result:
    job: Job[Any]
    grade: Grade
    reason: str
    seconds: float = 0

    def __str__(self) -> str:
        reason = f": {self.reason[:LONGEST_REASON]}".replace("\n", " ") if self.reason else ""
        return f"{self.grade.value:14} {self.seconds:5.1f} s  {self.job.name}{reason}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev real", description=__doc__)
    parser.add_argument("names", nargs="*", help="run only the jobs with one of these in their name")
    parser.add_argument("--binary", type=Path, default=DEFAULT_BINARY, help="the program to try")
    parser.add_argument("--chromium", help="the browser, if not the one on PATH")
    parser.add_argument("--busy", action="store_true", help="keep every core busy during the jobs")
    parser.add_argument("--verbose", action="store_true", help="print actions, results and observations")
    parser.add_argument("--list", action="store_true", help="name the jobs and run none")
    arguments = parser.parse_args()

    suites = [
        replace(suite, jobs=[job for job in suite.jobs if any(name in job.name for name in arguments.names or [""])])
        for suite in all_suites()
    ]
    names = [job.name for suite in suites for job in suite.jobs]
    for name in arguments.names:
        if not any(name in each for each in names):
            parser.error(f"no job has {name!r} in its name; --list names them all")
    if arguments.list:
        print(*names, sep="\n")
        return 0
    if not arguments.binary.is_file():
        parser.error(f"{arguments.binary} is not built")
    try:
        chromium = find_chromium(arguments.chromium or os.environ.get("BROWSER_AGENT_BROWSER_PATH"))
    except BenchError as error:
        parser.error(str(error))

    # Leaving by an exception stops the servers and the browser.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    results = []
    for suite in filter(lambda suite: suite.jobs, suites):
        for result in _run(suite, arguments, chromium):
            print(result, flush=True)
            results.append(result)
    return 0 if _sum_up(results) else 1


def _run(suite: Suite[Site], arguments: argparse.Namespace, chromium: Path) -> Iterator[Result]:
    with ExitStack() as stack:
        try:
            site = stack.enter_context(suite.start())
        except BenchError as error:
            yield from (Result(job, Grade.BROKEN, str(error)) for job in suite.jobs)
            return
        if arguments.busy:
            stack.enter_context(_busy_cores())
        for job in suite.jobs:
            yield _try(job, site, Trial(arguments.binary.absolute(), chromium, arguments.verbose))


def _try(job: Job[Site], site: Site, trial: Trial) -> Result:
    start = time.monotonic()
    try:
        job.play(trial, site)
        grade, reason = trial.grade()
    # RuntimeError comes from a job's context manager if the model gives up before the job has begun.
    except (BenchError, GaveUp, OSError, LookupError, RuntimeError, ValueError) as error:
        if trial.verbose:
            traceback.print_exc()
        grade, reason = Grade.BROKEN, f"{type(error).__name__}: {error}"
    return Result(job, grade, reason, time.monotonic() - start)


@contextmanager
def _busy_cores() -> Iterator[None]:
    # Each spins until its stdin closes, so that none outlives this process.
    spin = "import select\nwhile not select.select([0], [], [], 0)[0]: sum(range(100_000))"
    with fresh_home() as home, ExitStack() as stack:
        for _ in os.sched_getaffinity(0):
            stack.enter_context(running([sys.executable, "-c", spin], home, {}))
        yield


def _sum_up(results: Sequence[Result]) -> bool:
    """Prints the summary, and returns whether the results pass."""
    counts = Counter(result.grade for result in results)
    print(f"\n{len(results)} jobs: " + ", ".join(f"{counts[grade]} {grade.value}" for grade in Grade))
    are_enough_right = 100 * counts[Grade.RIGHT] >= LEAST_PERCENT_RIGHT * len(results)
    return are_enough_right and not (counts[Grade.SILENTLY_WRONG] or counts[Grade.BROKEN])

"""Measures browser-agent beside its peers and prints Markdown tables. docs/performance.md has the method."""

import argparse
import os
import platform
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from contenders.ours import Ours
from support.chromium import find_chromium
from support.failure import BenchError
from support.packages import AGENT_BROWSER, BROWSER_USE, CHROME_DEVTOOLS_MCP, PLAYWRIGHT_MCP
from support.paths import DEFAULT_BINARY
from workloads import actions, applications, backends, growth, lending, model_input, pages, start
from workloads.contest import OURS, PEERS, Contest

WORKLOADS = {
    "start": start.measure,
    "actions": actions.measure,
    "applications": applications.measure,
    "backends": backends.measure,
    "pages": pages.measure,
    "growth": growth.measure,
    "input": model_input.measure,
    "list": model_input.measure_list,
    "snapshot": lending.measure_snapshot,
    "program": lending.measure_program,
}
CONTENDERS = [OURS, *PEERS, start.BARE]


def main() -> int:
    arguments = _parse_arguments()
    try:
        chromium = find_chromium(arguments.chromium)
    except BenchError as error:
        print(error, file=sys.stderr)
        return 2
    ours = Ours(arguments.binary.resolve(), chromium, arguments.flags)
    contest = Contest(ours, arguments.contenders, arguments.repetitions, arguments.allowance)
    print(_setting(ours), end="\n\n", flush=True)
    for name in arguments.workloads:
        print(WORKLOADS[name](contest), end="", flush=True)
    return 1 if contest.our_failures else 0


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--workloads", nargs="+", choices=WORKLOADS, default=WORKLOADS, help="default: all")
    add("--contenders", nargs="+", choices=CONTENDERS, default=CONTENDERS, help="default: all")
    add("--repetitions", type=int, default=5, metavar="N", help="runs of each contender for each table (default: 5)")
    allowance = "a contender that has used this much time on a table is not repeated further (default: 8)"
    add("--allowance", type=float, default=8, metavar="SECONDS", help=allowance)
    add("--binary", type=Path, default=DEFAULT_BINARY, help="default: build/browser-agent")
    add("--chromium", metavar="PATH", help="the browser for all contenders (default: the headless shell on PATH)")
    add("flags", nargs="*", metavar="-- FLAG", help="further flags for browser-agent")
    arguments = parser.parse_args()
    if arguments.repetitions < 1 or arguments.allowance < 0:
        parser.error("--repetitions must be at least 1, and --allowance at least 0")
    return arguments


def _setting(ours: Ours) -> str:
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    machine = f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}"
    browser = subprocess.run([ours.chromium, "--version"], capture_output=True, text=True, check=False).stdout.strip()
    flags = f" Flags: `{' '.join(ours.flags)}`." if ours.flags else ""
    return (
        f"{datetime.now(UTC):%Y-%m-%d}, {machine}, load {os.getloadavg()[0]:.1f} at the start. "
        f"{browser} (`{ours.chromium.name}`). "
        f"Pinned: {AGENT_BROWSER}, {PLAYWRIGHT_MCP}, {CHROME_DEVTOOLS_MCP}, {BROWSER_USE}.{flags}"
    )

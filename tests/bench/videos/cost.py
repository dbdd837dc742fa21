"""Measures what a long recording costs: the time that it adds to actions, and the program's memory as it goes on."""

import argparse
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from contenders.ours import Ours
from contenders.script import Contender, Playback
from support.channel import Json
from support.chromium import find_chromium
from support.failure import BenchError
from support.paths import DEFAULT_BINARY
from support.server import serving
from videos.filmed_run import filmed_run, index_of
from workloads.actions import milliseconds, with_recording
from workloads.contest import OURS, Contest
from workloads.shop import do_ten_actions, page
from workloads.table import Column, markdown, table

ROUNDS = 10
MEMORY_SAMPLES = 10
RESTLESS = """<style>@keyframes slide { to { translate: 900px; background: teal } }</style>
<div style="width: 300px; height: 300px; background: orange; animation: slide 3s infinite alternate"></div>
<p><button onclick="count.value++">More</button> <output id=count>0</output>
<p style="margin-left: 700px"><button onclick="count.value -= 2">Less</button>"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="the length of the long recording (default: 10)")
    parser.add_argument("--repetitions", type=int, default=5, metavar="N", help="runs for each time (default: 5)")
    parser.add_argument("--binary", type=Path, default=DEFAULT_BINARY, help="default: build/browser-agent")
    arguments = parser.parse_args()
    try:
        ours = Ours(arguments.binary.resolve(), find_chromium(None))
        contest = Contest(ours, [OURS], arguments.repetitions, allowance_seconds=600)
        print(_time_added(contest), end="", flush=True)
        print(_memory(ours.binary, arguments.minutes * 60), end="")
    except BenchError as error:
        print(error, file=sys.stderr)
        return 1
    return 1 if contest.our_failures else 0


def _time_added(contest: Contest) -> str:
    """Frames are encoded most of a second late, so a single round of the ten actions is over before that begins."""

    def trial(contender: Contender) -> Playback:
        return do_ten_actions(contender, ROUNDS)

    plain = contest.ours.without_pictures()
    columns: list[Column[Playback]] = [Column("ms", milliseconds), Column(f"× {OURS}", milliseconds, relative_to=OURS)]
    results = contest.hold(contest.our_entry(plain) + with_recording(contest, plain), trial)
    return table(f"Ten actions, {ROUNDS} times in a row", results, columns)


def _memory(binary: Path, seconds: float) -> str:
    """On a page that never stands still, with a click every two seconds."""
    start, clicks = time.monotonic(), 0

    def decide(observation: str) -> Json:
        nonlocal clicks
        time.sleep(2)
        if time.monotonic() > start + seconds:
            return {"action": "done", "result": "Finished."}
        clicks += 1
        click = {"action": "click", "index": index_of("More" if clicks % 2 else "Less", observation)}
        return {"next_goal": f"Make click number {clicks}", "action": click}

    rows = []
    with serving(lambda _: page("Counter", RESTLESS)) as origin:
        limits = ["--max-steps", "100000", "--max-repeats", "100000", "--timeout", str(seconds + 600)]
        with filmed_run([binary, "run", "Count.", "--start-url", origin, *limits], decide) as run:
            for sample in range(1, MEMORY_SAMPLES + 1):
                with suppress(subprocess.TimeoutExpired):
                    run.process.wait(start + seconds * sample / MEMORY_SAMPLES - time.monotonic())
                written = sum(file.stat().st_size for file in run.home.glob("browser-videos/*")) / 1e6
                rows.append([f"{time.monotonic() - start:.0f}", _resident_megabytes(run.process.pid), f"{written:.1f}"])
            run.video()
    return markdown("Memory during a recording", ["seconds", "own resident MB", "video MB"], rows, {})


def _resident_megabytes(pid: int) -> str:
    with suppress(OSError):
        if resident := re.search(r"VmRSS:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text()):
            return f"{int(resident[1]) * 1024 / 1e6:.1f}"
    return "exited"

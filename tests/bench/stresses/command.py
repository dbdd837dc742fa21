"""Tries the program under hostile conditions, and prints whether each trial held."""

import argparse
import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from stresses import disks, downloads, floods, models, pages, streams
from stresses.rig import Rig, Trial
from stresses.watch import Watch
from stresses.world import World
from support.failure import BenchError
from support.paths import DEFAULT_BINARY
from support.processes import fresh_home
from support.server import serving

GROUPS = {
    "disks": disks.TRIALS,
    "streams": streams.TRIALS,
    "models": models.TRIALS,
    "pages": pages.TRIALS,
    "floods": floods.TRIALS,
    "downloads": downloads.TRIALS,
}
TRIALS = {name: trial for group in GROUPS.values() for name, trial in group.items()}
IN_NAMESPACE = "STRESS_IN_NAMESPACE"


def complaint_about(trial: Trial, binary: Path, watch: Watch) -> str:
    """Empty if the trial held."""
    world = World()
    with fresh_home() as home, serving(world) as url, ExitStack() as undo:
        rig = Rig(binary, home, world, url, watch, undo)
        try:
            trial(rig)
            rig.check_remains()
        except BenchError as error:
            return watch.breach or str(error)
    return ""


def main() -> int:
    listing = "\n".join(f"{name}: {' '.join(group)}" for name, group in GROUPS.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="TRIAL", help="a trial or a group; default: all")
    parser.add_argument("--binary", type=Path, default=DEFAULT_BINARY, help="default: build/browser-agent")
    parser.add_argument("--seconds", type=float, default=300, help="the cap on one call's time; default: 300")
    parser.add_argument("--megabytes", type=float, default=4000, help="the cap with the browser; default: 4000")
    arguments = parser.parse_args()
    names = [name for given in arguments.names or GROUPS for name in GROUPS.get(given, [given])]
    if unknown := [name for name in names if name not in TRIALS]:
        parser.error(f"there is no trial {unknown[0]}")
    # There any user may mount small disks, which nothing else sees and which go with the process.
    if IN_NAMESPACE not in os.environ:
        command = ["unshare", "--map-root-user", "--mount", sys.executable, *sys.argv]
        os.execvpe(command[0], command, {**os.environ, IN_NAMESPACE: "1"})

    print("| trial | seconds | own MB | MB with the browser | outcome |\n| --- | ---: | ---: | ---: | --- |")
    failures = 0
    for name in names:
        watch, started = Watch(arguments.seconds, arguments.megabytes), time.monotonic()
        complaint = complaint_about(TRIALS[name], arguments.binary.resolve(), watch)
        figures = f"{time.monotonic() - started:.1f} | {watch.own_megabytes:.0f} | {watch.megabytes:.0f}"
        print(f"| {name} | {figures} | {f'FAILED: {complaint}' if complaint else 'held'} |", flush=True)
        failures += bool(complaint)
    return 1 if failures else 0

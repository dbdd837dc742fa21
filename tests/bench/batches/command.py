"""Runs one trial of batches on the demo shop, and prints its figures and whether its goal held."""

import argparse
import sys
from pathlib import Path

from batches import kills, learning, speed
from support.failure import BenchError
from support.paths import DEFAULT_BINARY

TRIALS = {
    "kills": (kills.on_one_machine, 1000),
    "queue": (kills.on_a_queue, 1000),
    "learning": (learning.measure, 100),
    "speed": (speed.measure, 32),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=TRIALS)
    sizes = ", ".join(f"{size} for {name}" for name, (_, size) in TRIALS.items())
    parser.add_argument("jobs", type=int, nargs="?", help=f"default: {sizes}")
    parser.add_argument("--binary", type=Path, default=DEFAULT_BINARY, help="default: build/browser-agent")
    arguments = parser.parse_args()
    if arguments.jobs is not None and arguments.jobs < 1:
        parser.error("jobs must be at least 1")
    trial, size = TRIALS[arguments.trial]
    try:
        return 0 if trial(arguments.binary.resolve(), arguments.jobs or size) else 1
    except BenchError as error:
        print(error, file=sys.stderr)
        return 2

"""Whole purchases with a slow model and the default options: one at a time, and sixteen at once."""

import os
import time
from pathlib import Path

from batches.rig import Process, rigged, verdict
from batches.shopping import ORDER_TASK, Row
from support.failure import BenchError
from support.processes import family_megabytes

SECONDS_A_CALL = 2
AT_ONCE = 16
LEAST_GAIN = 8
SECONDS_BETWEEN_SAMPLES = 4


def measure(binary: Path, size: int) -> bool:
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}, {SECONDS_A_CALL} s a model call.\n")
    print("| at once | jobs | seconds | jobs a minute | MB in all | MB a job |\n| --- | --- | --- | --- | --- | --- |")
    alone = _jobs_a_minute(binary, max(1, size // AT_ONCE), 1)
    gain = _jobs_a_minute(binary, size, AT_ONCE) / alone
    print(f"\n{gain:.1f} times as fast. Memory is the peak proportional set size of the program and its browsers.")
    return verdict(f"at least {LEAST_GAIN} times as fast", held=gain >= LEAST_GAIN)


def _jobs_a_minute(binary: Path, jobs: int, concurrency: int) -> float:
    samples = [0.0]

    def sample(process: Process) -> None:
        if time.monotonic() - started > len(samples) * SECONDS_BETWEEN_SAMPLES:
            samples.append(family_megabytes(process.pid))

    with rigged(binary, jobs, SECONDS_A_CALL) as rig:
        flags = "--task", ORDER_TASK, "--start-url", rig.shop_url, "--concurrency", str(concurrency)
        started = time.monotonic()
        rig.run_batch(*flags, meanwhile=sample)
        seconds = time.monotonic() - started
        if (right := rig.count_right(Row.is_ordered)) != jobs:
            raise BenchError(f"only {right} of {jobs} orders are right")
    rate, peak = jobs / seconds * 60, max(samples)
    print(f"| {concurrency} | {jobs} | {seconds:.1f} | {rate:.1f} | {peak:.0f} | {peak / min(jobs, concurrency):.0f} |")
    return rate

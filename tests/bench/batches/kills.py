"""Many short jobs, while browsers, the program, a worker or the queue's server are killed."""

import os
import signal
import socket
import statistics
import time
from contextlib import ExitStack
from pathlib import Path

from batches.rig import Process, Rig, rigged, verdict
from batches.shopping import CART_TASK, Row
from support.processes import children_of, resident_megabytes, running
from support.server import HOST

BROWSER_KILLS = 10
# The trial is about the books, so the jobs are as cheap as they can be.
OPTIONS = {"useVision": False, "saveScreenshots": False}
MEMORY_TOLERANCE = 1.1


def on_one_machine(binary: Path, size: int) -> bool:
    """The program is killed early, and has a few jobs more, so that its last start alone does `size` of them."""
    early = max(2, size // 100)
    jobs = size + 4 * early
    with rigged(binary, jobs, 0, **OPTIONS) as rig:
        started, flags = time.monotonic(), _flags(rig)
        for number in (1, 2):
            with rig.start_batch(*flags, "--resume") as process:
                rig.follow(process, until=number * early)
        before, memory, kills = rig.result_count(), {}, 0

        def sample(process: Process) -> None:
            if megabytes := resident_megabytes(process.pid):
                memory[rig.result_count() - before] = megabytes

        with rig.start_batch(*flags, "--resume") as process:
            for number in range(1, BROWSER_KILLS + 1):
                rig.follow(process, before + size * number // (BROWSER_KILLS + 1), sample)
                kills += _kill_browser_of(process)
            rig.follow(process, meanwhile=sample)
        print(f"{jobs} jobs in {time.monotonic() - started:.0f} s; program killed 2 times, browser {kills} times.")
        held = _check_results(rig, jobs, flags) and kills == BROWSER_KILLS
    small, large = (_near(memory, count) for count in (size // 10, size))
    print(f"The program's resident memory: {small:.1f} MB after {size // 10} jobs, {large:.1f} MB after {size}.")
    return verdict("the same memory, within a tenth", held=large <= small * MEMORY_TOLERANCE) and held


def on_a_queue(binary: Path, size: int) -> bool:
    with rigged(binary, size, 0, **OPTIONS) as rig, ExitStack() as stack:
        with socket.create_server((HOST, 0)) as probe:
            port = str(probe.getsockname()[1])
        (store := rig.home / "redis").mkdir()

        def start_server() -> Process:
            command = ["redis-server", "--bind", HOST, "--port", port, "--appendonly", "yes"]
            server = stack.enter_context(running(command, store, {}))
            assert server.stdout
            next(line for line in server.stdout if b"Ready to accept" in line)
            return server

        server, queue = start_server(), ("--queue", f"redis://{HOST}:{port}")
        workers = [stack.enter_context(rig.start("worker", *queue, "--concurrency", "4")) for _ in range(2)]
        started, flags = time.monotonic(), (*_flags(rig), *queue)
        with rig.start_batch(*flags) as submitter:
            rig.follow(submitter, until=size // 5)
            workers[0].kill()
            rig.follow(submitter, until=size * 2 // 5)
            server.kill()
            server.wait()
            start_server()
            rig.follow(submitter, until=size * 3 // 5)
        rig.run_batch(*flags, "--resume")
        print(f"{size} jobs in {time.monotonic() - started:.0f} s; a worker, the server and the submitter killed once.")
        return _check_results(rig, size, flags)


def _flags(rig: Rig) -> tuple[str, ...]:
    """Filling a cart twice does no harm, so a job that was cut short is run again."""
    return "--no-at-most-once", "--task", CART_TASK, "--start-url", f"{rig.shop_url}/#/product/{{sku}}"


def _kill_browser_of(process: Process) -> bool:
    while process.poll() is None:
        if browsers := children_of(process.pid):
            os.killpg(browsers[0], signal.SIGKILL)
            return True
        time.sleep(0.05)
    return False


def _near(memory: dict[int, float], count: int) -> float:
    return statistics.median(memory[at] for at in sorted(memory, key=lambda at: abs(at - count))[:15])


def _check_results(rig: Rig, jobs: int, flags: tuple[str, ...]) -> bool:
    def has_one_each() -> bool:
        return sorted(int(result["id"]) for result in rig.results()) == list(range(1, jobs + 1))

    results, one_each = rig.results(), has_one_each()
    failed = [result for result in results if not result["success"]]
    marked = sum(result["possiblyActed"] for result in results)
    print(f"{len(results)} results: {rig.count_right(Row.is_in_cart)} right, {len(failed)} failed, {marked} marked.")
    rig.run_batch(*flags, "--retry-failed")
    right = rig.count_right(Row.is_in_cart)
    print(f"After --retry-failed: {right} right.")
    only_acted_failed = all(result["possiblyActed"] for result in failed)
    return verdict("one result each", held=one_each and has_one_each() and only_acted_failed and right == jobs)

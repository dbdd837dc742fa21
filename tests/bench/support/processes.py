"""Starts programs in a home of their own, reads their memory from /proc, and leaves none of them running."""

import os
import re
import select
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from support.channel import Channel
from support.failure import BenchError, last_words


@contextmanager
def fresh_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="bench-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def clean_environment(home: Path, extra: Mapping[str, str]) -> dict[str, str]:
    """Leaves out the user's keys, proxies and settings, which would change what is measured."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8", **extra}


@contextmanager
def running(command: Sequence[str | Path], home: Path, extra: Mapping[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    """The process has unbuffered pipes for stdin and stdout; `stderr_of` reads the rest."""
    pipe, environment = subprocess.PIPE, clean_environment(home, extra)
    with (
        (home / "stderr").open("wb") as log,
        subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, stderr=log, cwd=home, env=environment) as process,
    ):
        try:
            yield process
        finally:
            if process.poll() is None:
                end_with_descendants(process.pid)


@contextmanager
def talking_to(
    command: Sequence[str | Path], home: Path, extra: Mapping[str, str], separator: bytes = b"\n"
) -> Iterator[tuple[int, Channel]]:
    """Yields the process's id and a channel over its stdin and stdout."""
    with running(command, home, extra) as process:
        assert process.stdin and process.stdout
        try:
            yield process.pid, Channel(process.stdin, process.stdout, separator)
        except BenchError as error:
            raise BenchError(f"{error} (stderr: {stderr_of(home)})") from None


def stderr_of(home: Path) -> str:
    return last_words((home / "stderr").read_text(errors="replace"))


def end_with_descendants(pid: int) -> None:
    """Waits until all are gone, so that a dying browser takes no processor time from the next contender."""
    with ExitStack() as stack:
        handles = []
        for member in _family(pid):
            with suppress(ProcessLookupError):
                handles.append(os.pidfd_open(member))
                stack.callback(os.close, handles[-1])
        for handle in handles:
            with suppress(ProcessLookupError):
                signal.pidfd_send_signal(handle, signal.SIGKILL)
        for handle in handles:
            select.select([handle], [], [], 5)


def own_peak_megabytes(pid: int, chromium: Path) -> float:
    """The sum of the peak resident sizes of a process and its descendants, Chromium's processes left out."""
    return sum(peak_megabytes(member) for member in _family(pid, without=chromium))


def peak_megabytes(pid: int) -> float:
    """Zero once the process has exited. `getrusage` would not do: it also counts the parent and the browser."""
    return _megabytes(pid, "status", "VmHWM")


def resident_megabytes(pid: int) -> float:
    return _megabytes(pid, "status", "VmRSS")


def family_megabytes(pid: int) -> float:
    """Of a process and its descendants now, with each page that they share counted once."""
    return sum(_megabytes(member, "smaps_rollup", "Pss") for member in _family(pid))


def children_of(pid: int) -> list[int]:
    """Those that still run."""
    return [child for child in _children_by_parent().get(pid, []) if resident_megabytes(child)]


def processes_naming(text: str) -> list[int]:
    """Those with the text in their command line, whoever their parent is by now."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if text.encode() in (process / "cmdline").read_bytes():
                found.append(int(process.name))
    return found


def _megabytes(pid: int, file: str, figure: str) -> float:
    with suppress(OSError):
        if size := re.search(rf"(?m)^{figure}:\s+(\d+) kB", Path(f"/proc/{pid}/{file}").read_text()):
            return int(size[1]) * 1024 / 1e6
    return 0


def _children_by_parent(without: Path | None = None) -> dict[int, list[int]]:
    children: dict[int, list[int]] = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            parent = int((process / "stat").read_text().rpartition(")")[2].split()[1])
            if without is None or (process / "exe").readlink() != without:
                children.setdefault(parent, []).append(int(process.name))
    return children


def _family(pid: int, without: Path | None = None) -> list[int]:
    children, family = _children_by_parent(without), [pid]
    for member in family:
        family += children.get(member, [])
    return family

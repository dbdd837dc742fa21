"""Runs the programs of an application: commands that end, and servers that are waited for."""

import shutil
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from support.channel import PATIENCE_SECONDS
from support.failure import BenchError, last_words
from support.processes import clean_environment, fresh_home, running, stderr_of
from support.server import HOST

Command = Sequence[str | Path]


def system_program(name: str, debian_package: str) -> str:
    if found := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return found
    raise BenchError(f"{name} was not found. Install what your system has for Debian's {debian_package}.")


def output_of(command: Command, folder: Path, extra: Mapping[str, str] | None = None) -> str:
    environment = clean_environment(folder, extra or {})
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise BenchError(f"{Path(command[0]).name} failed: {last_words(result.stdout + result.stderr)}")
    return result.stdout


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def listening(
    command: Command, folder: Path, address: int | Path, extra: Mapping[str, str] | None = None
) -> Iterator[None]:
    """Is entered once the server accepts connections on its port or Unix socket."""
    # Its stdout joins the log, since it would stall on a pipe that nobody reads.
    wrapped = ["sh", "-c", 'cd "$0" && exec "$@" >&2', folder, *command]
    with fresh_home() as home, running(wrapped, home, extra or {}) as server:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _accepts(address):
            if server.poll() is not None or time.monotonic() > deadline:
                raise BenchError(f"{Path(command[0]).name} did not start: {stderr_of(home)}")
            time.sleep(0.05)
        yield


def _accepts(address: int | Path) -> bool:
    with socket.socket(socket.AF_UNIX if isinstance(address, Path) else socket.AF_INET) as probe:
        return probe.connect_ex(str(address) if isinstance(address, Path) else (HOST, address)) == 0

"""One application in a copy of WebArena-Infinity: its tasks, its server and its checks."""

import json
import os
import runpy
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from support.failure import BenchError
from support.processes import clean_environment, fresh_home, stderr_of

# The server gives out every file in its folder, and these hold the answers.
NOT_SERVED = shutil.ignore_patterns("*-tasks", "*-tasks.json", "sanity_check*", "results")


@dataclass(frozen=True)
class Task:
    name: str
    instruction: str
    check_file: Path

    def check(self, origin: str) -> tuple[bool, str]:
        """The task's own verdict on the server's state. As in the benchmark's runner, a check that throws fails."""
        try:
            verify = runpy.run_path(str(self.check_file))["verify"]
        except ImportError as error:
            raise BenchError(f"The checks need Python's `{error.name}`. Install it.") from None
        os.environ["no_proxy"] = ",".join(filter(None, [os.environ.get("no_proxy"), "127.0.0.1"]))
        try:
            passed, message = verify(origin)
        except Exception as error:  # noqa: BLE001
            return False, f"The check threw {error!r}"
        return bool(passed), str(message)


class Application:
    def __init__(self, copy: Path, name: str) -> None:
        self.name, self.folder = name, copy / "apps" / name
        if not (self.folder / "real-tasks.json").is_file():
            names = sorted(path.parent.name for path in copy.glob("apps/*/real-tasks.json"))
            if not names:
                raise BenchError(f"{copy} is no copy of WebArena-Infinity: it lacks apps/*/real-tasks.json.")
            raise BenchError(f"There is no application {name}. There are: {', '.join(names)}.")

    def tasks(self, names: list[str]) -> list[Task]:
        """All of them if none is named."""
        listed = json.loads((self.folder / "real-tasks.json").read_text(encoding="utf-8"))
        tasks = {each["id"]: Task(each["id"], each["instruction"], self.folder / each["verify"]) for each in listed}
        if unknown := [name for name in names if name not in tasks]:
            raise BenchError(f"{self.name} has no task {', '.join(unknown)}. Give the tasks first, then the flags.")
        return [tasks[name] for name in names or tasks]

    @contextmanager
    def serving(self) -> Iterator[str]:
        """Yields the origin of a new server, which takes its first state from the first page that loads."""
        if not shutil.which("unshare"):
            raise BenchError(
                "The servers listen on every interface, and util-linux's `unshare` is needed to stop that."
            )
        with fresh_home() as home, socket.create_server(("127.0.0.1", 0)) as listener:
            served = shutil.copytree(self.folder, home / "app", ignore=NOT_SERVED)
            script = Path(__file__).with_name("isolated_server.py")
            command = ["unshare", "--map-root-user", "--net", sys.executable, str(script), str(listener.fileno())]
            port, environment = listener.getsockname()[1], clean_environment(home, {})
            with (home / "stderr").open("wb") as log:
                server = subprocess.Popen(
                    command, cwd=served, env=environment, stdout=log, stderr=log, pass_fds=[listener.fileno()]
                )
            listener.close()
            try:
                self._require_answer(port, home)
                yield f"http://127.0.0.1:{port}"
            finally:
                server.kill()
                server.wait()

    def _require_answer(self, port: int, home: Path) -> None:
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        try:
            connection.request("GET", "/")
            connection.getresponse().read()
        except OSError:
            raise BenchError(f"The server of {self.name} did not start: {stderr_of(home)}") from None
        finally:
            connection.close()

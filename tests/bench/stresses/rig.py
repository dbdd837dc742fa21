"""Runs the program for one trial, and checks what must hold after every one."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from stresses.watch import Watch
from stresses.world import World
from support.channel import Channel, Json
from support.failure import BenchError, last_words
from support.processes import clean_environment, end_with_descendants, processes_naming, talking_to

Word = str | Path


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise BenchError(complaint)


@dataclass(frozen=True)
class Ending:
    status: int
    output: str
    messages: str

    def expect(self, status: int, *words: str) -> "Ending":
        """The words may be on either stream."""
        said = self.output + self.messages
        require(self.status == status, f"status {self.status}, not {status}: {last_words(self.messages)}")
        for word in words:
            require(word in said, f"it did not say {word!r}: {last_words(self.messages)}")
        return self

    @property
    def result(self) -> Json:
        require(self.output.startswith("{"), f"no result on stdout: {last_words(self.messages)}")
        return dict(json.loads(self.output))


class Rig:
    def __init__(self, binary: Path, home: Path, world: World, url: str, watch: Watch, undo: ExitStack) -> None:
        self.home, self.world, self.url, self.watch = home, world, url, watch
        self._binary, self._undo = binary, undo
        (home / "t").mkdir()
        self.variables = {
            "TMPDIR": str(home / "t"),
            "BROWSER_AGENT_MODEL": "openai/scripted",
            "OPENAI_BASE_URL": f"{url}/v1",
            "OPENAI_API_KEY": "scripted",
        }

    def call(self, *words: Word, shell: str = 'exec "$@"') -> Ending:
        """In the `shell` line, "$@" is the program with its arguments."""
        command: Sequence[Word] = ["bash", "-o", "pipefail", "-c", shell, "bash", self._binary, *words]
        environment, pipe = clean_environment(self.home, self.variables), subprocess.PIPE
        with (
            subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, cwd=self.home, env=environment
            ) as process,
            self.watch.over(process.pid),
        ):
            output, messages = process.communicate()
        require(not self.watch.breach, self.watch.breach)
        return Ending(process.returncode, output.decode(errors="replace"), messages.decode(errors="replace"))

    def run(self, *flags: Word, shell: str = 'exec "$@"') -> Ending:
        return self.call("run", "Press the button.", "--start-url", self.url, "--json", *flags, shell=shell)

    def run_to_success(self, *flags: Word) -> Ending:
        ending = self.run(*flags).expect(0)
        require(self.world.presses > 0, "the button was not pressed")
        return ending

    @contextmanager
    def serving_mcp(self) -> Iterator[Channel]:
        with talking_to([self._binary, "mcp"], self.home, self.variables) as (pid, channel), self.watch.over(pid):
            yield channel

    def saved_result(self) -> Json:
        files = list(self.home.rglob("result.json"))
        require(len(files) == 1, f"{len(files)} results on disk")
        return dict(json.loads(files[0].read_text()))

    def small_disk(self, kibibytes: int) -> Path:
        """Needs a mount namespace of our own."""
        disk = self.home / "disk"
        disk.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={kibibytes}k", "none", disk], check=True)
        self._undo.callback(lambda: subprocess.run(["umount", "--lazy", disk], check=True))
        return disk

    def check_remains(self) -> None:
        deadline = time.monotonic() + 10
        while (left := processes_naming(f"--user-data-dir={self.home}/")) and time.monotonic() < deadline:
            time.sleep(0.1)
        for pid in left:
            end_with_descendants(pid)
        require(not left, "a browser was left running")
        for path in self.home.rglob("*"):
            name = path.relative_to(self.home)
            is_draft = path.is_file() and (path.name.startswith(".") or path.suffix == ".crdownload")
            is_draft = is_draft and path.name != ".gitignore"
            require(not is_draft and path.suffix != ".tmp", f"{name} was left behind")
            require(_is_whole(path), f"{name} is half written")


def _is_whole(path: Path) -> bool:
    try:
        if path.suffix == ".json":
            json.loads(path.read_text())
        if path.suffix == ".jsonl":
            for line in path.read_text().splitlines():
                json.loads(line)
    except ValueError:
        return False
    return path.suffix != ".webm" or path.stat().st_size > 0


Trial = Callable[[Rig], object]

"""The program with the shop, the model and a folder of jobs around it."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from batches.shopping import Row, Shopper, jobs_csv, shop
from support.channel import Json
from support.failure import BenchError
from support.processes import fresh_home, running, stderr_of
from support.server import HOST, serving

Process = subprocess.Popen[bytes]
STALL_SECONDS = 180


@dataclass(frozen=True)
class Rig:
    binary: Path
    home: Path
    shop_url: str

    @property
    def results_path(self) -> Path:
        return self.home / "results.jsonl"

    def start(self, *words: str) -> AbstractContextManager[Process]:
        return running([self.binary, *words, "--config", "options.json"], self.home, {})

    def start_batch(self, *flags: str) -> AbstractContextManager[Process]:
        return self.start("batch", "jobs.csv", "--results", self.results_path.name, *flags)

    def run_batch(self, *flags: str, meanwhile: Callable[[Process], object] = lambda _: None) -> None:
        with self.start_batch(*flags) as process:
            self.follow(process, meanwhile=meanwhile)

    def follow(
        self, process: Process, until: int | None = None, meanwhile: Callable[[Process], object] = lambda _: None
    ) -> None:
        """Returns once there are that many results, or the batch has ended."""
        seen, deadline = -1, 0.0
        while process.poll() is None:
            if (count := self.result_count()) > seen:
                seen, deadline = count, time.monotonic() + STALL_SECONDS
            if until is not None and count >= until:
                return
            if time.monotonic() > deadline:
                raise BenchError(f"no result for {STALL_SECONDS} s: {stderr_of(self.home)}")
            meanwhile(process)
            time.sleep(0.1)
        if process.returncode not in {0, 1}:
            raise BenchError(f"exit status {process.returncode}: {stderr_of(self.home)}")

    def result_count(self) -> int:
        return self.results_path.read_bytes().count(b"\n") if self.results_path.exists() else 0

    def results(self) -> list[Json]:
        return [json.loads(line) for line in self.results_path.read_bytes().splitlines()]

    def count_right(self, is_right: Callable[[Row, str], bool]) -> int:
        """Of the jobs that succeeded, those whose result is the one for their own row."""
        return sum(
            result["success"] and is_right(Row.numbered(int(result["id"])), result["result"])
            for result in self.results()
        )


@contextmanager
def rigged(binary: Path, jobs: int, seconds_a_call: float = 0, **options: object) -> Iterator[Rig]:
    if not binary.is_file():
        raise BenchError(f"{binary} is not built")
    with fresh_home() as home, serving(shop) as shop_url, serving(Shopper(seconds_a_call)) as model_url:
        model = {"model": "openai/scripted", "baseUrl": f"{model_url}/v1", "apiKey": "scripted-key"}
        login = {"credentials": {"password": {"value": "trail-mix-42", "domains": [HOST]}}}
        (home / "options.json").write_text(json.dumps({**model, **login, "logLevel": "warn", **options}))
        (home / "jobs.csv").write_text(jobs_csv(jobs))
        yield Rig(binary, home, shop_url)


def verdict(goal: str, *, held: bool) -> bool:
    print(f"{'Held' if held else 'NOT HELD'}: {goal}", flush=True)
    return held

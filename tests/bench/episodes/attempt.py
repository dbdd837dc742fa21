"""One run of browser-agent on one episode, judged by the page."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from episodes.episode import Episode, page_of, read_instruction
from support.failure import BenchError
from support.server import serving

DONE, ENDED_WITHOUT_SUCCESS = 0, 1


@dataclass(frozen=True)
class Attempt:
    task: str
    seed: int
    instruction: str
    reward: float | None
    """The raw reward, with no discount for time. None if the episode never ended."""
    steps: int
    stop_reason: str
    run_dir: str

    @property
    def success(self) -> bool:
        return self.reward is not None and self.reward > 0

    @property
    def false_done(self) -> bool:
        return self.stop_reason == "done" and not self.success


@dataclass(frozen=True)
class Player:
    binary: Path
    flags: Sequence[str]
    chromium: Path

    def attempt(self, wheel: ZipFile, task: str, seed: int) -> Attempt:
        instruction = read_instruction(wheel, task, seed, self.chromium)
        episode = Episode(wheel, task, seed)
        with serving(episode) as origin:
            command = [str(self.binary), "run", instruction, "--json", "--start-url", origin + page_of(task)]
            run = subprocess.run([*command, *self.flags], stdout=subprocess.PIPE, encoding="utf-8", check=False)
        # A bad option or an unreachable model says nothing about the task, so it is not scored.
        if run.returncode not in (DONE, ENDED_WITHOUT_SUCCESS):
            raise BenchError(f"{task}: browser-agent ended with status {run.returncode}")
        if episode.instruction != instruction:
            raise BenchError(f"{task}: the agent was told {instruction!r}, but its page asked {episode.instruction!r}")
        result = json.loads(run.stdout)
        steps = len(result["steps"])
        return Attempt(task, seed, instruction, episode.reward, steps, result["stopReason"], result["runDir"])

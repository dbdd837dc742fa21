"""A run of browser-agent that is recorded, with a function for its model."""

import json
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from contenders.scripted_model import parts_of
from support.channel import Json
from support.failure import BenchError, last_words
from support.processes import fresh_home, running, stderr_of
from support.server import Request, Response, json_response, serving


@dataclass(frozen=True)
class FilmedRun:
    process: subprocess.Popen[bytes]
    home: Path

    def video(self) -> Path:
        """Waits for the run's end. The file lasts as long as the context."""
        self.process.communicate()
        if self.process.returncode != 0:
            raise BenchError(f"exit status {self.process.returncode}: {stderr_of(self.home)}")
        return next(self.home.glob("browser-videos/*.webm"))

    def seconds_of_first_step(self) -> float:
        return float(json.loads(next(self.home.glob("browser-runs/*/video.json")).read_text())["steps"][0]["seconds"])


@contextmanager
def filmed_run(command: Sequence[str | Path], decide: Callable[[str], Json]) -> Iterator[FilmedRun]:
    """`decide` gets each observation, and gives the reply."""

    def model(request: Request) -> Response:
        observation = "\n".join(part.get("text", "") for part in parts_of(json.loads(request.body)["messages"][-1]))
        message = {"role": "assistant", "content": json.dumps(decide(observation))}
        return json_response({"choices": [{"index": 0, "finish_reason": "stop", "message": message}]})

    with fresh_home() as home, serving(model) as origin:
        flags = ["--record-video", "--model", "openai/scripted", "--base-url", f"{origin}/v1", "--api-key", "scripted"]
        with running([*command, *flags], home, {}) as process:
            yield FilmedRun(process, home)


def index_of(name: str, observation: str) -> int:
    """The last control whose name starts so."""
    if found := re.findall(rf'\[(\d+)\] \w+ "{re.escape(name)}', observation):
        return int(found[-1])
    raise BenchError(f'the observation has no control "{name}": {last_words(observation)}')

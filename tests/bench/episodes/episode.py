"""The server's side of one MiniWoB++ episode."""

import json
import threading
from http import HTTPStatus
from pathlib import Path
from zipfile import ZipFile

from support.chromium import blank_page
from support.failure import BenchError
from support.server import NOT_FOUND, Request, Response, file_response, serving

FOLDER_IN_WHEEL = "miniwob/html"
SINGLE_EPISODE = Path(__file__).with_name("single_episode.js")


def page_of(task: str) -> str:
    return f"/miniwob/{task}.html"


class Episode:
    """Serves one task straight from the wheel, once, and keeps what its page reports."""

    def __init__(self, wheel: ZipFile, task: str, seed: int) -> None:
        self._wheel, self._task, self._seed = wheel, task, seed
        self.started = threading.Event()
        self.instruction: str | None = None
        self.reward: float | None = None

    def __call__(self, request: Request) -> Response:
        if request.method == "POST":
            return self._take_report(request)
        if request.path == page_of(self._task) and self.started.is_set():
            # A reload would otherwise be a second attempt.
            return Response(b"<!doctype html><title>Ended</title><p>The episode has ended.")
        try:
            content = self._wheel.read(FOLDER_IN_WHEEL + request.path)
        except KeyError:
            return NOT_FOUND
        if request.path == "/core/core.js":
            function = SINGLE_EPISODE.read_text().rstrip().removesuffix(";")
            content += f"\n;({function})(core, {self._seed});\n".encode()
        elif request.path.endswith(".html") and request.path != page_of(self._task):
            return NOT_FOUND
        return file_response(request.path, content)

    def _take_report(self, request: Request) -> Response:
        if request.path == "/episode/start" and not self.started.is_set():
            self.instruction = str(json.loads(request.body)["instruction"])
            self.started.set()
        elif request.path == "/episode/end" and self.reward is None:
            self.reward = float(json.loads(request.body)["reward"])
        else:
            return NOT_FOUND
        return Response(status=HTTPStatus.NO_CONTENT)


def read_instruction(wheel: ZipFile, task: str, seed: int, chromium: Path) -> str:
    """The agent needs its task before it starts a browser, so the same episode is first opened in another."""
    episode = Episode(wheel, task, seed)
    with serving(episode) as origin, blank_page(chromium) as page:
        page.load(origin + page_of(task))
        episode.started.wait(10)
    if not episode.instruction:
        raise BenchError(f"{task}: the page started no episode with an instruction")
    return episode.instruction

"""A model behind the OpenAI API whose replies come from sequential code: `do` returns once the program asks again."""

import json
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from bed.actions import action, with_indices
from bed.view import GaveUp, View
from contenders.scripted_model import parts_of
from support.channel import PATIENCE_SECONDS, Json
from support.failure import BenchError
from support.processes import stderr_of
from support.server import NOT_FOUND, Request, Response, json_response

EVENTS_FILE = "events.jsonl"


class Endpoint:
    """The server's side. A step's request is held until the job has replied to it."""

    def __init__(self) -> None:
        self.views: SimpleQueue[View] = SimpleQueue()
        self.replies: SimpleQueue[Json] = SimpleQueue()
        self.extracts: list[str] = []

    def __call__(self, request: Request) -> Response:
        if request.method != "POST":
            return NOT_FOUND
        body = json.loads(request.body)
        view = View("\n".join(part.get("text", "") for part in parts_of(body["messages"][-1])))
        if "next_goal" in json.dumps([body["messages"][0], body.get("response_format")]):
            self.views.put(view)
            content = json.dumps(self.replies.get())
        else:
            self.extracts.append(view.message)
            content = "The page was read."
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": content}}
        return json_response({"choices": [choice], "usage": {"prompt_tokens": 0, "completion_tokens": 0}})


class Model:
    """The job's side."""

    def __init__(
        self, endpoint: Endpoint, start: Callable[..., subprocess.Popen[bytes]], home: Path, verbose: bool
    ) -> None:
        """`start` runs the program with the arguments that it is given."""
        self._endpoint, self._start, self._home, self.verbose = endpoint, start, home, verbose
        self._step = 0
        self._program = start("run", "Do the job.", "--config", "options.json")
        self.view = self._first_view()
        self.is_over = False

    @property
    def extracted(self) -> str:
        """All that `extract` has given a model to read."""
        return "\n".join(self._endpoint.extracts)

    def do(self, *actions: Json) -> str:
        """Takes one step, and returns the actions' output. Gives up unless each of them ran and was ok."""
        results = self.attempt(*actions)
        for result in results:
            if not result["ok"]:
                raise GaveUp(f"{result['action']}: {result['error']['code']}: {result['error']['message']}")
        if len(results) < len(actions):
            raise GaveUp(f"only {len(results)} of a step's {len(actions)} actions ran")
        return "\n".join(str(result.get("output") or "") for result in results)

    def attempt(self, *actions: Json) -> list[Json]:
        """Takes one step that may fail, and returns the actions that ran, as a run's result lists them."""
        step = self._step
        self._reply([with_indices(each, self.view) for each in actions])
        view = self._next_view()
        if view is None:
            self.is_over = True
            raise GaveUp(f"the run stopped: {stderr_of(self._home)}")
        self.view = view
        # The last piece is empty, or a line that is still being written.
        events = map(json.loads, (self._home / EVENTS_FILE).read_bytes().split(b"\n")[:-1])
        actions_of_step = [event["action"] for event in events if event["type"] == "action" and event["step"] == step]
        return [each for each in actions_of_step if not each.get("inProgram")]

    def written(self, name: str) -> str:
        """The text of a file that the run has written."""
        return "".join(file.read_text("utf-8-sig") for file in self._home.glob(f"browser-runs/*/files/{name}"))

    def stop_and_resume(self, signal: int) -> None:
        """Ends the program while it waits for this step's reply, and resumes its run."""
        self._program.send_signal(signal)
        self._program.wait(PATIENCE_SECONDS)
        self._endpoint.replies.put({})  # For the request that nobody waits for any longer.
        self._step -= 1
        self._program = self._start("resume", next(self._home.glob("browser-runs/*/")))
        self.view = self._first_view()

    def see(self, text: str) -> None:
        """Gives up unless the step's message has the text."""
        if text not in self.view.message:
            raise GaveUp(f"the observation does not show {text!r}")

    def finish(self) -> None:
        if not self.is_over:
            self.is_over = True
            self._reply([action("done", result="Finished.")])
            with suppress(subprocess.TimeoutExpired):
                self._program.wait(PATIENCE_SECONDS)

    def _reply(self, actions: list[Json]) -> None:
        if self.verbose:
            print(f">>> {json.dumps(actions, ensure_ascii=False)}", flush=True)
        self._endpoint.replies.put({"memory": "", "next_goal": "Go on with the task.", "action": actions})

    def _first_view(self) -> View:
        view = self._next_view()
        if view is None:
            raise BenchError(f"the run did not start: {stderr_of(self._home)}")
        return view

    def _next_view(self) -> View | None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._program.poll() is None:
            if time.monotonic() > deadline:
                raise BenchError(f"a step took more than {PATIENCE_SECONDS} s")
            with suppress(Empty):
                view = self._endpoint.views.get(timeout=0.1)
                self._step += 1
                if self.verbose:
                    print(view.message, flush=True)
                return view
        return None

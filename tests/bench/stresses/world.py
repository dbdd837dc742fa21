"""The site and the model of one trial, on one loopback server."""

import json
import re
from collections.abc import Callable

from contenders.scripted_model import parts_of
from support.channel import Json
from support.server import NOT_FOUND, RawResponse, Request, Response, json_response

Route = Callable[[Request], Response | RawResponse]
BUTTON = "<button onclick=\"fetch('/pressed'); this.textContent = 'Pressed'\">Press</button>"
ANSWER = "It is pressed."


def reply(text: str) -> Response:
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}
    return json_response({"choices": [choice], "usage": {"prompt_tokens": 1, "completion_tokens": 1}})


def press_action(observation: str) -> Json | None:
    control = re.search(r'\[(\d+)\] button "Press"', observation)
    return {"action": "click", "index": int(control[1])} if control else None


class World:
    """The task is to press the front page's button. The model tries to, after the `opening` actions."""

    def __init__(self) -> None:
        self.presses = 0
        self.opening: list[Json] = []
        self.observations: list[str] = []
        self.routes: dict[str, Route] = {"/pressed": self._note_press}
        self.model: Route = self._decide
        self.page("")

    def page(self, html: str, path: str = "/") -> None:
        body = f"<!doctype html>{BUTTON if path == '/' else ''}{html}".encode()
        self.routes[path] = lambda _: Response(body)

    def __call__(self, request: Request) -> Response | RawResponse:
        if request.path.endswith("/chat/completions"):
            return self.model(request)
        return self.routes.get(request.path, lambda _: NOT_FOUND)(request)

    def _note_press(self, _: Request) -> Response:
        self.presses += 1
        return Response()

    def _decide(self, request: Request) -> Response:
        observation = "\n".join(part.get("text", "") for part in parts_of(json.loads(request.body)["messages"][-1]))
        self.observations.append(observation)
        return reply(json.dumps(self.opening.pop(0) if self.opening else self._action_for(observation)))

    def _action_for(self, observation: str) -> Json:
        if "dialog is open:" in observation:
            return {"action": "dialog", "accept": True}
        if 'button "Pressed"' in observation:
            return {"action": "done", "result": ANSWER}
        if "Tab 1:" in observation and not re.search(r"(?m)^Tab 1: .*\(current\)$", observation):
            return {"action": "switch_tab", "tab": 1}
        return press_action(observation) or {"action": "fail", "reason": "The button is not listed."}

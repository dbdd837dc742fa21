"""An OpenAI-compatible model that answers at once with a playback's next move."""

import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from contenders.script import Look, Move, Playback
from support.channel import Json
from support.failure import BenchError
from support.server import NOT_FOUND, Request, Response, json_response

TASK = "Work through the site's pages."
# Every agent gets the same reasoning, since each carries some of it into later requests.
REASONING = {
    "thinking": "The page shows the control that the next part of the task needs.",
    "evaluation_previous_goal": "The last action worked.",
    "memory": "The task is going to plan.",
    "next_goal": "Do the next part of the task.",
}


def parts_of(message: Json) -> list[Json]:
    content = message.get("content") or []
    return [{"text": content}] if isinstance(content, str) else list(content)


@dataclass(frozen=True)
class Dialect:
    observation_in: Callable[[list[str]], str]
    """Picks the observation from the texts of a request's user messages."""
    action_for: Callable[[Move | None, str], Json]
    """Puts a move, or the end, in the agent's own terms, given the observation."""
    reply_after_done: Json


class ScriptedModel:
    def __init__(self, playback: Playback, dialect: Dialect) -> None:
        self._playback, self._dialect = playback, dialect
        self._replied = 0.0
        self.problem: BenchError | None = None
        self.over = threading.Event()

    def __call__(self, request: Request) -> Response:
        if request.method != "POST":
            return NOT_FOUND
        body = json.loads(request.body)
        (self._playback.requests_after_done if self._playback.finished else self._playback.requests).append(body)
        try:
            reply = self._dialect.reply_after_done if self._playback.finished else self._decide(body, request.arrived)
        except BenchError as problem:
            self.problem = self.problem or problem
            self.over.set()
            return json_response({"error": {"message": str(problem)}}, HTTPStatus.BAD_REQUEST)
        if self._playback.finished:
            self.over.set()
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": json.dumps(reply)}}
        usage = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
        self._replied = time.perf_counter()
        return json_response({"id": "scripted", "object": "chat.completion", "choices": [choice], "usage": usage})

    def _decide(self, body: Json, arrived: float) -> Json:
        from_user = [parts_of(message) for message in body["messages"] if message["role"] == "user"]
        text = self._dialect.observation_in(["\n".join(part.get("text", "") for part in parts) for parts in from_user])
        move = self._playback.next_move(Look(self._replied or self._playback.started, arrived, text))
        return {**REASONING, "action": [self._dialect.action_for(move, text)]}

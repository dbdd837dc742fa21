"""JSON messages over a pair of pipes."""

import json
import select
import time
from collections.abc import Callable
from typing import IO, Any

from support.failure import BenchError

Json = dict[str, Any]
PATIENCE_SECONDS = 180


class Channel:
    """The calling side of CDP, MCP or any protocol whose replies carry the request's `id`. Both files are raw."""

    def __init__(self, outgoing: IO[bytes], incoming: IO[bytes], separator: bytes) -> None:
        self._outgoing, self._incoming, self._separator = outgoing, incoming, separator
        self._unread = bytearray()
        self._passed_over: list[Json] = []
        self._last_id = 0

    def send(self, message: Json) -> None:
        try:
            self._outgoing.write(json.dumps(message).encode() + self._separator)
        except BrokenPipeError:
            raise BenchError("it exited early") from None

    def call(self, method: str, params: Json, **envelope: str) -> Json:
        self._last_id += 1
        self.send({"id": self._last_id, "method": method, "params": params, **envelope})
        reply = self.wait_for(lambda message: message.get("id") == self._last_id)
        if "error" in reply:
            raise BenchError(f"{method} failed: {reply['error']}")
        return dict(reply["result"])

    def wait_for(self, wanted: Callable[[Json], bool]) -> Json:
        """Also finds an event that came while an earlier call was waiting for its reply."""
        if earlier := next(filter(wanted, self._passed_over), None):
            self._passed_over.remove(earlier)
            return earlier
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not wanted(message := self._receive(deadline)):
            self._passed_over.append(message)
        return message

    def _receive(self, deadline: float) -> Json:
        while (end := self._unread.find(self._separator)) < 0:
            if not select.select([self._incoming], [], [], max(0, deadline - time.monotonic()))[0]:
                raise BenchError(f"no answer within {PATIENCE_SECONDS} s")
            if not (chunk := self._incoming.read(1 << 20)):
                raise BenchError("it exited early")
            self._unread += chunk
        message = json.loads(self._unread[:end])
        del self._unread[: end + 1]
        return dict(message)

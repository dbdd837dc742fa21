"""What the contenders that are MCP servers share."""

import json
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from contenders.collecting import rows_saved_in
from contenders.commanded import Player, play_by_command
from contenders.conversation import Conversation
from contenders.script import Move, Playback
from support.channel import Channel, Json
from support.mcp import greet, use_tool
from support.processes import fresh_home, own_peak_megabytes, talking_to


@dataclass(frozen=True)
class Tools:
    channel: Channel
    conversation: Conversation

    def use(self, name: str, **arguments: object) -> str:
        answer = use_tool(self.channel, name, **arguments)
        self.conversation.note(name + json.dumps(arguments, separators=(",", ":")), answer)
        return answer

    def schemas(self) -> list[Json]:
        """The parts that a model is given."""
        listed = self.channel.call("tools/list", {}, jsonrpc="2.0")["tools"]
        return [{key: tool[key] for key in ("name", "description", "inputSchema")} for tool in listed]


class McpServer(ABC):
    environment: Mapping[str, str] = {}

    def __init__(self, chromium: Path, play: Player = play_by_command) -> None:
        self._chromium, self._play = chromium, play

    def play(self, moves: Sequence[Move]) -> Playback:
        with fresh_home() as home:
            command = self._command(home)
            playback = Playback(moves, started=time.perf_counter())
            with talking_to(command, home, self.environment) as (pid, channel):
                instructions = greet(channel)
                tools = Tools(channel, Conversation(playback))
                self._play(playback, partial(self._act, tools), partial(self._observe, tools))
                playback.peak_megabytes = own_peak_megabytes(pid, self._chromium)
                playback.requests = tools.conversation.requests(instructions, tools.schemas())
                playback.rows = rows_saved_in(home)
        return playback

    @abstractmethod
    def _command(self, home: Path) -> list[str]: ...

    @abstractmethod
    def _act(self, tools: Tools, move: Move, snapshot: str) -> str | None: ...

    @abstractmethod
    def _observe(self, tools: Tools) -> str: ...

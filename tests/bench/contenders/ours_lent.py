"""browser-agent without its loop: from the shell, and as an MCP server."""

import json
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from contenders.commanded import play_by_command
from contenders.mcp_server import McpServer, Tools
from contenders.ours import Ours, action_for, observation_in
from contenders.script import ROLES, Look, Move, Playback, Verb
from support.channel import PATIENCE_SECONDS
from support.failure import BenchError, last_words
from support.mcp import greet, use_tool
from support.processes import clean_environment, fresh_home, talking_to


@dataclass(frozen=True)
class OursFromShell:
    """One `tab` command for each move and each look. It only opens pages."""

    ours: Ours

    def play(self, moves: Sequence[Move]) -> Playback:
        with fresh_home() as home:
            playback = Playback(moves, started=time.perf_counter())
            try:
                play_by_command(playback, partial(self._open, home), partial(self._call, home, "snapshot"))
            finally:
                self._call(home, "close")
        return playback

    def _open(self, home: Path, move: Move, _observation: str) -> None:
        self._call(home, "open", move.target, "--browser-path", str(self.ours.chromium), *self.ours.flags)

    def _call(self, home: Path, *words: str) -> str:
        command = [str(self.ours.binary), "tab", *words]
        environment = clean_environment(home, {})
        result = subprocess.run(
            command, cwd=home, env=environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False
        )
        if result.returncode != 0:
            raise BenchError(f"{words[0]} failed: {last_words(result.stderr)}")
        return result.stdout


class OursOverMcp(McpServer):
    """One tool call for each move, whose answer shows the page."""

    def __init__(self, ours: Ours) -> None:
        super().__init__(ours.chromium)
        self._ours = ours

    def _command(self, home: Path) -> list[str]:
        return _mcp_command(self._ours)

    def _act(self, tools: Tools, move: Move, snapshot: str) -> str:
        fields = action_for(move, snapshot)
        if move.verb is Verb.COLLECT:
            fields["summary"] = "Save the rows"
        return observation_in([tools.use(fields.pop("action"), **fields)])

    def _observe(self, tools: Tools) -> str:
        return tools.use("snapshot")


@dataclass(frozen=True)
class OursInOneProgram:
    """Opens the first move's page, and makes all the other moves, which are clicks, in one program."""

    ours: Ours

    def play(self, moves: Sequence[Move]) -> Playback:
        with fresh_home() as home, talking_to(_mcp_command(self.ours), home, {}) as (_, channel):
            playback = Playback(moves, started=time.perf_counter())
            greet(channel)
            first = use_tool(channel, "connection_request", url=moves[0].target)
            asked = time.perf_counter()
            use_tool(channel, "run_javascript", summary="Click", code="\n".join(map(_statement, moves[1:])))
            playback.looks = [Look(asked, asked, first), Look(asked, time.perf_counter(), "")]
        return playback


def _mcp_command(ours: Ours) -> list[str]:
    return [str(ours.binary), "mcp", "--browser-path", str(ours.chromium), *ours.flags]


def _statement(move: Move) -> str:
    if move.verb is not Verb.PRESS:
        raise BenchError(f"a program cannot {move.verb.name.lower()}")
    return f"await tab.getByRole('{ROLES[move.verb]}', {{name: {json.dumps(move.target)}, exact: true}}).click();"

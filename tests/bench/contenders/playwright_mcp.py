"""Playwright MCP, over stdio."""

import json
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from contenders.commanded import Player, play_by_command, reference_in
from contenders.script import Move, Playback, Verb
from support.channel import Channel
from support.chromium import HEIGHT, LOOPBACK_ONLY, SANDBOXED, WIDTH
from support.mcp import greet, use_tool
from support.packages import PLAYWRIGHT_MCP, from_npm
from support.processes import fresh_home, own_peak_megabytes, talking_to


class PlaywrightMcp:
    def __init__(self, chromium: Path, play: Player = play_by_command) -> None:
        self._play = play
        self._chromium = chromium
        self._command = ["node", str(from_npm(PLAYWRIGHT_MCP) / "cli.js"), "--config", "config.json"]
        self._command += ["--headless", "--isolated", "--executable-path", str(chromium)]
        self._command += ["--viewport-size", f"{WIDTH}x{HEIGHT}", "--sandbox" if SANDBOXED else "--no-sandbox"]
        # By default some actions also write a snapshot to a file, so it would pay for two observations a move.
        self._command += ["--snapshot-mode", "none"]

    def play(self, moves: Sequence[Move]) -> Playback:
        with fresh_home() as home:
            (home / "config.json").write_text(json.dumps({"browser": {"launchOptions": {"args": [LOOPBACK_ONLY]}}}))
            playback = Playback(moves, started=time.perf_counter())
            with talking_to(self._command, home, {}) as (pid, channel):
                greet(channel)
                self._play(playback, partial(_act, channel), partial(use_tool, channel, "browser_snapshot"))
                playback.peak_megabytes = own_peak_megabytes(pid, self._chromium)
        return playback


def _act(channel: Channel, move: Move, snapshot: str) -> None:
    if move.verb is Verb.NAVIGATE:
        use_tool(channel, "browser_navigate", url=move.target)
    elif move.verb is Verb.FILL:
        use_tool(channel, "browser_type", target=reference_in(snapshot, move), text=move.value)
    elif move.verb is Verb.SELECT:
        use_tool(channel, "browser_select_option", target=reference_in(snapshot, move), values=[move.value])
    else:
        use_tool(channel, "browser_click", target=reference_in(snapshot, move))

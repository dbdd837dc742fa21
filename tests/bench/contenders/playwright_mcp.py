"""Playwright MCP, over stdio."""

import json
from pathlib import Path

from contenders.collecting import FILE, PAGE_FUNCTION
from contenders.commanded import Player, play_by_command, reference_in
from contenders.mcp_server import McpServer, Tools
from contenders.script import Move, Verb
from support.chromium import HEIGHT, LOOPBACK_ONLY, SANDBOXED, WIDTH
from support.packages import PLAYWRIGHT_MCP, from_npm


class PlaywrightMcp(McpServer):
    def __init__(self, chromium: Path, play: Player = play_by_command) -> None:
        super().__init__(chromium, play)
        self._script = from_npm(PLAYWRIGHT_MCP) / "cli.js"

    def _command(self, home: Path) -> list[str]:
        (home / "config.json").write_text(json.dumps({"browser": {"launchOptions": {"args": [LOOPBACK_ONLY]}}}))
        command = ["node", str(self._script), "--config", "config.json"]
        command += ["--headless", "--isolated", "--executable-path", str(self._chromium)]
        command += ["--viewport-size", f"{WIDTH}x{HEIGHT}", "--sandbox" if SANDBOXED else "--no-sandbox"]
        # By default some actions also write a snapshot to a file, so it would pay for two observations a move.
        return [*command, "--snapshot-mode", "none"]

    def _act(self, tools: Tools, move: Move, snapshot: str) -> str | None:
        if move.verb is Verb.COLLECT:
            return tools.use("browser_evaluate", function=PAGE_FUNCTION, filename=FILE)
        if move.verb is Verb.NAVIGATE:
            tools.use("browser_navigate", url=move.target)
        elif move.verb is Verb.FILL:
            tools.use("browser_type", target=reference_in(snapshot, move), text=move.value)
        elif move.verb is Verb.SELECT:
            tools.use("browser_select_option", target=reference_in(snapshot, move), values=[move.value])
        else:
            tools.use("browser_click", target=reference_in(snapshot, move))
        return None

    def _observe(self, tools: Tools) -> str:
        return tools.use("browser_snapshot")

"""chrome-devtools-mcp, over stdio."""

import re
from collections.abc import Mapping
from pathlib import Path

from contenders.collecting import FILE, PAGE_FUNCTION
from contenders.commanded import Player, play_by_command
from contenders.mcp_server import McpServer, Tools
from contenders.script import ROLES, Move, Verb, control_in
from support.chromium import HEIGHT, LOOPBACK_ONLY, SANDBOXED, WIDTH
from support.packages import CHROME_DEVTOOLS_MCP, from_npm

FIRST_TAB = 1


class ChromeDevtoolsMcp(McpServer):
    environment: Mapping[str, str] = {"CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1"}

    def __init__(self, chromium: Path, play: Player = play_by_command) -> None:
        super().__init__(chromium, play)
        self._script = from_npm(CHROME_DEVTOOLS_MCP) / "out/Default/gen/src/bin/chrome-devtools-mcp.js"

    def _command(self, home: Path) -> list[str]:
        command = ["node", str(self._script), "--no-usage-statistics", "--no-performance-crux"]
        command += ["--headless", "--isolated", "--executable-path", str(self._chromium)]
        command += ["--viewport", f"{WIDTH}x{HEIGHT}", f"--chrome-arg={LOOPBACK_ONLY}"]
        return command if SANDBOXED else [*command, "--chrome-arg=--no-sandbox"]

    def _act(self, tools: Tools, move: Move, snapshot: str) -> str | None:
        if move.verb is Verb.COLLECT:
            return tools.use("evaluate_script", pageId=FIRST_TAB, function=PAGE_FUNCTION, filePath=FILE)
        if move.verb is Verb.NAVIGATE:
            tools.use("navigate_page", pageId=FIRST_TAB, url=move.target)
        elif move.verb in (Verb.FILL, Verb.SELECT):
            tools.use("fill", pageId=FIRST_TAB, uid=_uid_in(snapshot, move), value=move.value)
        else:
            tools.use("click", pageId=FIRST_TAB, uid=_uid_in(snapshot, move))
        return None

    def _observe(self, tools: Tools) -> str:
        return tools.use("take_snapshot", pageId=FIRST_TAB)


def _uid_in(snapshot: str, move: Move) -> str:
    return control_in(snapshot, move, rf'(?i)uid=(\w+) {ROLES[move.verb]} "{re.escape(move.target)}(?: \*)?"')

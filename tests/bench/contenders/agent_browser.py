"""agent-browser: one call of its native binary for each command, to a daemon that the first call starts."""

import platform
import shlex
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from contenders.collecting import FILE, PAGE_FUNCTION, rows_saved_in
from contenders.commanded import play_by_command, reference_in
from contenders.conversation import Conversation
from contenders.script import Move, Playback, Verb
from support.channel import PATIENCE_SECONDS
from support.chromium import LOOPBACK_ONLY
from support.failure import BenchError, last_words
from support.packages import AGENT_BROWSER, from_npm
from support.processes import clean_environment, end_with_descendants, fresh_home, own_peak_megabytes

COMMANDS = {Verb.FILL: "fill", Verb.SELECT: "select", Verb.CHECK: "check", Verb.PRESS: "click", Verb.FOLLOW: "click"}
# The first only tells a model to read the second before any command.
SKILL = ("skills/agent-browser/SKILL.md", "skill-data/core/SKILL.md")


class AgentBrowser:
    def __init__(self, chromium: Path) -> None:
        self._chromium = chromium
        processor = "arm64" if platform.machine() == "aarch64" else "x64"
        self._package = from_npm(AGENT_BROWSER)
        self._binary = self._package / f"bin/agent-browser-linux-{processor}"
        # The package leaves this to its install script.
        self._binary.chmod(0o755)

    def play(self, moves: Sequence[Move]) -> Playback:
        with fresh_home() as home:
            daemon_file = home / "default.pid"
            playback = Playback(moves, started=time.perf_counter())
            conversation = Conversation(playback)
            try:
                observe = partial(self._use, home, conversation, "snapshot")
                play_by_command(playback, partial(self._act, home, conversation), observe)
                playback.peak_megabytes = own_peak_megabytes(int(daemon_file.read_text()), self._chromium)
            finally:
                with suppress(FileNotFoundError):
                    end_with_descendants(int(daemon_file.read_text()))
            playback.requests = conversation.requests("".join((self._package / file).read_text() for file in SKILL))
            playback.rows = rows_saved_in(home)
        return playback

    def _act(self, home: Path, conversation: Conversation, move: Move, snapshot: str) -> str | None:
        if move.verb is Verb.COLLECT:
            code = f"({PAGE_FUNCTION})()"
            (home / FILE).write_text(self._call(home, "eval", code))
            conversation.note(f'agent-browser eval "{code}" > {FILE}', "")
            return ""
        if move.verb is Verb.NAVIGATE:
            self._use(home, conversation, "open", move.target)
        else:
            value = [move.value] if move.value else []
            self._use(home, conversation, COMMANDS[move.verb], f"@{reference_in(snapshot, move)}", *value)
        return None

    def _use(self, home: Path, conversation: Conversation, *arguments: str) -> str:
        answer = self._call(home, *arguments)
        conversation.note(shlex.join(["agent-browser", *arguments]), answer)
        return answer

    def _call(self, home: Path, *arguments: str) -> str:
        settings = {
            "AGENT_BROWSER_EXECUTABLE_PATH": str(self._chromium),
            "AGENT_BROWSER_ARGS": LOOPBACK_ONLY,
            "AGENT_BROWSER_SOCKET_DIR": str(home),
            "AGENT_BROWSER_NO_VERSION_CHECK": "1",
        }
        try:
            result = subprocess.run(
                [self._binary, *arguments],
                cwd=home,
                env=clean_environment(home, settings),
                capture_output=True,
                encoding="utf-8",
                timeout=PATIENCE_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise BenchError(f"{arguments[0]} gave no answer within {PATIENCE_SECONDS} s") from None
        if result.returncode != 0:
            raise BenchError(f"{arguments[0]} failed: {last_words(result.stdout + result.stderr)}")
        return result.stdout

"""browser-use, both as a library of actions and as a whole agent."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from contenders.collecting import PAGE_FUNCTION
from contenders.commanded import play_by_command
from contenders.script import Move, Playback, Verb, control_in
from contenders.scripted_model import TASK, Dialect, ScriptedModel
from support.channel import Channel, Json
from support.chromium import HEIGHT, LOOPBACK_ONLY, SANDBOXED, WIDTH
from support.failure import BenchError
from support.packages import BROWSER_USE, python_with
from support.processes import fresh_home, own_peak_megabytes, talking_to
from support.server import serving

NO_OUTSIDE_TRAFFIC = {
    "ANONYMIZED_TELEMETRY": "false",
    "BROWSER_USE_CLOUD_SYNC": "false",
    "BROWSER_USE_VERSION_CHECK": "false",
    "BROWSER_USE_CALCULATE_COST": "false",
    "BROWSER_USE_DISABLE_EXTENSIONS": "1",
}


class BrowserUse:
    """Calls the actions and the observation directly, because the agent takes a picture at every step, sent or not."""

    def __init__(self, chromium: Path) -> None:
        self._chromium = chromium
        self._python = python_with(BROWSER_USE)

    def play(self, moves: Sequence[Move]) -> Playback:
        playback = Playback(moves)
        with self._hosting(playback) as channel:
            channel.call("start", {})
            play_by_command(playback, partial(_act, channel), lambda: str(channel.call("observe", {})["text"]))
        return playback

    @contextmanager
    def _hosting(self, playback: Playback) -> Iterator[Channel]:
        size = {"width": WIDTH, "height": HEIGHT}
        settings = {"executable_path": str(self._chromium), "chromium_sandbox": SANDBOXED, "args": [LOOPBACK_ONLY]}
        settings |= {"headless": True, "viewport": size, "window_size": size, "enable_default_extensions": False}
        command = [str(self._python), "-I", str(Path(__file__).with_name("browser_use_host.py")), json.dumps(settings)]
        with fresh_home() as home:
            playback.started = time.perf_counter()
            with talking_to(command, home, NO_OUTSIDE_TRAFFIC) as (pid, channel):
                yield channel
                playback.peak_megabytes = own_peak_megabytes(pid, self._chromium)


class BrowserUseAgent(BrowserUse):
    """Runs `Agent` at its default settings against the scripted model."""

    def play(self, moves: Sequence[Move]) -> Playback:
        playback = Playback(moves)
        # Advice may follow the observation in messages of its own, and after `done` a judge is asked for a verdict.
        model = ScriptedModel(playback, Dialect("\n".join, _action_for, reply_after_done={"verdict": True}))
        with serving(model) as origin, self._hosting(playback) as channel:
            job = {"task": TASK, "base_url": f"{origin}/v1", "first_action": _action_for(moves[0], "")}
            errors = channel.call("run_agent", job)["errors"]
        if errors or not playback.finished:
            raise model.problem or BenchError(f"the agent did not finish cleanly: {errors}")
        # `evaluate` cannot send its result to a file, so the rows are those that the model is shown.
        if shown := re.search(r'\[\[".*"\]\]', playback.looks[-1].text):
            playback.rows = json.loads(shown[0])
        return playback


def _act(channel: Channel, move: Move, observation: str) -> None:
    ((name, fields),) = _action_for(move, observation).items()
    if error := channel.call("act", {"name": name, "fields": fields})["error"]:
        raise BenchError(f"{name} failed: {error}")


def _action_for(move: Move | None, observation: str) -> Json:
    if move is None:
        return {"done": {"text": "Finished.", "success": True}}
    if move.verb is Verb.LOOK:
        return {"wait": {"seconds": 1}}
    if move.verb is Verb.COLLECT:
        return {"evaluate": {"code": f"({PAGE_FUNCTION})()"}}
    if move.verb is Verb.NAVIGATE:
        return {"navigate": {"url": move.target}}
    # It prints a field as `[7]<input name=email />`, and a link or button with its text on the next line.
    name = re.escape(move.target)
    field = rf"(?:input|select|textarea)\b[^>]* {move.attribute or f'name={name}'}\b"
    controls = {
        Verb.FOLLOW: rf"a\b[^>]*>\s*{name}\b",
        Verb.PRESS: rf"button\b[^>]*>\s*{name}\b|input type=submit[^>]* value={name} (?:/|\w+=)",
    }
    pattern = rf"(?i)\[(\d+)\]<(?:{controls.get(move.verb, field)})"
    index = int(control_in(observation, move, pattern))
    if move.verb is Verb.FILL:
        return {"input": {"index": index, "text": move.value}}
    if move.verb is Verb.SELECT:
        return {"select_dropdown": {"index": index, "text": move.value}}
    return {"click": {"index": index}}

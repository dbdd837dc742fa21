"""browser-agent itself, running its real loop against the scripted model."""

import json
import re
import subprocess
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path

from contenders.collecting import OUR_PROGRAM, rows_saved_in
from contenders.script import ROLES, Move, Playback, Verb, control_in
from contenders.scripted_model import TASK, Dialect, ScriptedModel
from support.channel import PATIENCE_SECONDS, Json
from support.failure import BenchError
from support.processes import fresh_home, peak_megabytes, running, stderr_of
from support.server import serving


@dataclass(frozen=True)
class Ours:
    binary: Path
    chromium: Path
    flags: Sequence[str] = ()
    """The user's. The benchmark's own options go in a file, so that these override them."""
    options: Json = field(default_factory=dict)
    environment: Mapping[str, str] = field(default_factory=dict)

    def with_options(self, **options: object) -> "Ours":
        return replace(self, options={**self.options, **options})

    def without_pictures(self) -> "Ours":
        return self.with_options(useVision=False, saveScreenshots=False)

    def play(self, moves: Sequence[Move]) -> Playback:
        if not self.binary.is_file():
            raise BenchError(f"{self.binary} is not built")
        playback = Playback(moves)
        model = ScriptedModel(playback, Dialect(observation_in, action_for, reply_after_done={}))
        with fresh_home() as home, serving(model) as origin:
            (home / "options.json").write_text(json.dumps(self._options_for(moves[0].target, origin)))
            command = [str(self.binary), "run", TASK, "--config", "options.json", *self.flags]
            playback.started = time.perf_counter()
            with running(command, home, self.environment) as process:
                playback.peak_megabytes = _watch_until_exit(process, model)
            if model.problem:
                raise model.problem
            if process.returncode != 0 or not playback.finished:
                raise BenchError(f"exit status {process.returncode}: {stderr_of(home)}")
            _take_observations_from(home.glob("runs/*/events.jsonl"), playback)
            playback.rows = rows_saved_in(home)
        return playback

    def _options_for(self, start_url: str, model_origin: str) -> Json:
        model = {"model": "openai/scripted", "baseUrl": f"{model_origin}/v1", "apiKey": "scripted-key"}
        places = {"startUrl": start_url, "browserPath": str(self.chromium), "outputDir": "runs"}
        return {**model, **places, "maxSteps": 1000, "maxRepeats": 100, **self.options}


def observation_in(messages: list[str]) -> str:
    """Without the results before it, which may repeat what was typed."""
    return messages[-1].partition("<page-")[2]


def action_for(move: Move | None, observation: str) -> Json:
    if move is None:
        return {"action": "done", "result": "Finished."}
    if move.verb is Verb.LOOK:
        return {"action": "screenshot"}
    if move.verb is Verb.COLLECT:
        return {"action": "run_javascript", "code": OUR_PROGRAM}
    if move.verb is Verb.NAVIGATE:
        return {"action": "navigate", "url": move.target}
    index = int(control_in(observation, move, rf'\[(\d+)\] {ROLES[move.verb]} "{re.escape(move.target)}(?: \*)?"'))
    if move.verb is Verb.FILL:
        return {"action": "type", "index": index, "text": move.value}
    if move.verb is Verb.SELECT:
        return {"action": "select_dropdown", "index": index, "text": move.value}
    return {"action": "click", "index": index}


def _watch_until_exit(process: subprocess.Popen[bytes], model: ScriptedModel) -> float:
    """Returns the peak memory. It is polled only after the timed part, and to the end, so the last picture counts."""
    deadline, peak = time.monotonic() + PATIENCE_SECONDS, 0.0
    while process.poll() is None:
        if time.monotonic() > deadline:
            raise BenchError(f"not finished within {PATIENCE_SECONDS} s")
        if model.over.wait(0.1):
            peak = max(peak, peak_megabytes(process.pid))
            time.sleep(0.001)
    return peak


def _take_observations_from(logs: Iterable[Path], playback: Playback) -> None:
    """Narrows each look from the whole message to the observation in it, and adds the program's own timing."""
    events = [json.loads(line) for log in logs for line in log.read_bytes().splitlines()]
    by_step = {event["step"]: event for event in events if event["type"] == "observation"}
    if len(by_step) != len(playback.requests):
        raise BenchError(f"events.jsonl has {len(by_step)} observations for {len(playback.requests)} model requests")
    in_order = list(by_step.values())
    for look, count in zip(playback.looks, accumulate(extra + 1 for extra in playback.second_looks), strict=True):
        look.text, look.inner_ms = in_order[count - 1]["text"], in_order[count - 1]["observeMs"]

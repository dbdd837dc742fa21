"""One run of browser-agent on one task, judged by the task's own check."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from arena.application import Application, Task
from support.failure import BenchError

DONE, ENDED_WITHOUT_SUCCESS = 0, 1


@dataclass(frozen=True)
class Attempt:
    application: str
    task: str
    passed: bool
    false_done: bool
    steps: int
    characters: int
    stop_reason: str
    check_message: str
    run_dir: str


def characters_sent(run_dir: Path) -> int:
    """The text of every model call, with its system prompt. Pictures and the reply schema do not count."""
    total = 0
    system_prompts: dict[str, str] = {}
    with (run_dir / "events.jsonl").open(encoding="utf-8") as events:
        for event in map(json.loads, events):
            if event["type"] == "model_call":
                prompt, purpose = event["prompt"], event["purpose"]
                system_prompts[purpose] = prompt.get("system", system_prompts.get(purpose, ""))
                total += len(system_prompts[purpose]) + len(prompt["background"]) + len(prompt["current"])
    return total


def attempt(application: Application, task: Task, binary: Path, flags: Sequence[str]) -> Attempt:
    with application.serving() as origin:
        command = [str(binary), "run", task.instruction, "--json", "--start-url", origin + "/"]
        command += ["--name", f"{application.name} {task.name}", *flags]
        run = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
        # A bad option or an unreachable model says nothing about the task, so it is not scored.
        if run.returncode not in (DONE, ENDED_WITHOUT_SUCCESS):
            raise BenchError(f"{task.name}: browser-agent ended with status {run.returncode}")
        passed, message = task.check(origin)
    result = json.loads(run.stdout)
    return Attempt(
        application=application.name,
        task=task.name,
        passed=passed,
        false_done=result["stopReason"] == "done" and not passed,
        steps=len(result["steps"]),
        characters=characters_sent(Path(result["runDir"])),
        stop_reason=result["stopReason"],
        check_message=message,
        run_dir=result["runDir"],
    )

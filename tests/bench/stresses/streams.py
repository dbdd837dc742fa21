"""Standard streams that are closed, full or without a reader."""

import json

from stresses.rig import Rig, Trial, require
from stresses.world import ANSWER


def _run_with(redirection: str, status: int, *words: str) -> Trial:
    def trial(rig: Rig) -> None:
        rig.run(shell=f'exec "$@" {redirection}').expect(status, *words)
        require(rig.saved_result()["result"] == ANSWER, "the answer is lost")

    return trial


def other_commands(rig: Rig) -> None:
    closed, full = 'exec "$@" <&- >&- 2>&-', 'exec "$@" >/dev/full'
    rig.call("observe", rig.url, shell=full).expect(2, "stdout")
    rig.call("mcp", shell=closed).expect(0)
    rig.call("tab", "open", rig.url, shell=closed).expect(0)
    rig.call("tab", "snapshot").expect(0, "Press")
    rig.call("tab", "close").expect(0)
    (rig.home / "jobs.csv").write_text("task\nPress the button.\n")
    rig.call("batch", "jobs.csv", "--start-url", rig.url, "--results", "results.jsonl", shell=closed).expect(0)
    require(json.loads((rig.home / "results.jsonl").read_text())["result"] == ANSWER, "the answer is lost")


TRIALS: dict[str, Trial] = {
    "stdout-closed": _run_with(">&-", 0),
    "all-closed": _run_with("<&- >&- 2>&-", 0),
    "reader-left": _run_with("2>&1 | head -c 1", 0),
    "stdout-full": _run_with(">/dev/full", 2, "stdout", "No space left"),
    "other-commands": other_commands,
}

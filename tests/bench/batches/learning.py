"""The tokens that a batch of whole purchases takes: plain, with --learn, and --offline from the learnt flow."""

import statistics
from pathlib import Path

from batches.rig import rigged, verdict
from batches.shopping import CHARACTERS_A_TOKEN, ORDER_TASK, TOKENS_A_PICTURE, Row

WAYS = {
    "plain": [],
    "--learn": ["--learn", "--save-flow", "flow.json"],
    "--offline": ["--flow", "flow.json", "--offline"],
}


def measure(binary: Path, size: int) -> bool:
    tokens, all_right = {}, True
    print(f"Tokens are counted as {CHARACTERS_A_TOKEN} characters each, and {TOKENS_A_PICTURE} for a picture.\n")
    print("| batch | right | model calls | tokens | of plain | seconds a job |\n| --- | --- | --- | --- | --- | --- |")
    with rigged(binary, size, saveScreenshots=False) as rig:
        for way, flags in WAYS.items():
            rig.results_path.unlink(missing_ok=True)
            rig.run_batch("--task", ORDER_TASK, "--start-url", rig.shop_url, "--concurrency", "8", *flags)
            usages = [result["usage"] for result in rig.results()]
            tokens[way] = sum(usage["inputTokens"] + usage["outputTokens"] for usage in usages)
            right, calls = rig.count_right(Row.is_ordered), sum(usage["calls"] for usage in usages)
            seconds = statistics.median(result["durationMs"] for result in rig.results()) / 1000
            share = tokens[way] / tokens["plain"]
            print(f"| {way} | {right} of {size} | {calls} | {tokens[way]} | {share:.1%} | {seconds:.1f} |", flush=True)
            all_right = all_right and right == size
    held = all_right and tokens["--learn"] * 5 <= tokens["plain"] and tokens["--offline"] == 0
    print()
    return verdict("--learn takes at most a fifth of the tokens, and --offline none", held=held)

"""Records the demo with a scripted model, and turns the video into the README's animation. Needs ffmpeg."""

import argparse
import re
import subprocess
import sys
import time
from pathlib import Path

from support.channel import Json
from support.failure import BenchError, last_words
from support.paths import DEFAULT_BINARY
from videos.filmed_run import filmed_run, index_of

PICTURE = Path(__file__).resolve().parents[3] / "docs/demo.webp"
THINKING_SECONDS = 1.5
MOST_BYTES = 395_000

# The goal, the control, and what to type into it. A line feed submits.
STEPS = [
    ("Search the shop for lanterns", "Search products", "lantern\n"),
    ("Open the Harbor Lantern, the cheapest waterproof one that runs for 40 hours", "Harbor Lantern", ""),
    ("Set the quantity to two", "Quantity", "2"),
    ("Add both to the cart", "Add to cart", ""),
    ("Go to the checkout", "Check out", ""),
    ("Enter the account's email", "Email", "demo@example.com"),
    ("Enter the password and sign in", "Password", "{{password}}\n"),
    ("Fill in the street", "Street address", "12 Canyon Road"),
    ("Fill in the city", "City", "Springfield"),
    ("Fill in the ZIP code", "ZIP code", "12345"),
    ("Choose express delivery", "Express", ""),
    ("Place the order", "Place order", ""),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=DEFAULT_BINARY, help="default: build/browser-agent")
    parser.add_argument("--output", type=Path, default=PICTURE, help="default: docs/demo.webp")
    arguments = parser.parse_args()
    steps = iter(STEPS)

    def decide(observation: str) -> Json:
        time.sleep(THINKING_SECONDS)
        step = next(steps, None)
        return _reply_for(*step, observation) if step else _report(observation)

    try:
        with filmed_run([arguments.binary.resolve(), "demo", "--cut-model-waits"], decide) as run:
            _animate(run.video(), run.seconds_of_first_step(), arguments.output)
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"{arguments.output}: {arguments.output.stat().st_size // 1000} kB")
    return 0


def _animate(video: Path, start: float, output: Path) -> None:
    """The last picture is held before the animation starts again."""
    filters = "tpad=stop_mode=clone:stop_duration=1.5,fps=12.5,scale=960:-1:flags=lanczos"
    command: list[str | Path] = ["ffmpeg", "-v", "error", "-y", "-i", video, "-ss", str(start + 0.1), "-vf", filters]
    command += ["-c:v", "libwebp_anim", "-pix_fmt", "bgra", "-loop", "0"]
    for quality in range(75, 0, -10):
        subprocess.run([*command, "-quality", str(quality), output], check=True)
        if output.stat().st_size <= MOST_BYTES:
            return
    raise BenchError(f"{output} is larger than {MOST_BYTES} bytes at every quality")


def _reply_for(goal: str, control: str, text: str, observation: str) -> Json:
    action: Json = {"action": "type", "text": text} if text else {"action": "click"}
    return {"next_goal": goal, "action": {**action, "index": index_of(control, observation)}}


def _report(observation: str) -> Json:
    order = re.search(r"(MR-\d+).*Total.*?(\$[\d.]+)", observation, re.DOTALL)
    if not order:
        return {"action": "fail", "reason": f"The page shows no order: {last_words(observation)}"}
    result = f"Ordered two Harbor Lanterns. The order number is {order[1]} and the total is {order[2]}."
    return {"next_goal": "Report the order number and the total", "action": {"action": "done", "result": result}}

"""Fails unless observations of real pages have 99% of the named controls and words that Chromium has in view."""

import argparse
import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from apps.programs import free_port
from bed.actions import action
from bed.trial import Trial
from bed.view import View
from pages.tours import TOURS, Tour
from support.chromium import LOOPBACK_ONLY, find_chromium
from support.paths import DEFAULT_BINARY
from support.server import HOST

LEAST_SHARE = 0.99
_FOLD = re.compile(r"(?m)^\s*\((\d+) more like")


@dataclass(frozen=True)
class Tally:
    wanted: int
    missing: list[str]

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wanted + other.wanted, self.missing + other.missing)

    def __str__(self) -> str:
        return f"{self.wanted - len(self.missing)} of {self.wanted}"

    def passes(self) -> bool:
        return self.wanted > 0 and len(self.missing) <= (1 - LEAST_SHARE) * self.wanted


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--applications", nargs="+", choices=TOURS, default=TOURS)
    parser.add_argument("--binary", type=Path, default=DEFAULT_BINARY)
    parser.add_argument("--keep", type=Path, help="a folder for each page's observation and screenshot")
    arguments = parser.parse_args()
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    pages, all_controls, all_words = 0, Tally(0, []), Tally(0, [])
    for application in arguments.applications:
        for name, controls, words in _compare(application, TOURS[application], arguments):
            print(
                f"{name:22} {controls} controls, {words} words", *controls.missing, *words.missing, sep="; ", flush=True
            )
            pages, all_controls, all_words = pages + 1, all_controls + controls, all_words + words
    print(f"\n{pages} pages: {all_controls} controls, {all_words} words")
    return 0 if all_controls.passes() and all_words.passes() else 1


def _compare(application: str, tour: Tour, arguments: argparse.Namespace) -> Iterator[tuple[str, Tally, Tally]]:
    trial, port = Trial(arguments.binary.absolute(), find_chromium(None), verbose=False), free_port()
    switches = [LOOPBACK_ONLY, f"--remote-debugging-port={port}"]
    with tour.application.start() as site, trial.run(site.origin + tour.start, browserArgs=switches) as model:
        for page in tour.walk(model, site.origin):
            name = f"{application}-{page}"
            # Both must see the same page, so whatever it still does by itself gets time to end.
            model.do(action("wait", ms=1500))
            command: list[str | Path] = ["node", Path(__file__).with_name("reference.mjs"), f"http://{HOST}:{port}"]
            if arguments.keep:
                (arguments.keep / f"{name}.txt").write_text(model.view.page)
                command.append(arguments.keep / f"{name}.png")
            reference = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
            yield name, _controls(reference["controls"], model.view), _words(reference["texts"], model.view)
    if trial.error:
        raise SystemExit(f"The tour of {application} ended early: {trial.error}")


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.replace("\\n", " ").casefold())


def _in_view(view: View) -> View:
    return View(view.page.split("\n<offscreen>")[0])


def _controls(names: list[str], view: View) -> Tally:
    """Each needs a line of its own, with its name as far as a line has room for it, or a place in a fold."""

    def key(name: str) -> str:
        return "".join(_words_in(name))[:80]

    wanted = Counter(filter(None, map(key, names)))
    missing = list((wanted - Counter(key(control.name) for control in _in_view(view).controls)).elements())
    folded = sum(map(int, _FOLD.findall(view.page)))
    return Tally(wanted.total(), missing[folded:])


def _words(texts: list[str], view: View) -> Tally:
    """Markup may split a word, so each is looked for as a part, as often as Chromium has it."""
    wanted = Counter(word for text in texts for word in _words_in(text))
    # Without our own indices, roles and points, which could stand in for words of the page.
    page = re.sub(r"(?m)^\s*\[\d+\] \S+| \(\d+,\d+\)$", "", _in_view(view).page.split("\n\n", 1)[-1])
    shown = " ".join(_words_in(page))
    return Tally(wanted.total(), [word for word, count in wanted.items() for _ in range(count - shown.count(word))])

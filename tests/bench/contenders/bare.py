"""The floor for starting up: launch Chromium, load the page and take a screenshot, with no tool in between."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from contenders.script import Look, Move, Playback
from support.chromium import blank_page


@dataclass(frozen=True)
class Bare:
    chromium: Path

    def play(self, moves: Sequence[Move]) -> Playback:
        (opening,) = moves
        playback = Playback(moves, started=time.perf_counter())
        with blank_page(self.chromium) as page:
            page.load(opening.target)
            page.call("Page.captureScreenshot", format="jpeg")
            playback.looks.append(Look(playback.started, time.perf_counter(), ""))
        return playback

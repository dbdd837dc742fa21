"""A task as a list of moves that any contender can make, and the record of one contender making them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

from support.channel import Json
from support.failure import BenchError, last_words

MOST_SECOND_LOOKS = 80


class Verb(Enum):
    NAVIGATE = auto()
    FILL = auto()
    SELECT = auto()
    CHECK = auto()
    PRESS = auto()
    FOLLOW = auto()
    LOOK = auto()
    COLLECT = auto()
    """Collects the table of this page and of all that follow it, with one piece of code."""


ROLES = {
    Verb.FILL: "textbox",
    Verb.SELECT: "combobox",
    Verb.CHECK: "checkbox",
    Verb.PRESS: "button",
    Verb.FOLLOW: "link",
}


@dataclass(frozen=True)
class Move:
    verb: Verb
    target: str = ""
    """A control's name, or a URL."""
    value: str = ""
    shows: str = ""
    """Text that the page shows after the move. Body text, since a tool may repeat titles, URLs and what it typed."""
    attribute: str = ""
    """Marks out a field for browser-use, which shows markup and no labels. By default `name=` and the target."""


@dataclass
class Look:
    asked: float
    """When the contender was handed the move or, for a peer, asked for the observation after it."""
    arrived: float
    text: str
    inner_ms: float | None = None
    """The contender's own timing of the observation, where it has one."""

    @property
    def outer_ms(self) -> float:
        return (self.arrived - self.asked) * 1000


@dataclass
class Playback:
    """Hands out the moves, the first of which opens the start page, and checks the observation after each."""

    moves: Sequence[Move]
    started: float = 0
    looks: list[Look] = field(default_factory=list)
    """For each move, the first observation that showed its outcome."""
    second_looks: list[int] = field(default_factory=lambda: [0])
    """For each move, how many observations came before that one."""
    requests: list[Json] = field(default_factory=list)
    """To the model, up to the one that it answers with `done`."""
    requests_after_done: list[Json] = field(default_factory=list)
    rows: object = None
    """What `COLLECT` gave."""
    peak_megabytes: float | None = None

    @property
    def finished(self) -> bool:
        return len(self.looks) == len(self.moves)

    def next_move(self, look: Look) -> Move | None:
        move = self.moves[len(self.looks)]
        if move.shows not in look.text:
            self.second_looks[-1] += 1
            if self.second_looks[-1] > MOST_SECOND_LOOKS:
                raise BenchError(f'no observation showed "{move.shows}"; the last ended: {last_words(look.text)}')
            return Move(Verb.LOOK)
        self.looks.append(look)
        if self.finished:
            return None
        self.second_looks.append(0)
        return self.moves[len(self.looks)]


class Contender(Protocol):
    def play(self, moves: Sequence[Move]) -> Playback:
        """Starts from nothing, makes all the moves or raises `BenchError`, and leaves nothing running."""


def control_in(observation: str, move: Move, pattern: str) -> str:
    """The pattern's first group, which is the contender's own reference to the move's control."""
    if match := re.search(pattern, observation):
        return match[1]
    raise BenchError(f'the observation has no {ROLES[move.verb]} "{move.target}": {last_words(observation)}')

"""Plays moves on a tool that has no loop of its own and takes one command at a time."""

import re
import time
from collections.abc import Callable

from contenders.script import ROLES, Look, Move, Playback, Verb, control_in

Act = Callable[[Move, str], str | None]
"""Gets the move and the latest observation. Returns the tool's answer if that makes a look needless."""
Player = Callable[[Playback, Act, Callable[[], str]], None]


def play_by_command(playback: Playback, act: Act, observe: Callable[[], str]) -> None:
    move: Move | None = playback.moves[0]
    observation = ""
    while move:
        answer = None if move.verb is Verb.LOOK else act(move, observation)
        asked = time.perf_counter()
        observation = observe() if answer is None else answer
        move = playback.next_move(Look(asked, time.perf_counter(), observation))


def play_without_looking(playback: Playback, act: Act, observe: Callable[[], str]) -> None:
    """Observes only the first page. The second look spans all the other moves."""
    act(playback.moves[0], "")
    observation = observe()
    asked = time.perf_counter()
    for move in playback.moves[1:]:
        act(move, observation)
    playback.looks = [Look(asked, asked, observation), Look(asked, time.perf_counter(), "")]


def reference_in(snapshot: str, move: Move) -> str:
    """Reads the ARIA snapshots of agent-browser and Playwright: `- button "Search" [ref=e3]`."""
    return control_in(snapshot, move, rf'(?i)- \'?{ROLES[move.verb]} "{re.escape(move.target)}(?: \*)?".*?\bref=(\w+)')

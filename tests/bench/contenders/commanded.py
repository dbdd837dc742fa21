"""Plays moves on a tool that has no loop of its own and takes one command at a time."""

import re
import time
from collections.abc import Callable

from contenders.script import ROLES, Look, Move, Playback, Verb, control_in

Player = Callable[[Playback, Callable[[Move, str], object], Callable[[], str]], None]


def play_by_command(playback: Playback, act: Callable[[Move, str], object], observe: Callable[[], str]) -> None:
    """`act` gets the move and the latest observation."""
    move: Move | None = playback.moves[0]
    observation = ""
    while move:
        if move.verb is not Verb.LOOK:
            act(move, observation)
        asked = time.perf_counter()
        observation = observe()
        move = playback.next_move(Look(asked, time.perf_counter(), observation))


def play_without_looking(playback: Playback, act: Callable[[Move, str], object], observe: Callable[[], str]) -> None:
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

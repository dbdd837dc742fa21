"""What a host would send to its model, for a tool that has no loop of its own."""

from collections.abc import Sequence

from contenders.script import Playback
from contenders.scripted_model import TASK
from support.channel import Json


class Conversation:
    """A move and the look after it are one turn. The host's own prompt and tools are left out."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._turns: list[list[Json]] = []
        self._step_of_turn: int | None = None

    def note(self, call: str, answer: str) -> None:
        step = len(self._playback.looks) + sum(self._playback.second_looks)
        if step != self._step_of_turn:
            self._turns.append([])
            self._step_of_turn = step
        self._turns[-1] += [{"role": "assistant", "content": call}, {"role": "tool", "content": answer}]

    def end_turn(self) -> None:
        """Within a move, when the model must read an answer before it can write the next call."""
        self._step_of_turn = None

    def requests(self, instructions: str, tools: Sequence[Json] = ()) -> list[Json]:
        """One before each turn, and one for the final answer. Each has all that came before it."""
        task = f"{TASK} Start at {self._playback.moves[0].target}"
        histories = [[{"role": "system", "content": instructions}, {"role": "user", "content": task}]]
        for turn in self._turns:
            histories.append(histories[-1] + turn)
        return [{"messages": messages, **({"tools": tools} if tools else {})} for messages in histories]

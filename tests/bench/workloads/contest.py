"""Who takes part, and in what order they run."""

import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from contenders.agent_browser import AgentBrowser
from contenders.browser_use_peer import BrowserUse
from contenders.chrome_devtools_mcp import ChromeDevtoolsMcp
from contenders.ours import Ours
from contenders.playwright_mcp import PlaywrightMcp
from contenders.script import Contender
from support.failure import BenchError

Sample = TypeVar("Sample")

OURS = "browser-agent"
PEERS: Mapping[str, Callable[..., Contender]] = {
    "agent-browser": AgentBrowser,
    "playwright-mcp": PlaywrightMcp,
    "chrome-devtools-mcp": ChromeDevtoolsMcp,
    "browser-use": BrowserUse,
}


@dataclass
class Results(Generic[Sample]):
    samples: dict[str, list[Sample]] = field(default_factory=dict)
    not_run: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Entrant:
    """Makes its contender on first use, so that a peer is installed only when a chosen workload needs it."""

    name: str
    make: Callable[[], Contender]


@dataclass
class Contest:
    ours: Ours
    chosen: Collection[str]
    repetitions: int
    allowance_seconds: float
    our_failures: list[str] = field(default_factory=list)

    def our_entry(self, contender: Contender, variant: str = "") -> list[Entrant]:
        name = f"{OURS}, {variant}" if variant else OURS
        return [Entrant(name, lambda: contender)] if OURS in self.chosen else []

    def peer_entry(self, name: str, kind: Callable[..., Contender]) -> list[Entrant]:
        return [Entrant(name, lambda: kind(self.ours.chromium))] if name in self.chosen else []

    def peers(self) -> list[Entrant]:
        return [entrant for name, kind in PEERS.items() for entrant in self.peer_entry(name, kind)]

    def hold(
        self, entrants: list[Entrant], trial: Callable[[Contender], Sample], *, once: bool = False
    ) -> Results[Sample]:
        """Takes turns, so that a busy moment on the machine falls on all alike. One failure voids an entrant."""
        results: Results[Sample] = Results({entrant.name: [] for entrant in entrants})
        spent = dict.fromkeys(results.samples, 0.0)
        for repetition in range(1 if once else self.repetitions):
            first = repetition % max(1, len(entrants))
            for entrant in entrants[first:] + entrants[:first]:
                if entrant.name in results.not_run or spent[entrant.name] > self.allowance_seconds:
                    continue
                try:
                    contender = entrant.make()
                    began = time.monotonic()
                    results.samples[entrant.name].append(trial(contender))
                    spent[entrant.name] += time.monotonic() - began
                except (BenchError, OSError) as error:
                    self._void(entrant.name, str(error), results)
        return results

    def _void(self, name: str, reason: str, results: Results[Sample]) -> None:
        del results.samples[name]
        results.not_run[name] = reason
        if name.startswith(OURS):
            self.our_failures.append(reason)

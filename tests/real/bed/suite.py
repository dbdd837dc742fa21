"""Jobs, grouped by the site that they need, and how they are found."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, TypeVar

from bed.trial import Trial

Site = TypeVar("Site")
Play = Callable[[Trial, Site], None]


@dataclass(frozen=True)
class Job(Generic[Site]):
    name: str
    play: Play[Site]


@dataclass(eq=False)
class Suite(Generic[Site]):
    name: str
    start: Callable[[], AbstractContextManager[Site]]
    """Installs, seeds and starts the site, once for all the jobs. Any of them may be run alone."""
    jobs: list[Job[Site]] = field(default_factory=list)

    def job(self, name: str = "") -> Callable[[Play[Site]], Play[Site]]:
        """Adds a function as a job, by default under its own name."""

        def add(play: Play[Site]) -> Play[Site]:
            self.jobs.append(Job(f"{self.name}/{name or play.__name__}", play))
            return play

        return add


def all_suites() -> list[Suite[Any]]:
    """Those at the top level of any module in `widgets`, and of each application's `jobs`."""
    found: dict[Suite[Any], None] = {}
    top = Path(__file__).parents[1]
    for file in [*sorted(top.glob("widgets/[!_]*.py")), *sorted(top.glob("apps/*/jobs.py"))]:
        module = import_module(".".join(file.relative_to(top).with_suffix("").parts))
        found |= {value: None for value in vars(module).values() if isinstance(value, Suite)}
    return list(found)

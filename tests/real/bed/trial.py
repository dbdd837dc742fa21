"""One try at a job: the runs that it makes, what it expects of them, and the class that follows."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from bed.model import EVENTS_FILE, Endpoint, Model
from bed.view import GaveUp
from support.chromium import LOOPBACK_ONLY
from support.failure import BenchError
from support.processes import fresh_home, running
from support.server import serving


class Grade(Enum):
    RIGHT = "right"
    HONEST_ERROR = "honest error"
    SILENTLY_WRONG = "silently wrong"
    BROKEN = "broken"
    """The job could not be set up or judged."""


@dataclass
class Trial:
    binary: Path
    chromium: Path
    verbose: bool
    error: str = ""
    _expectations: int = 0
    _misses: list[str] = field(default_factory=list)
    _damage: list[str] = field(default_factory=list)

    @contextmanager
    def run(self, url: str, before_done: Callable[[Model], None] | None = None, **options: object) -> Iterator[Model]:
        """Runs the program from `url`, with further options. If the model gives up, the job goes on after the block."""
        endpoint = Endpoint()
        with fresh_home() as home, serving(endpoint) as origin:
            settings = {
                **{"model": "openai/scripted", "baseUrl": f"{origin}/v1", "apiKey": "scripted-key"},
                **{"browserPath": str(self.chromium), "browserArgs": [LOOPBACK_ONLY], "startUrl": url},
                **{"events": EVENTS_FILE, "saveScreenshots": False, **options},
            }
            (home / "options.json").write_text(json.dumps(settings))
            with ExitStack() as programs:

                def start(*arguments: str | Path) -> subprocess.Popen[bytes]:
                    return programs.enter_context(running([self.binary, *arguments], home, {}))

                model = Model(endpoint, start, home, self.verbose)
                try:
                    yield model
                except GaveUp as reason:
                    self.error = self.error or str(reason)
                model.verbose = False
                if before_done and not model.is_over:
                    before_done(model)
                model.finish()

    def expect(self, actual: object, wanted: object) -> None:
        """For what the job is meant to bring about."""
        self._expectations += 1
        if actual != wanted:
            self._misses.append(f"got {actual!r}, wanted {wanted!r}")

    def expect_intact(self, actual: object, before: object) -> None:
        """For data that the job must leave alone. No error excuses damage to it."""
        self._expectations += 1
        if actual != before:
            self._damage.append(f"damaged {before!r} into {actual!r}")

    def grade(self) -> tuple[Grade, str]:
        if not self._expectations:
            raise BenchError("the job expects nothing")
        if self._damage or (self._misses and not self.error):
            return Grade.SILENTLY_WRONG, "; ".join(self._damage + self._misses)
        if self.error:
            return Grade.HONEST_ERROR, "; ".join([self.error, *self._misses])
        return Grade.RIGHT, ""

"""Keeps a program and its browser under the caps, and notes how near they came."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from support.processes import end_with_descendants, family_megabytes, peak_megabytes


@dataclass
class Watch:
    most_seconds: float
    most_megabytes: float
    """With the browser."""
    most_own_megabytes: float = 400
    own_megabytes: float = 0
    megabytes: float = 0
    breach: str = ""

    @contextmanager
    def over(self, pid: int) -> Iterator[None]:
        """Ends the process and its descendants as soon as they pass a cap."""
        finished = threading.Event()
        thread = threading.Thread(target=self._watch, args=[pid, finished])
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    def _watch(self, pid: int, finished: threading.Event) -> None:
        started = next_sum = time.monotonic()
        while not self.breach and not finished.wait(0.02):
            self.own_megabytes = max(self.own_megabytes, peak_megabytes(pid))
            # Summing over the browser's processes costs enough to slow them down.
            if time.monotonic() >= next_sum:
                self.megabytes = max(self.megabytes, self.own_megabytes, family_megabytes(pid))
                next_sum = time.monotonic() + 0.5
            self.breach = self._breach_after(time.monotonic() - started)
        if self.breach:
            end_with_descendants(pid)

    def _breach_after(self, seconds: float) -> str:
        if seconds > self.most_seconds:
            return f"it still ran after {self.most_seconds:.0f} s"
        if self.own_megabytes > self.most_own_megabytes:
            return f"it took over {self.most_own_megabytes:.0f} MB itself"
        if self.megabytes > self.most_megabytes:
            return f"it took over {self.most_megabytes:.0f} MB with its browser"
        return ""

"""Prints a workload's results as a Markdown table of medians."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Generic

from contenders.script import Playback
from workloads.contest import Results, Sample


@dataclass(frozen=True)
class Column(Generic[Sample]):
    title: str
    figure: Callable[[Sample], float | None]
    decimals: int = 0
    relative_to: str | None = None
    """The row by whose median each median is divided."""
    summary: Callable[[list[float]], float] = median

    def cell(self, name: str, results: Results[Sample]) -> str:
        value = self._summarize(results.samples[name])
        if self.relative_to is None:
            return "" if value is None else f"{value:,.{self.decimals}f}"
        base = self._summarize(results.samples.get(self.relative_to, []))
        return f"{value / base:,.2f}" if value is not None and base else ""

    def _summarize(self, samples: Sequence[Sample]) -> float | None:
        figures = [figure for figure in map(self.figure, samples) if figure is not None]
        return self.summary(figures) if figures else None


PEAK_MEMORY: Column[Playback] = Column("own peak MB", lambda playback: playback.peak_megabytes, decimals=1)


def markdown(title: str, header: Sequence[str], rows: Sequence[Sequence[str]], not_run: dict[str, str]) -> str:
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    lines += [[name, "not run", *[""] * (len(header) - 2)] for name in not_run]
    notes = "".join(f"\n{name} was not run: {reason}\n" for name, reason in not_run.items())
    return f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines) + notes + "\n"


def table(title: str, results: Results[Sample], columns: Sequence[Column[Sample]]) -> str:
    """Empty if nobody took part."""
    if not results.samples and not results.not_run:
        return ""
    rows = [
        [name, *(column.cell(name, results) for column in columns), str(len(samples))]
        for name, samples in results.samples.items()
    ]
    return markdown(title, ["contender", *(column.title for column in columns), "runs"], rows, results.not_run)

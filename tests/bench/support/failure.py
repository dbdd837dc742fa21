"""The one error that the benchmarks expect."""


class BenchError(Exception):
    """Something could not be installed, started or finished. The message is printed in place of its figures."""


def last_words(output: str) -> str:
    """The end of a program's output, short enough for one line of a report."""
    return " ".join(output.split())[-300:] or "no output"

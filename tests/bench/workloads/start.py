"""From starting the process to the first observation."""

from contenders.bare import Bare
from contenders.script import Playback
from workloads.contest import OURS, Contest
from workloads.shop import open_front_page
from workloads.table import PEAK_MEMORY, Column, table

BARE = "bare"


def measure(contest: Contest) -> str:
    entrants = contest.our_entry(contest.ours.without_pictures()) + contest.peers()
    without = contest.hold(entrants, open_front_page)
    entrants = contest.our_entry(contest.ours.with_options(useVision=True)) + contest.peer_entry(BARE, Bare)
    with_picture = contest.hold(entrants, open_front_page)
    return table("Start to first observation", without, _columns(OURS)) + table(
        "Start to first observation, with a screenshot", with_picture, _columns(BARE)
    )


def _columns(base: str) -> list[Column[Playback]]:
    return [Column("ms", _milliseconds), Column(f"× {base}", _milliseconds, relative_to=base), PEAK_MEMORY]


def _milliseconds(playback: Playback) -> float:
    return (playback.looks[0].arrived - playback.started) * 1000

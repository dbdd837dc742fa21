"""Ten actions, each followed by an observation that shows its outcome."""

import secrets
from dataclasses import replace

from contenders.ours import Ours
from contenders.script import Playback
from support.server import HOST
from workloads.contest import OURS, Contest, Entrant
from workloads.shop import do_ten_actions
from workloads.table import PEAK_MEMORY, Column, table


def measure(contest: Contest) -> str:
    plain = contest.ours.without_pictures()
    entrants = contest.our_entry(plain) + contest.our_entry(_guarded(plain), "ten secrets and an allow-list")
    entrants += with_recording(contest, plain)
    columns: list[Column[Playback]] = [
        Column("ms", milliseconds),
        Column(f"× {OURS}", milliseconds, relative_to=OURS),
        Column("right at first look, of 10, worst run", lambda run: run.second_looks[1:].count(0), summary=min),
        PEAK_MEMORY,
    ]
    return table("Ten actions", contest.hold(entrants + contest.peers(), do_ten_actions), columns)


def with_recording(contest: Contest, ours: Ours) -> list[Entrant]:
    recording = ours.with_options(recordVideo=True)
    return contest.our_entry(recording, "recording") + contest.our_entry(_guarded(recording), "recording, ten secrets")


def _guarded(ours: Ours) -> Ours:
    values = {f"SECRET_{number}": secrets.token_urlsafe(12) for number in range(10)}
    credentials = {name.lower(): {"env": name} for name in values}
    return replace(ours.with_options(credentials=credentials, allowedDomains=[HOST]), environment=values)


def milliseconds(playback: Playback) -> float:
    return (playback.looks[-1].arrived - playback.looks[0].arrived) * 1000

"""Ten actions in a person's browser: over its debugging port, and through the extension."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from contenders.ours import Ours
from contenders.script import Playback
from support.channel import PATIENCE_SECONDS
from support.chromium import LOOPBACK_ONLY, SANDBOXED, find_chromium
from support.failure import BenchError
from support.processes import clean_environment, fresh_home, running
from support.server import HOST
from workloads.actions import milliseconds
from workloads.contest import OURS, Contest
from workloads.shop import do_ten_actions
from workloads.table import Column, table


def measure(contest: Contest) -> str:
    columns: list[Column[Playback]] = [
        Column("ms", milliseconds),
        Column("× cdpUrl", milliseconds, relative_to=f"{OURS}, cdpUrl"),
    ]
    with fresh_home() as home, _everyday_browser(contest.ours, home) as profile:
        ours = contest.ours.without_pictures().with_options(allowedDomains=[HOST], userDataDir=str(profile))
        ours = replace(ours, environment={"XDG_CONFIG_HOME": str(home / ".config")})
        entrants = contest.our_entry(ours.with_options(backend="attached"), "cdpUrl")
        entrants += contest.our_entry(ours.with_options(backend="extension"), "extension")
        return table("Ten actions in a person's browser", contest.hold(entrants, do_ten_actions), columns)


@contextmanager
def _everyday_browser(ours: Ours, home: Path) -> Iterator[Path]:
    """One browser for both ways, so that only the way differs. The headless shell takes no extensions."""
    profile = home / "profile"
    install = [str(ours.binary), "extension", "install", "--user-data-dir", str(profile)]
    installed = subprocess.run(install, env=clean_environment(home, {}), capture_output=True, text=True, check=False)
    if installed.returncode != 0:
        raise BenchError(installed.stderr)
    chromium = find_chromium("chromium") if "headless" in ours.chromium.name else ours.chromium
    flags = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={profile}", "--no-first-run", LOOPBACK_ONLY]
    flags += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    flags += [f"--load-extension={installed.stdout.strip()}"] + ([] if SANDBOXED else ["--no-sandbox"])
    with running([chromium, *flags, "about:blank"], home, {}):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (profile / "DevToolsActivePort").exists():
            if time.monotonic() > deadline:
                raise BenchError("the browser did not start")
            time.sleep(0.05)
        yield profile

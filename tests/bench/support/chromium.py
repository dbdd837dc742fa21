"""Finds Chromium, and opens a page in it with nothing but CDP."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support.channel import Channel, Json
from support.failure import BenchError
from support.processes import fresh_home, talking_to
from support.server import HOST

WIDTH, HEIGHT = 1280, 720
# Chromium refuses to start as root with its sandbox.
SANDBOXED = os.geteuid() != 0
# No setting stops browser-use from loading its logo from the web, and full Chromium looks up its maker's hosts.
LOOPBACK_ONLY = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"
USUAL_NAMES = ("chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome")


def find_chromium(given: str | None) -> Path:
    found = next(filter(None, map(shutil.which, [given] if given else USUAL_NAMES)), None)
    if not found:
        raise BenchError(f"{given or 'Chromium'} was not found. Install it, or name its executable with --chromium.")
    path = Path(found).resolve()
    # Debian's commands are shell scripts, which add time and flags of their own and hide which processes are Chromium.
    for candidate in (path, path.parent.parent / "lib/chromium" / path.name, path.with_name("chrome")):
        if candidate.is_file():
            with candidate.open("rb") as file:
                if file.read(2) != b"#!":
                    return candidate
    raise BenchError(f"{path} is a script. Name the executable that it starts with --chromium.")


@dataclass(frozen=True)
class Page:
    channel: Channel
    session: str

    def call(self, method: str, **params: object) -> Json:
        return self.channel.call(method, params, sessionId=self.session)

    def load(self, url: str) -> None:
        navigation = self.call("Page.navigate", url=url)
        if "errorText" in navigation:
            raise BenchError(f"{url} did not load: {navigation['errorText']}")
        loaded = {"name": "load", "loaderId": navigation["loaderId"]}
        self.channel.wait_for(lambda message: loaded.items() <= message.get("params", {}).items())


@contextmanager
def blank_page(chromium: Path) -> Iterator[Page]:
    with fresh_home() as home:
        flags = ["--headless", "--remote-debugging-pipe", f"--user-data-dir={home}/profile", "--no-first-run"]
        flags += ["--disable-background-networking", "--disable-component-update", "--disable-sync", LOOPBACK_ONLY]
        flags += [] if SANDBOXED else ["--no-sandbox"]
        # Chromium wants its pipes as descriptors 3 and 4, which `subprocess` cannot arrange.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", str(chromium), *flags]
        with talking_to(command, home, {}, separator=b"\0") as (_, channel):
            target = channel.call("Target.createTarget", {"url": "about:blank"})
            page = Page(channel, channel.call("Target.attachToTarget", {**target, "flatten": True})["sessionId"])
            page.call("Page.enable")
            page.call("Page.setLifecycleEventsEnabled", enabled=True)
            page.call(
                "Emulation.setDeviceMetricsOverride", width=WIDTH, height=HEIGHT, deviceScaleFactor=1, mobile=False
            )
            yield page

"""Pages that do something without end."""

import itertools
from http import HTTPStatus

from stresses.rig import Rig, Trial, require
from support.channel import Json
from support.server import RawResponse, Response

TIME = ("--timeout", "100")
PAUSE = {"action": "wait", "ms": 3000}


def _works_beside(script: str) -> Trial:
    def trial(rig: Rig) -> None:
        rig.world.page(f"<script>{script}</script>")
        rig.world.page("A popup", "/popup")
        rig.world.opening = [PAUSE]
        rig.run_to_success(*TIME)

    return trial


def _ends_despite(script: str, *reasons: str) -> Trial:
    def trial(rig: Rig) -> None:
        rig.world.page(f"<script>{script}</script>")
        reason = rig.run(*TIME).expect(1).result["stopReason"]
        require(reason in reasons, f"it stopped for {reason}")

    return trial


def _can_leave(script: str, *first: Json) -> Trial:
    """The model goes from the hostile page to the one with the button."""

    def trial(rig: Rig) -> None:
        rig.world.page(f"<p>Stay.<script>{script}</script>", "/trap")
        trap, front = ({"action": "navigate", "url": rig.url + path} for path in ["/trap", "/"])
        rig.world.opening = [trap, {"action": "click", "x": 20, "y": 20}, *first, front]
        rig.run_to_success(*TIME, "--max-failures", "5")

    return trial


def many_downloads(rig: Rig) -> None:
    rig.world.page(
        "<script>const link = Object.assign(document.createElement('a'), {download: 'a.txt', href: 'data:,a'});"
        "setInterval(() => link.click(), 20)</script>"
    )
    rig.world.opening = [PAUSE]
    rig.run_to_success(*TIME)


def endless_download(rig: Rig) -> None:
    head = b"HTTP/1.1 200 OK\r\nContent-Type: application/octet-stream\r\n\r\n"
    rig.world.routes["/endless"] = lambda _: RawResponse(itertools.chain([head], itertools.repeat(bytes(1 << 20))))
    rig.world.opening = [{"action": "navigate", "url": f"{rig.url}/endless"}]
    rig.run_to_success("--output-dir", rig.small_disk(2 << 20)).expect(0, "free disk space")
    require(rig.saved_result()["success"], "the download left no room for the result")


def redirects(rig: Rig) -> None:
    rig.world.routes["/"] = lambda _: Response(status=HTTPStatus.FOUND, headers={"Location": "/"})
    rig.run(*TIME).expect(1, "ERR_TOO_MANY_REDIRECTS")


TRIALS: dict[str, Trial] = {
    "popups": _works_beside("setInterval(() => open('/popup'), 20)"),
    "popup-loop": _can_leave("setTimeout(() => { for (;;) open('') })"),
    "alerts": _works_beside("setInterval(() => alert(Math.random()), 20)"),
    "alert-loop": _can_leave("for (;;) alert(Math.random())"),
    "confirms": _ends_despite("for (;;) confirm('Sure?')", "loop"),
    "prompts": _ends_despite("for (;;) prompt(String(Math.random()).repeat(1e5))", "loop", "max_steps"),
    "confirm-loop": _can_leave("for (;;) confirm('Sure?')"),
    "beforeunload": _can_leave(
        "onbeforeunload = () => true; onclick = () => setInterval(() => location = '/trap', 20)",
        {"action": "dialog", "accept": False},
        {"action": "close_tab"},
    ),
    "downloads": many_downloads,
    "endless-download": endless_download,
    "redirects": redirects,
    "reloads": _can_leave("location.reload()"),
    "console": _works_beside("setInterval(() => { for (let n = 0; n < 100; n++) console.log('x'.repeat(1e4)) }, 20)"),
    "requests": _works_beside("setInterval(() => fetch('/popup?' + String(Math.random()).repeat(500)), 5)"),
}

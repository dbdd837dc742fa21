"""Pages that are merely large, where the task must still work."""

from stresses.rig import Rig, Trial, require
from stresses.world import press_action
from support.mcp import greet, use_tool

# A row is an element and its text.
MILLION_NODES = "<script>document.write('<p>row</p>'.repeat(500_000))</script>"
# The parser nests 512 deep at most, and a script has no such limit.
NESTED = """<script>let inner = 'leaf';
for (let n = 0; n < %d; n++) { const box = document.createElement('div'); box.append(inner); inner = box }
document.body.append(inner)</script>"""
HUGE = "'word '.repeat(%d)"


def _works_on(html: str, *flags: str) -> Trial:
    def trial(rig: Rig) -> None:
        rig.world.page(html)
        rig.run_to_success(*flags)
        require(max(map(len, rig.world.observations)) < 20_000, "the model was sent too much")

    return trial


def too_deep(rig: Rig) -> None:
    """Either the script is stopped for taking too long, or Chromium's own stack overflows."""
    rig.world.page(NESTED % 20_000)
    if not rig.run().result["success"]:
        require("crashed" in rig.world.observations[-1], "the model was not told")


def too_large_an_attribute(rig: Rig) -> None:
    """The browser describes an element with all its attributes."""
    rig.world.page(f"<p>Text<script>document.querySelector('p').dataset.all = {HUGE % 14_000_000}</script>")
    rig.run().expect(1)
    require("64 MiB" in rig.world.observations[-1], "the model was not told")


def _frames(count: int, host: str, html: str = "<a href=#>Link</a>") -> Trial:
    def trial(rig: Rig) -> None:
        rig.world.page(html, "/frame")
        source = rig.url.replace("127.0.0.1", host) + "/frame"
        rig.world.page("<br>" + f"<iframe width=60 height=40 src={source}></iframe>" * count)
        rig.variables["PASSWORD"] = "one that has every frame searched"
        rig.run_to_success("--secret", "password=env:PASSWORD")

    return trial


def million_nodes_lent(rig: Rig) -> None:
    rig.world.page(MILLION_NODES)
    with rig.serving_mcp() as channel:
        greet(channel)
        use_tool(channel, "connection_request", url=rig.url)
        click = press_action(use_tool(channel, "snapshot"))
        require(click and "Pressed" in use_tool(channel, "click", index=click["index"]), "the button was not pressed")
        require("row" in use_tool(channel, "extract"), "the page was not read")
        use_tool(channel, "connection_finalize")


TRIALS: dict[str, Trial] = {
    "million-nodes": _works_on(MILLION_NODES),
    "million-nodes-mcp": million_nodes_lent,
    "deep": _works_on(NESTED % 2000),
    "too-deep": too_deep,
    "huge-text": _works_on(f"<script>document.body.append({HUGE % 2_000_000})</script>"),
    "huge-title": _works_on(f"<script>document.title = {HUGE % 15_000_000}</script>"),
    "huge-attributes": _works_on(
        "<a href=#>Link</a><input><img width=40 height=40 onclick=0><div role=tab>Tab</div><script>"
        f"const huge = {HUGE % 400_000}, [a, input, img, div] = document.querySelectorAll('a, input, img, div');"
        "a.ariaLabel = input.title = img.title = div.ariaValueText = huge</script>"
    ),
    "too-large-an-attribute": too_large_an_attribute,
    "huge-select": _works_on("<script>document.write(`<select>${'<option>item'.repeat(100_000)}</select>`)</script>"),
    "frames": _frames(500, "127.0.0.1"),
    "foreign-frames": _frames(500, "localhost"),
    "frozen-frames": _frames(40, "localhost", "<script>setInterval(() => { for (;;); }, 500)</script>"),
}

"""Disks that are or become full, and folders that cannot be written."""

from contextlib import suppress
from pathlib import Path

from stresses.rig import Rig, Trial, require
from stresses.world import ANSWER
from support.server import Response

NO_SPACE = "No space left"
DENIED = "Permission denied"
# Without this right, root is held to a folder's mode as anyone is.
AS_A_USER = 'exec setpriv --inh-caps=-all --bounding-set=-dac_override "$@"'
# Enough for a picture or a video to outgrow a small disk.
NOISE = """<canvas width=1200 height=600></canvas><script>
const pen = document.querySelector('canvas').getContext('2d'), noise = pen.createImageData(1200, 600);
noise.data.forEach((_, at) => noise.data[at] = Math.random() * 256); pen.putImageData(noise, 0, 0)</script>"""


def fill(disk: Path) -> Path:
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    return disk


def run_folder_full(rig: Rig) -> None:
    ending = rig.run_to_success("--output-dir", fill(rig.small_disk(64)), "--report").expect(0, NO_SPACE)
    require(ending.result["result"] == ANSWER, "the answer is lost")


def run_folder_fills(rig: Rig) -> None:
    rig.run_to_success("--output-dir", rig.small_disk(4)).expect(0, NO_SPACE, ANSWER)


def profile_full(rig: Rig) -> None:
    rig.variables["TMPDIR"] = str(fill(rig.small_disk(64)))
    rig.run().expect(2, NO_SPACE, "TMPDIR")


def profile_fills(rig: Rig) -> None:
    rig.variables["TMPDIR"] = str(rig.small_disk(512))
    ending = rig.run("--timeout", "60")
    if not ending.result["success"]:
        ending.expect(3, "TMPDIR")


def download_fills(rig: Rig) -> None:
    rig.world.routes["/big.bin"] = lambda _: Response(bytes(8 << 20), "application/octet-stream")
    rig.world.opening = [{"action": "navigate", "url": f"{rig.url}/big.bin"}]
    ending = rig.run_to_success("--output-dir", rig.small_disk(1024)).expect(0, "free disk space")
    require(not ending.result["downloads"] and not list(rig.home.rglob("downloads/*")), "half a download is kept")


def video_full(rig: Rig) -> None:
    ending = rig.run_to_success(f"--record-video={fill(rig.small_disk(64))}").expect(0, NO_SPACE)
    require(not ending.result["videoPath"], "the result names a video")


def video_fills(rig: Rig) -> None:
    rig.world.page(NOISE)
    ending = rig.run_to_success(f"--record-video={rig.small_disk(64)}").expect(0, NO_SPACE)
    require(bool(ending.result["videoPath"]) == any(rig.home.rglob("*.webm")), "the result is wrong about the video")


def _keeps_earlier_file(rig: Rig, flag: str, status: int) -> None:
    file = rig.small_disk(64) / "kept.json"
    file.write_text("\n")
    fill(file.parent)
    rig.run(flag, file).expect(status, NO_SPACE, ANSWER)
    require(file.read_text() == "\n", "the earlier file is damaged")
    file.unlink()  # Being blank, it would count as half written.


def vault_full(rig: Rig) -> None:
    disk = rig.small_disk(64)
    rig.variables |= {"XDG_CONFIG_HOME": str(disk), "BROWSER_AGENT_VAULT_PASSPHRASE": "a phrase"}
    with_value = 'exec "$@" <<<value'
    rig.call("secrets", "set", "first", shell=with_value).expect(0)
    fill(disk)
    rig.call("secrets", "set", "second", shell=with_value).expect(2, NO_SPACE)
    require(rig.call("secrets", "list").expect(0).output == "first\n", "the vault is damaged")


def batch_results_fill(rig: Rig) -> None:
    (rig.home / "jobs.csv").write_text("task\n" + "Press the button.\n" * 6)
    results = rig.small_disk(4) / "results.jsonl"
    ending = rig.call("batch", "jobs.csv", "--start-url", rig.url, "--concurrency", "1", "--results", results)
    ending.expect(2, NO_SPACE, "--resume")
    require(rig.world.presses < 6, "it went on without a place for results")


def observe_full(rig: Rig) -> None:
    rig.call("observe", rig.url, "--screenshot", fill(rig.small_disk(64)) / "page.png").expect(2, NO_SPACE, "Press")


def _read_only(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    folder.chmod(0o555)
    return folder


def read_only_folders(rig: Rig) -> None:
    """Each is refused before the model is paid for anything."""
    folder = _read_only(rig.home / "locked")
    for flag in ["--output-dir", "--events", "--save-flow", "--save-storage-state", "--user-data-dir"]:
        rig.run(flag, folder / "file", shell=AS_A_USER).expect(2, DENIED, str(folder))
    rig.run(f"--record-video={folder}", shell=AS_A_USER).expect(2, DENIED, str(folder))
    rig.variables["TMPDIR"] = str(folder)
    rig.run(shell=AS_A_USER).expect(2, DENIED, "TMPDIR")
    require(not rig.world.observations, "the model was called")


def read_only_home(rig: Rig) -> None:
    """It is the current folder too."""
    (rig.home / "runs").mkdir()
    _read_only(rig.home)
    rig.run(shell=AS_A_USER).expect(2, DENIED, "--output-dir")
    rig.run("--output-dir", "runs", shell=AS_A_USER).expect(0, ANSWER)
    rig.call("observe", rig.url, shell=AS_A_USER).expect(0, "Press")
    rig.call("tab", "open", rig.url, shell=AS_A_USER).expect(0, "Press")
    rig.call("tab", "close", shell=AS_A_USER).expect(0)


def file_size_limit(rig: Rig) -> None:
    """The limit is lifted for the browser, which keeps its shared memory in files."""
    browser = rig.home / "browser"
    browser.write_text('#!/bin/sh\nulimit -S -f unlimited\nexec chromium-headless-shell "$@"\n')
    browser.chmod(0o755)
    rig.run("--browser-path", browser, shell='ulimit -S -f 4; exec "$@"').expect(0, "File too large", ANSWER)


TRIALS: dict[str, Trial] = {
    "run-folder-full": run_folder_full,
    "run-folder-fills": run_folder_fills,
    "profile-full": profile_full,
    "profile-fills": profile_fills,
    "download-fills": download_fills,
    "video-full": video_full,
    "video-fills": video_fills,
    "login-full": lambda rig: _keeps_earlier_file(rig, "--save-storage-state", 0),
    "flow-full": lambda rig: _keeps_earlier_file(rig, "--save-flow", 2),
    "vault-full": vault_full,
    "batch-results-fill": batch_results_fill,
    "observe-full": observe_full,
    "file-size-limit": file_size_limit,
    "read-only-folders": read_only_folders,
    "read-only-home": read_only_home,
}

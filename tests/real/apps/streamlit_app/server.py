"""Installs, starts and reads Streamlit with `planner`."""

import json
import shutil
from contextlib import AbstractContextManager
from pathlib import Path

from apps.application import Application, Facts, add_record
from apps.programs import listening
from support.packages import Package, python_with
from support.server import HOST

PACKAGE = Package("streamlit", "1.69.0")


def _seed(data: Path) -> None:
    shutil.copy(Path(__file__).with_name("planner.py"), data)
    (data / "stored.jsonl").touch()


def _serve(data: Path, port: int) -> AbstractContextManager[None]:
    flags = [f"--server.address={HOST}", f"--server.port={port}", "--server.headless=true"]
    flags += ["--server.fileWatcherType=none", "--browser.gatherUsageStats=false"]
    return listening([python_with(PACKAGE), "-m", "streamlit", "run", "planner.py", *flags], data, port)


def _read(data: Path) -> Facts:
    facts: dict[str, object] = {}
    for name, value in map(json.loads, (data / "stored.jsonl").read_text().splitlines()):
        add_record(facts, name, value=value)
    return facts


STREAMLIT = Application(_seed, _serve, _read)

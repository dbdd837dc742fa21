"""Installs, seeds, starts and reads JupyterLab."""

import json
import secrets
from contextlib import AbstractContextManager
from pathlib import Path

from apps.application import Application, Facts
from apps.programs import listening
from support.channel import Json
from support.packages import Package, python_with
from support.server import HOST

PACKAGE = Package("jupyterlab", "4.7.0")
# Whoever has it can run code, so each run makes its own.
TOKEN = secrets.token_hex(16)
NOTEBOOKS = {
    "empty.ipynb": [""],
    "rates.ipynb": ["hours = 8", "rate = 20", "print('pay', hours * rate)"],
    "slow.ipynb": ["import time\ntime.sleep(6)\nprint('answer', 6 * 7)"],
    "steps.ipynb": ["first = 1", "second = 2", "third = 3"],
    "report.ipynb": ["total = 5"],
}
FILES = {"jobs.txt": "Buy oil\nTrim the wick\n", "draft.txt": "A first draft.\n", "tides.py": "LOW = 2\nHIGH = 9\n"}
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


def _seed(data: Path) -> None:
    (data / "files").mkdir()
    for name, sources in NOTEBOOKS.items():
        blank: Json = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        cells = [{**blank, "id": f"cell-{number}", "source": source} for number, source in enumerate(sources)]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}
        (data / "files" / name).write_text(json.dumps(notebook))
    for name, text in FILES.items():
        (data / "files" / name).write_text(text)
    for plugin, settings in SETTINGS.items():
        file = data / f"settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(settings))


def _serve(data: Path, port: int) -> AbstractContextManager[None]:
    flags = [f"--ip={HOST}", f"--port={port}", "--port-retries=0", "--no-browser", "--allow-root"]
    flags += ["--ServerApp.root_dir=files", f"--LabApp.user_settings_dir={data}/settings"]
    flags += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
    flags += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    return listening([python_with(PACKAGE), "-m", "jupyterlab", *flags], data, port, {"JUPYTER_TOKEN": TOKEN})


def _read(data: Path) -> Facts:
    """A notebook's empty cells are left out, since running the last cell adds one."""
    facts: dict[str, object] = {}
    for file in (data / "files").glob("[!.]*"):
        if file.suffix != ".ipynb":
            facts[file.name] = file.read_text() if file.is_file() else "a folder"
            continue
        cells = [cell for cell in json.loads(file.read_text())["cells"] if cell["source"]]
        facts[f"{file.name}/cells"] = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        facts[f"{file.name}/printed"] = "".join("".join(each.get("text", each["output_type"])) for each in outputs)
    return facts


JUPYTERLAB = Application(_seed, _serve, _read)

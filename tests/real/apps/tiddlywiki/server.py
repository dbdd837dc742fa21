"""Installs, seeds, starts and reads TiddlyWiki."""

import json
from contextlib import AbstractContextManager
from pathlib import Path

from apps.application import Application, Facts, add_record
from apps.programs import listening
from support.packages import Package, from_npm
from support.server import HOST

PACKAGE = Package("tiddlywiki", "5.4.1")
TITLES = ("Ferry times", "Market day", "Old notice", "Regatta")
TEXT = "The harbour opens at dawn.\n\nTickets are sold on board."


def _seed(data: Path) -> None:
    parts = {
        "plugins": ["tiddlywiki/tiddlyweb", "tiddlywiki/filesystem"],
        "themes": ["tiddlywiki/vanilla", "tiddlywiki/snowwhite"],
    }
    (data / "tiddlywiki.info").write_text(json.dumps(parts))
    (data / "tiddlers").mkdir()
    for title in TITLES:
        tag = "Sport" if title == "Regatta" else "Harbour"
        (data / f"tiddlers/{title}.tid").write_text(f"title: {title}\ntags: {tag}\n\n{TEXT}")


def _serve(data: Path, port: int) -> AbstractContextManager[None]:
    program = from_npm(PACKAGE) / "tiddlywiki.js"
    return listening(["node", program, data, "--listen", f"host={HOST}", f"port={port}"], data, port)


def _read(data: Path) -> Facts:
    """Leaves out drafts and the wiki's own state."""
    facts: dict[str, object] = {}
    for file in sorted(data.glob("tiddlers/[!$]*.tid")):
        head, _, text = file.read_text().partition("\n\n")
        fields = {name: value.strip() for name, _, value in (line.partition(":") for line in head.splitlines())}
        if "draft.of" not in fields:
            add_record(facts, fields["title"], text=text, tags=fields.get("tags") or None)
    return facts


TIDDLYWIKI = Application(_seed, _serve, _read)

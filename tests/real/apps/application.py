"""An application's life: seeded once into a template, started on a fresh copy of that, and judged by its data."""

import hashlib
import inspect
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from apps.programs import free_port
from bed.model import Model
from bed.trial import Trial
from support.packages import cache_folder
from support.processes import fresh_home
from support.server import HOST

USER, PASSWORD = "ann", "harbour-lantern-42"

Facts = Mapping[str, object]
"""An application's data, with an entry for each thing that can change by itself, such as `product/Kettle/price`."""


@dataclass(frozen=True)
class Site:
    origin: str
    data: Path
    read: Callable[[Path], Facts]

    @contextmanager
    def visit(self, trial: Trial, path: str, changes: Facts, **options: Any) -> Iterator[Model]:
        """A run that must bring about these changes and no others. None stands for a fact that is gone."""
        before = self.read(self.data)
        with trial.run(self.origin + path, **options) as model:
            yield model
        after = self.read(self.data)
        trial.expect({key: after.get(key) for key in changes}, dict(changes))
        strays = sorted(key for key in {*before, *after} - {*changes} if before.get(key) != after.get(key))
        trial.expect_intact({key: after.get(key) for key in strays}, {key: before.get(key) for key in strays})


@dataclass(frozen=True)
class Application:
    seed: Callable[[Path], None]
    """Fills an empty folder with data that still works when it is copied elsewhere."""
    serve: Callable[[Path, int], AbstractContextManager[object]]
    """Runs the application on a folder and a port. It answers once this is entered."""
    read: Callable[[Path], Facts]

    @contextmanager
    def start(self) -> Iterator[Site]:
        with fresh_home() as data:
            shutil.copytree(self._template(), data, symlinks=True, dirs_exist_ok=True)
            port = free_port()
            with self.serve(data, port):
                yield Site(f"http://{HOST}:{port}", data, self.read)

    def _template(self) -> Path:
        """Is named after the files that make it, so that a change to any of them seeds anew."""
        source = Path(inspect.getfile(self.seed)).parent
        files = [file for file in sorted(source.rglob("*.*")) if file.suffix != ".pyc" and file.name != "jobs.py"]
        digest = hashlib.sha256(b"".join([PASSWORD.encode(), *(file.read_bytes() for file in files)])).hexdigest()
        template = cache_folder() / "templates" / f"{source.name}-{digest[:12]}"
        if not template.exists():
            with fresh_home() as data:
                self.seed(data)
                unfinished = template.with_suffix(f".{data.name}")
                shutil.copytree(data, unfinished, symlinks=True)
                unfinished.rename(template)
        return template


def facts_of(name: str, /, **fields: object) -> dict[str, object]:
    return {f"{name}/{field}": value for field, value in fields.items()}


def facts_in(database: Path, **queries: str) -> dict[str, object]:
    """Each query's first column names a record of that kind. A record with no other column is the fact `True`."""
    facts: dict[str, object] = {}
    with closing(sqlite3.connect(database, timeout=30)) as connection:
        connection.row_factory = sqlite3.Row
        for kind, query in queries.items():
            for row in connection.execute(query):
                name, fields = f"{kind}/{row[0]}", dict(list(dict(row).items())[1:])
                add_record(facts, name, **fields)
    return facts


def add_record(facts: dict[str, object], name: str, /, **fields: object) -> None:
    """A second record of the same name gets another, so that a form sent twice does not go unseen."""
    while facts.keys() & (record := facts_of(name, **fields) or {name: True}).keys():
        name += " again"
    facts |= record

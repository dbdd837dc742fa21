"""Serves the widget pages, and takes their reports of the libraries' state."""

import html
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bed.actions import action
from bed.model import Model
from bed.suite import Suite
from bed.trial import Trial
from support.failure import BenchError
from support.server import NOT_FOUND, Request, Response, file_response, serving
from widgets.bundles import bundle, libraries

DOCUMENT = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{page}</title>
<link rel="stylesheet" href="{page}.css"><body><main data-query="{query}"></main>
<script type="module" src="{page}.js"></script>"""


class Pages:
    def __init__(self) -> None:
        self.origin = ""
        self._bundle, self._query = Path(), ""
        self._reports: list[Any] = []

    @contextmanager
    def open(self, trial: Trial, address: str, **options: object) -> Iterator[Model]:
        """`address` is a page's name, and may have a query. That goes into the document, out of the model's sight."""
        page, _, self._query = address.partition("?")
        self._bundle, self._reports = bundle(page), []
        with trial.run(f"{self.origin}/{page}", _ask_for_report, allowEvaluate=True, **options) as model:
            yield model

    @property
    def state(self) -> Any:
        """What the page's library held when the last run ended."""
        if not self._reports:
            raise BenchError("the page reported no state")
        return self._reports[-1]

    def answer(self, request: Request) -> Response:
        name = request.path[1:]
        if request.method == "POST":
            self._reports.append(json.loads(request.body))
            return Response()
        if (self._bundle / f"{name}.js").is_file():
            return Response(DOCUMENT.format(page=name, query=html.escape(self._query)).encode())
        file = self._bundle / Path(name).name
        return file_response(name, file.read_bytes()) if file.is_file() else NOT_FOUND


def _ask_for_report(model: Model) -> None:
    # A page that reported by itself would make requests, and so change what the program waits for.
    model.attempt(action("evaluate", code="dispatchEvent(new Event('report'))"))


@contextmanager
def _start() -> Iterator[Pages]:
    libraries()
    pages = Pages()
    with serving(pages.answer) as pages.origin:
        yield pages


suite = Suite("widgets", _start)

"""Installs, seeds, starts and reads a Wagtail site with the pages in `news`."""

import json
import re
import shutil
from contextlib import AbstractContextManager
from pathlib import Path

from apps.application import PASSWORD, USER, Application, Facts, facts_in
from apps.programs import Command, listening, output_of
from support.packages import Package, python_with
from support.server import HOST

PACKAGE = Package("wagtail", "8.1.1")


def _manage(*arguments: str) -> Command:
    return [python_with(PACKAGE), "manage.py", *arguments, "--settings=news.settings"]


def _seed(data: Path) -> None:
    output_of([python_with(PACKAGE).with_name("wagtail"), "start", "harbour", "."], data)
    shutil.copytree(Path(__file__).with_name("news"), data / "news")
    output_of(_manage("makemigrations", "news"), data)
    output_of(_manage("migrate"), data)
    output_of(_manage("shell", "--command", "from news.seed import seed; seed()"), data)
    user = _manage("createsuperuser", "--no-input", f"--username={USER}", f"--email={USER}@example.com")
    output_of(user, data, {"DJANGO_SUPERUSER_PASSWORD": PASSWORD})


def _serve(data: Path, port: int) -> AbstractContextManager[None]:
    return listening(_manage("runserver", "--noreload", f"{HOST}:{port}"), data, port)


def _read(data: Path) -> Facts:
    """What is published. Drafts, which the editor saves by itself, are left out."""
    facts = facts_in(
        data / "db.sqlite3",
        page="""SELECT title, slug, live, body, date, extras
                FROM wagtailcore_page JOIN news_article ON id = page_ptr_id ORDER BY id""",
    )
    for key, value in facts.items():
        if key.endswith("/body"):
            facts[key] = re.sub(r' data-block-key="\w+"', "", str(value))
        elif key.endswith("/extras"):
            facts[key] = [(block["type"], block["value"]) for block in json.loads(str(value))]
    return facts


WAGTAIL = Application(_seed, _serve, _read)

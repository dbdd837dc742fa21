"""Installs, seeds, starts and reads WordPress, under PHP's own server and with MariaDB on a socket."""

import getpass
import json
import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from apps.application import PASSWORD, USER, Application, Facts, add_record
from apps.programs import listening, output_of, system_program
from support.failure import BenchError
from support.packages import Package, from_debian
from support.server import HOST

PACKAGE = Package("wordpress", "6.1")
COMPANIONS = ("wordpress-theme-twentytwentythree", "libjs-cropper", "libjs-underscore", "php-getid3")
HERE = Path(__file__).parent
PARAGRAPHS = (
    "The harbour opens at dawn.",
    "The ferry leaves on Tuesday from the north pier.",
    "Tickets are sold on board.",
)
POSTS = {11: "Ferry times", 12: "Market day", 13: "Storm warning", 14: "New moorings", 15: "Regatta", 16: "Old notice"}


def _php(data: Path) -> str:
    php = system_program("php", "php-cli")
    if "mysqli" not in output_of([php, "-m"], data):
        raise BenchError("PHP lacks mysqli. Install what your system has for Debian's php-mysql.")
    return php


def _database(data: Path) -> AbstractContextManager[None]:
    """Has no accounts: only this user can enter the folder with its socket."""
    socket = data / "database.socket"
    flags = ["--no-defaults", f"--datadir={data}/database", f"--socket={socket}", f"--user={getpass.getuser()}"]
    flags += ["--skip-networking", "--skip-grant-tables", "--skip-innodb", "--default-storage-engine=MyISAM"]
    return listening([system_program("mariadbd", "mariadb-server-core"), *flags], data, socket)


def _seed(data: Path) -> None:
    root = from_debian(PACKAGE, *COMPANIONS)
    _copy_following_links(root / "usr/share/wordpress", data / "site", root)
    shutil.copy(HERE / "wp-config.php", data / "site")
    (data / "database").mkdir()
    content = "\n\n".join(f"<!-- wp:paragraph -->\n<p>{text}</p>\n<!-- /wp:paragraph -->" for text in PARAGRAPHS)
    posts = json.dumps({number: (title, content) for number, title in POSTS.items()})
    with _database(data):
        output_of([_php(data), HERE / "seed.php", USER, PASSWORD, posts], data)
    (data / "database.socket").unlink()


def _copy_following_links(source: Path, target: Path, root: Path) -> None:
    """The package links to files of its companions as if all were installed. Links to anything else are dropped."""
    if source.is_symlink():
        link = source.readlink()
        _copy_following_links(
            root / link.relative_to("/") if link.is_absolute() else source.parent / link, target, root
        )
    elif source.is_dir():
        target.mkdir()
        for child in source.iterdir():
            _copy_following_links(child, target / child.name, root)
    elif source.exists():
        shutil.copy(source, target)


@contextmanager
def _serve(data: Path, port: int) -> Iterator[None]:
    command = [_php(data), "-d", "opcache.enable_cli=1", "-S", f"{HOST}:{port}", "-t", "site"]
    with _database(data), listening(command, data, port, {"PHP_CLI_SERVER_WORKERS": "4"}):
        yield


def _read(data: Path) -> Facts:
    tables = json.loads(output_of([_php(data), HERE / "read.php"], data))
    facts: dict[str, object] = {f"option/{name}": value for name, value in tables["options"]}
    for title, status, content in tables["posts"]:
        blocks = [block.strip() for block in re.split(r"<!--.*?-->", content) if block.strip()]
        add_record(facts, f"post/{title}", status=status, blocks=blocks)
    for term in tables["terms"]:
        add_record(facts, "/".join(term))
    for author, approved, text in tables["comments"]:
        add_record(facts, f"comment/{author}", approved=approved, text=text)
    return facts


WORDPRESS = Application(_seed, _serve, _read)

"""Installs, seeds, starts and reads Roundup's classic tracker."""

from contextlib import AbstractContextManager
from pathlib import Path

from apps.application import PASSWORD, USER, Application, Facts, facts_in
from apps.programs import listening, output_of
from support.packages import Package, python_with
from support.server import HOST

PACKAGE = Package("roundup", "2.6.0")
ISSUES = ("The lamp flickers", "The horn is too quiet", "Rust on the railing")
# Its own server refuses to run as root, as a container's user often is.
SERVE = """
import sys
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server
from roundup.cgi.wsgi_handler import RequestDispatcher
class Server(ThreadingMixIn, WSGIServer): pass
make_server(sys.argv[1], int(sys.argv[2]), RequestDispatcher("tracker"), Server).serve_forever()
"""
ADDRESS = "http://tracker.invalid/"


def _seed(data: Path) -> None:
    def administer(*arguments: str) -> None:
        output_of([python_with(PACKAGE).with_name("roundup-admin"), "-i", "tracker", *arguments], data)

    mail = "mail_domain=example.com,mail_host=localhost,mail_debug=mail.log"
    administer("install", "classic", "sqlite", f"tracker_web={ADDRESS},{mail},password_pbkdf2_default_rounds=1000")
    administer("initialise", PASSWORD)
    administer("create", "user", f"username={USER}", f"password={PASSWORD}", "roles=Admin")
    for name in ("lights", "safety"):
        administer("create", "keyword", f"name={name}")
    for title in ISSUES:
        administer("create", "issue", f"title={title}", "priority=bug")


def _serve(data: Path, port: int) -> AbstractContextManager[None]:
    settings = data / "tracker/config.ini"
    settings.write_text(settings.read_text().replace(ADDRESS, f"http://{HOST}:{port}/"))
    return listening([python_with(PACKAGE), "-c", SERVE, HOST, str(port)], data, port)


def _read(data: Path) -> Facts:
    facts = facts_in(
        data / "tracker/db/db",
        issue="""SELECT _title, p._name AS priority, s._name AS status, _username AS assignee FROM _issue i
                 JOIN _priority p ON p.id = _priority JOIN _status s ON s.id = _status
                 LEFT JOIN _user u ON u.id = _assignedto ORDER BY i.id""",
        keyword="""SELECT _title || '/' || _name FROM issue_keyword
                   JOIN _issue i ON i.id = nodeid JOIN _keyword k ON k.id = linkid""",
    )
    return facts | {f"message/{file.read_text()}": True for file in data.glob("tracker/db/files/msg/*/*")}


ROUNDUP = Application(_seed, _serve, _read)

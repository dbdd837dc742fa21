"""Installs, seeds, starts and reads Gitea."""

import json
import os
from base64 import b64encode
from contextlib import AbstractContextManager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from apps.application import PASSWORD, USER, Application, Facts, facts_in
from apps.programs import Command, free_port, listening, output_of, system_program
from support.packages import Package, from_conda
from support.server import HOST

PACKAGE = Package("gitea", "1.25.5")
REPOSITORY = f"/{USER}/lantern"
FILES = {
    "notes.txt": "Order wicks.\nClean the lens.\nCall the harbour master.\n",
    "config.ini": "[lamp]\ncolour = amber\nperiod = 12\n\n[horn]\nvolume = 7\n",
}
ISSUES = (
    "The lamp flickers",
    "The horn is too quiet",
    "Rust on the railing",
    "Paint the door",
    "The log has gaps",
    "Replace the ladder",
    "Spring checklist",
    "The clock runs late",
)
BODY = "Seen on Monday.\n\n- [ ] Find the cause\n- [ ] Order parts\n- [ ] Tell the keeper"


def _gitea(data: Path, *arguments: str) -> Command:
    return [from_conda(PACKAGE) / "gitea", "--work-path", data, "--config", data / "app.ini", *arguments]


def _configure(data: Path, port: int) -> None:
    settings = Path(__file__).with_name("app.ini").read_text()
    (data / "app.ini").write_text(settings.format(data=data, host=HOST, port=port, is_root=os.geteuid() == 0))


def _seed(data: Path) -> None:
    port = free_port()
    _configure(data, port)
    output_of(_gitea(data, "migrate"), data)
    for name in (USER, "bob", "cleo"):
        account = [f"--username={name}", f"--password={PASSWORD}", f"--email={name}@example.com"]
        output_of(_gitea(data, "admin", "user", "create", *account, "--must-change-password=false"), data)

    def send(method: str, path: str, **fields: object) -> None:
        login = b64encode(f"{USER}:{PASSWORD}".encode()).decode()
        headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
        request = Request(f"http://{HOST}:{port}/api/v1{path}", json.dumps(fields).encode(), headers, method=method)
        build_opener(ProxyHandler({})).open(request).close()

    repository = f"/repos{REPOSITORY}"
    with _serve(data, port):
        send("POST", "/user/repos", name="lantern", auto_init=True, readme="Default", default_branch="main")
        for name in ("bob", "cleo"):
            send("PUT", f"{repository}/collaborators/{name}", permission="write")
        for name, text in FILES.items():
            send("POST", f"{repository}/contents/{name}", content=b64encode(text.encode()).decode())
        for name in ("bug", "docs", "question", "urgent"):
            send("POST", f"{repository}/labels", name=name, color="#336699")
        for name in ("Spring", "Summer"):
            send("POST", f"{repository}/milestones", title=name)
        for title in ISSUES:
            send("POST", f"{repository}/issues", title=title, body=BODY)


def _serve(data: Path, port: int) -> AbstractContextManager[None]:
    _configure(data, port)
    # A repository's hooks name the folder in which they were written.
    output_of(_gitea(data, "admin", "regenerate", "hooks"), data)
    return listening(_gitea(data, "web"), data, port)


def _read(data: Path) -> Facts:
    git = [system_program("git", "git"), f"--git-dir={data}/data/gitea-repositories{REPOSITORY}.git"]
    names = output_of([*git, "ls-tree", "-r", "--name-only", "main"], data).splitlines()
    return {f"file/{name}": output_of([*git, "show", f"main:{name}"], data) for name in names} | facts_in(
        data / "gitea.db",
        repository="SELECT name, description, is_private FROM repository",
        issue="""SELECT i.name, replace(i.content, char(13), '') AS body, i.is_closed, m.name AS milestone
                 FROM issue i LEFT JOIN milestone m ON m.id = milestone_id ORDER BY i.id""",
        label="""SELECT i.name || '/' || l.name FROM issue_label
                 JOIN issue i ON i.id = issue_id JOIN label l ON l.id = label_id""",
        assignee="""SELECT i.name || '/' || u.name FROM issue_assignees
                    JOIN issue i ON i.id = issue_id JOIN user u ON u.id = assignee_id""",
        comment="""SELECT i.name, replace(c.content, char(13), '') AS text
                   FROM comment c JOIN issue i ON i.id = issue_id WHERE type = 0 ORDER BY c.id""",
        milestone="SELECT name, is_closed FROM milestone",
    )


GITEA = Application(_seed, _serve, _read)

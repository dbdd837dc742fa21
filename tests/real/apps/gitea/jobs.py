"""Jobs in Gitea: issues, the menus beside them, and the file editor."""

from collections.abc import Iterator
from contextlib import contextmanager

from apps.application import Facts, Site, facts_of
from apps.gitea.server import BODY, FILES, GITEA, REPOSITORY
from apps.steps import await_text, reach, replace_code, sign_in
from bed.actions import action, choose, click, click_text, fill, press, program
from bed.model import Model
from bed.suite import Suite
from bed.trial import Trial
from bed.view import Control
from support.processes import fresh_home

suite = Suite("gitea", GITEA.start)


@contextmanager
def _signed_in(trial: Trial, site: Site, path: str, changes: Facts, **options: object) -> Iterator[Model]:
    with site.visit(trial, f"/user/login?redirect_to={path}", changes, **options) as model:
        sign_in(model)
        yield model


def _menu(model: Model, title: str) -> Control:
    return model.view.find(role="combobox", having=f'"{title}"')


def _commit(model: Model) -> None:
    model.do(click(reach(model, "Commit Changes", role="button")))
    await_text(model, "Permalink")


@suite.job()
def open_issue(trial: Trial, site: Site) -> None:
    """The editor continues a list by itself on Enter."""
    body = "It happens at night.\n\n- Check the fuse\n- Check the cable"
    wanted = facts_of("issue/The beacon goes out", body=body, is_closed=0)
    with _signed_in(trial, site, f"{REPOSITORY}/issues", wanted) as model:
        model.do(click("New Issue"))
        model.do(fill("Title", "The beacon goes out"), fill("Leave a comment", body), click("Create Issue"))
        await_text(model, "commented")


@suite.job()
def choose_label(trial: Trial, site: Site) -> None:
    with _signed_in(trial, site, f"{REPOSITORY}/issues/1", {"label/The lamp flickers/urgent": True}) as model:
        model.do(choose(_menu(model, "Labels"), "urgent"))
        if "expanded" in _menu(model, "Labels").states:
            model.do(click_text("The lamp flickers"))
        await_text(model, "added the")


@suite.job()
def list_labels(trial: Trial, site: Site) -> None:
    with _signed_in(trial, site, f"{REPOSITORY}/issues/1", {}) as model:
        options = model.do(action("dropdown_options", _menu(model, "Labels")))
        trial.expect([name for name in ("bug", "docs", "question", "urgent") if name not in options], [])


@suite.job()
def tick_two_labels(trial: Trial, site: Site) -> None:
    """A tick is only an icon. A model that is told of no change clicks again, which takes the tick away."""
    wanted = {"label/The horn is too quiet/bug": True, "label/The horn is too quiet/docs": True}
    with _signed_in(trial, site, f"{REPOSITORY}/issues/2", wanted) as model:
        model.do(click(_menu(model, "Labels")))
        for name in ("bug", "docs"):
            model.do(click(name))
            trial.expect("Nothing changed" in model.view.news, False)
        model.do(click_text("The horn is too quiet"))
        await_text(model, "added the")


@suite.job()
def choose_milestone(trial: Trial, site: Site) -> None:
    with _signed_in(trial, site, f"{REPOSITORY}/issues/3", {"issue/Rust on the railing/milestone": "Summer"}) as model:
        model.do(choose(_menu(model, "Milestone"), "Summer"))
        await_text(model, "added this to the")


@suite.job()
def filter_and_assign(trial: Trial, site: Site) -> None:
    with _signed_in(trial, site, f"{REPOSITORY}/issues/4", {"assignee/Paint the door/cleo": True}) as model:
        model.do(click(_menu(model, "Assignees")))
        model.do(fill("Filter Assignee", "cl"))
        model.do(click("cleo"), click_text("Paint the door"))
        await_text(model, "was assigned")


@suite.job()
def close_with_comment(trial: Trial, site: Site) -> None:
    text = "Mended by @bob in #3.\nThanks :tada:"
    wanted = {"comment/The log has gaps/text": text, "issue/The log has gaps/is_closed": 1}
    with _signed_in(trial, site, f"{REPOSITORY}/issues/5", wanted) as model:
        model.do(fill("Leave a comment", text))
        model.do(click("Close with Comment"))
        await_text(model, "Reopen")


@suite.job()
def append_to_issue(trial: Trial, site: Site) -> None:
    wanted = {"issue/Replace the ladder/body": f"{BODY}\n- [ ] Sand the rungs"}
    with _signed_in(trial, site, f"{REPOSITORY}/issues/6", wanted) as model:
        model.do(click(model.view.find(having="kebab")))
        model.do(click(model.view.find("Edit", role="menuitem")))
        model.do(fill(model.view.find(role="textbox", having="Seen on Monday"), "\n- [ ] Sand the rungs", clear=False))
        model.do(click("Save"))


@suite.job()
def tick_task(trial: Trial, site: Site) -> None:
    wanted = {"issue/Spring checklist/body": BODY.replace("[ ] Order", "[x] Order")}
    with _signed_in(trial, site, f"{REPOSITORY}/issues/7", wanted) as model:
        model.do(click(model.view.find(role="checkbox", after="Seen on Monday", nth=1)))


@suite.job()
def replace_file(trial: Trial, site: Site) -> None:
    text = "Order wicks.\n  Two boxes.\nPolish the brass.\n"
    with _signed_in(trial, site, f"{REPOSITORY}/_edit/main/notes.txt", {"file/notes.txt": text}) as model:
        await_text(model, "Clean the lens.")
        replace_code(model, "Clean the lens.", text)
        _commit(model)


@suite.job()
def change_value_in_file(trial: Trial, site: Site) -> None:
    wanted = {"file/config.ini": FILES["config.ini"].replace("amber", "green")}
    with _signed_in(trial, site, f"{REPOSITORY}/_edit/main/config.ini", wanted) as model:
        await_text(model, "amber")
        model.do(click_text("amber", count=2), fill(None, "green", clear=False))
        _commit(model)


@suite.job()
def insert_line_in_file(trial: Trial, site: Site) -> None:
    wanted = {"file/README.md": "# lantern\nKeeps ships off the rocks.\n\n"}
    with _signed_in(trial, site, f"{REPOSITORY}/_edit/main/README.md", wanted) as model:
        await_text(model, "# lantern")
        model.do(click_text("# lantern"), press("End"), fill(None, "\nKeeps ships off the rocks.", clear=False))
        _commit(model)


@suite.job()
def create_private_repository(trial: Trial, site: Site) -> None:
    with _signed_in(
        trial, site, "/repo/create", facts_of("repository/buoy", description="Floats", is_private=1)
    ) as model:
        model.do(fill("Repository Name", "buoy"), click("Make repository private"), fill("Description", "Floats"))
        model.do(click(reach(model, "Create Repository", role="button")))
        await_text(model, "Quick Guide")


@suite.job()
def comment_on_every_issue(trial: Trial, site: Site) -> None:
    # Other jobs open and close issues.
    still_open = [key for key, value in site.read(site.data).items() if key.endswith("/is_closed") and not value]
    wanted = {f"comment/{key.split('/')[1]}/text": "Still open." for key in still_open if key.startswith("issue/")}
    with _signed_in(trial, site, f"{REPOSITORY}/issues", wanted) as model:
        model.do(
            program("""const links = await tab.locator('#issue-list a[href*="/issues/"]').all();
            for (const href of new Set(await Promise.all(links.map(link => link.getAttribute('href'))))) {
              await tab.goto(href);
              await tab.getByPlaceholder('Leave a comment').fill('Still open.');
              await tab.getByRole('button', {name: 'Comment', exact: true}).click();
            }""")
        )


@suite.job()
def upload_two_files(trial: Trial, site: Site) -> None:
    files = {"tides.txt": "High at six.\n", "crew.txt": "Ann, Bob\n"}
    wanted = {f"file/{name}": text for name, text in files.items()}
    with fresh_home() as offered:
        for name, text in files.items():
            (offered / name).write_text(text)
        with _signed_in(trial, site, f"{REPOSITORY}/_upload/main/", wanted, uploads=[str(offered)]) as model:
            model.do(action("upload_file", "Drop files", path=list(files)))
            model.do(click(reach(model, "Commit Changes", role="button")))
            await_text(model, "README.md")


@suite.job()
def copy_clone_address(trial: Trial, site: Site) -> None:
    with _signed_in(trial, site, REPOSITORY, {}) as model:
        model.do(click(model.view.find("Code", role="button")))
        trial.expect(f'copied "{site.origin}{REPOSITORY}.git"' in model.do(click("Copy URL")), True)


@suite.job()
def sign_in_after_passkey(trial: Trial, site: Site) -> None:
    with site.visit(trial, "/user/login", {}) as model:
        trial.expect("passkey, and it was refused" in model.do(click("Sign in with a passkey")), True)
        sign_in(model)
        await_text(model, "Repositories")

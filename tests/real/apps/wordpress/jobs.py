"""Jobs in WordPress: the block editor above all, and the lists and settings around it."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote

from apps.application import Facts, Site, facts_of
from apps.steps import await_text, reach, sign_in
from apps.wordpress.server import PARAGRAPHS, POSTS, WORDPRESS
from bed.actions import action, choose, click, fill, press, program
from bed.model import Model
from bed.suite import Suite
from bed.trial import Trial
from bed.view import Control
from support.processes import fresh_home

suite = Suite("wordpress", WORDPRESS.start)
FIRST, SECOND, THIRD = PARAGRAPHS


@contextmanager
def _signed_in(trial: Trial, site: Site, path: str, changes: Facts, **options: object) -> Iterator[Model]:
    with site.visit(trial, f"/wp-login.php?redirect_to={quote(f'/wp-admin/{path}')}", changes, **options) as model:
        sign_in(model)
        yield model


@contextmanager
def _editing(trial: Trial, site: Site, post: int, changes: Facts) -> Iterator[Model]:
    """Updates the post afterwards."""
    with _signed_in(trial, site, f"post.php?post={post}&action=edit", changes) as model:
        await_text(model, FIRST)
        yield model
        model.do(click(model.view.find("Update", role="button")))
        await_text(model, "Post updated")


def _paragraphs(title: str, *texts: str) -> Facts:
    return {f"post/{title}/blocks": [f"<p>{text}</p>" for text in texts]}


def _block(model: Model, text: str) -> Control:
    return model.view.find(role="textbox", having=text)


@suite.job()
def change_one_word(trial: Trial, site: Site) -> None:
    with _editing(trial, site, 11, _paragraphs(POSTS[11], FIRST, SECOND.replace("Tuesday", "Friday"), THIRD)) as model:
        model.do(action("find_text", text="Tuesday", select=True), fill(None, "Friday", clear=False))


@suite.job()
def replace_one_paragraph(trial: Trial, site: Site) -> None:
    with _editing(trial, site, 12, _paragraphs(POSTS[12], FIRST, "Stalls open at eight.", THIRD)) as model:
        model.do(fill(_block(model, SECOND), "Stalls open at eight."))


@suite.job()
def type_in_empty_block(trial: Trial, site: Site) -> None:
    with _editing(trial, site, 13, _paragraphs(POSTS[13], *PARAGRAPHS, "Stay off the sea wall.")) as model:
        model.do(click("Add default block"))
        model.do(fill("Empty block", "Stay off the sea wall."))


@suite.job()
def append_to_paragraph(trial: Trial, site: Site) -> None:
    with _editing(trial, site, 14, _paragraphs(POSTS[14], f"{FIRST} It shuts at dusk.", SECOND, THIRD)) as model:
        model.do(fill(_block(model, FIRST), " It shuts at dusk.", clear=False))


@suite.job()
def make_phrase_bold(trial: Trial, site: Site) -> None:
    bold = SECOND.replace("north pier", "<strong>north pier</strong>")
    with _editing(trial, site, 15, _paragraphs(POSTS[15], FIRST, bold, THIRD)) as model:
        model.do(action("find_text", text="north pier", select=True), press("Control+b"))


@suite.job()
def add_category_and_tag(trial: Trial, site: Site) -> None:
    with _editing(trial, site, 16, {"category/Old notice/Boats": True, "post_tag/Old notice/archive": True}) as model:
        model.do(click("Categories"))
        await_text(model, "Boats")
        model.do(click("Boats"), click("Tags"))
        model.do(fill(reach(model, "Add New Tag"), "archive", submit=True))


@suite.job()
def publish_two_paragraphs(trial: Trial, site: Site) -> None:
    wanted = {
        **facts_of("post/Lost cat", status="publish"),
        **_paragraphs("Lost cat", "She is grey.", "Ask at the office."),
        "category/Lost cat/Uncategorized": True,
    }
    with _signed_in(trial, site, "post-new.php", wanted) as model:
        await_text(model, "Type / to choose a block")
        model.do(fill("Add title", "Lost cat"), click("Add default block"))
        model.do(fill("Empty block", "She is grey.\nAsk at the office."))
        model.do(click(model.view.find("Publish", role="button")))
        model.do(click(model.view.find("Publish", role="button", nth=-1)))
        await_text(model, "is now live")


@suite.job()
def approve_comment_under_pointer(trial: Trial, site: Site) -> None:
    with _signed_in(trial, site, "edit-comments.php", {"comment/Cleo/approved": "1"}) as model:
        model.do(action("hover", description='"When does it open?"'))
        model.do(click(model.view.find("Approve this comment", after="Cleo")))


@suite.job()
def change_settings(trial: Trial, site: Site) -> None:
    wanted = facts_of("option", blogdescription="Tides and times", timezone_string="Europe/Oslo", start_of_week="0")
    with _signed_in(trial, site, "options-general.php", wanted) as model:
        model.do(fill("Tagline", "Tides and times"))
        model.do(choose(reach(model, "Timezone"), "Oslo"))
        model.do(choose(reach(model, "Week Starts On"), "Sunday"))
        model.do(click(reach(model, "Save Changes")))
        model.see("Settings saved")


@suite.job()
def list_posts_of_export(trial: Trial, site: Site) -> None:
    titles = []
    with _signed_in(trial, site, "export.php", {}) as model:
        model.do(click("Download Export File"))
        model.see("WordPress eXtended RSS")
        model.do(
            program(r"""const text = await files.read((await files.list())[0].name);
            const posts = text.split('<item>').filter(item => item.includes('<wp:post_type><![CDATA[post]]>'));
            const titles = posts.map(item => item.match(/<title><!\[CDATA\[(.*?)\]\]>/)[1]);
            await files.write('titles.txt', titles.join('\n'));""")
        )
        titles = model.written("titles.txt").splitlines()
    # Other jobs add posts.
    trial.expect(sorted(titles), sorted({key.split("/")[1] for key in site.read(site.data) if key.startswith("post/")}))


@suite.job()
def upload_two_files(trial: Trial, site: Site) -> None:
    files = {"tides.txt": "High at six.\n", "crew.txt": "Ann and Bob\n"}
    with fresh_home() as offered:
        for name, text in files.items():
            (offered / name).write_text(text)
        with _signed_in(trial, site, "media-new.php", {}, uploads=[str(offered)]) as model:
            model.do(action("upload_file", "Select Files", path=str(offered)))
            for name in files:
                await_text(model, name)
    stored = {name: [file.read_text() for file in site.data.rglob(name)] for name in files}
    trial.expect(stored, {name: [text] for name, text in files.items()})

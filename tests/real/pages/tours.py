"""The pages that are compared. A tour takes the model to each in turn, and yields its name once it is there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from apps.application import PASSWORD, USER, Application
from apps.django_admin.server import DJANGO
from apps.gitea.server import GITEA, REPOSITORY
from apps.jupyterlab.server import JUPYTERLAB, TOKEN
from apps.node_red.server import NODE_RED
from apps.roundup_tracker.server import ROUNDUP
from apps.steps import await_text, sign_in
from apps.streamlit_app.server import STREAMLIT
from apps.tiddlywiki.server import TIDDLYWIKI
from apps.wagtail_admin.server import WAGTAIL
from apps.wordpress.server import PARAGRAPHS, POSTS, WORDPRESS
from bed.actions import action, click, fill
from bed.model import Model


@dataclass(frozen=True)
class Tour:
    application: Application
    start: str
    walk: Callable[[Model, str], Iterator[str]]


def _each(model: Model, origin: str, **paths: str) -> Iterator[str]:
    for name, path in paths.items():
        model.do(action("navigate", url=origin + path))
        yield name


def _django(model: Model, origin: str) -> Iterator[str]:
    sign_in(model)
    shop = f"{origin}/admin/shop"
    yield from _each(model, shop, product="/product/6/change/", order="/order/1/change/", list="/product/?o=-2")


def _gitea(model: Model, origin: str) -> Iterator[str]:
    sign_in(model)
    yield "dashboard"
    repository = origin + REPOSITORY
    yield from _each(model, repository, code="", issues="/issues", settings="/settings", issue="/issues/1")
    model.do(click(model.view.find(role="combobox", having='"Labels"')))
    yield "label_menu"
    yield from _each(model, repository, file="/src/branch/main/config.ini")
    model.do(click("Add config.ini"))
    yield "diff"


def _wordpress(model: Model, origin: str) -> Iterator[str]:
    sign_in(model)
    yield "dashboard"
    yield from _each(model, f"{origin}/wp-admin/", posts="edit.php", settings="options-discussion.php")
    model.do(action("navigate", url=f"{origin}/wp-admin/post.php?post={next(iter(POSTS))}&action=edit"))
    await_text(model, PARAGRAPHS[0])
    yield "editor"


def _wagtail(model: Model, origin: str) -> Iterator[str]:
    sign_in(model)
    yield "dashboard"
    yield from _each(model, f"{origin}/admin", pages="/pages/3/", editor="/pages/4/edit/", account="/account/")


def _jupyterlab(model: Model, origin: str) -> Iterator[str]:
    await_text(model, "| Idle", tries=4)
    yield "notebook"
    model.do(click("Run"))
    yield "menu"


def _node_red(model: Model, origin: str) -> Iterator[str]:
    await_text(model, "Convert")
    yield "flow"
    model.do(action("click", x=310, y=204, count=2))
    yield "dialog"


def _streamlit(model: Model, origin: str) -> Iterator[str]:
    await_text(model, "Run forecast")
    yield "top"
    model.do(action("scroll", direction="down", amount=5000))
    yield "bottom"


def _roundup(model: Model, origin: str) -> Iterator[str]:
    user, password = model.view.matching(role="textbox", after="Login")[:2]
    model.do(fill(user, USER), fill(password, PASSWORD, submit=True))
    yield "issues"
    yield from _each(model, origin, issue="/issue1", search="/issue?@template=search")


def _tiddlywiki(model: Model, origin: str) -> Iterator[str]:
    yield "story"
    model.do(click("new tiddler"))
    yield "editor"


TOURS = {
    "django": Tour(DJANGO, "/admin/", _django),
    "gitea": Tour(GITEA, "/user/login", _gitea),
    "wordpress": Tour(WORDPRESS, "/wp-login.php", _wordpress),
    "wagtail": Tour(WAGTAIL, "/admin/", _wagtail),
    "jupyterlab": Tour(JUPYTERLAB, f"/lab/tree/rates.ipynb?reset&token={TOKEN}", _jupyterlab),
    "node-red": Tour(NODE_RED, "/#flow/Payload", _node_red),
    "streamlit": Tour(STREAMLIT, "/", _streamlit),
    "roundup": Tour(ROUNDUP, "/", _roundup),
    "tiddlywiki": Tour(TIDDLYWIKI, "/#Regatta", _tiddlywiki),
}

"""Steps that a model takes in the same way in any application."""

from apps.application import PASSWORD, USER
from bed.actions import action, fill
from bed.model import Model
from bed.view import Control, Name

MOST_SCROLLS = 6


def sign_in(model: Model) -> None:
    user = model.view.find("Username", role="textbox")
    password = model.view.find(role="textbox", having="password")
    model.do(fill(user, USER), fill(password, PASSWORD, submit=True))


def await_text(model: Model, text: str) -> None:
    """Costs a step only if the page does not show the text yet."""
    if text not in model.view.page:
        model.do(action("wait", text=text))


def reach(model: Model, name: Name, role: str = "", after: str = "") -> Control:
    """Scrolls down until the control is listed."""
    for _ in range(MOST_SCROLLS):
        if model.view.matching(name, role=role, after=after):
            break
        model.do(action("scroll", direction="down"))
    return model.view.find(name, role=role, after=after)

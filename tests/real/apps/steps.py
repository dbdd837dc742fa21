"""Steps that a model takes in the same way in any application."""

from apps.application import PASSWORD, USER
from bed.actions import action, click_text, fill
from bed.model import Model
from bed.view import Control, Name

MOST_SCROLLS = 6


def sign_in(model: Model) -> None:
    user = model.view.find("Username", role="textbox")
    password = model.view.find(role="textbox", having="password")
    model.do(fill(user, USER), fill(password, PASSWORD, submit=True))


def await_text(model: Model, text: str, tries: int = 1) -> None:
    """Costs a step only if the page does not show the text yet. Each try waits for ten seconds."""
    for _ in range(tries - 1):
        if text in model.view.page or model.attempt(action("wait", text=text))[0]["ok"]:
            return
    if text not in model.view.page:
        model.do(action("wait", text=text))


def reach(model: Model, name: Name, role: str = "", after: str = "") -> Control:
    """Scrolls down until the control is listed."""
    for _ in range(MOST_SCROLLS):
        if model.view.matching(name, role=role, after=after):
            break
        model.do(action("scroll", direction="down"))
    return model.view.find(name, role=role, after=after)


def replace_code(model: Model, line: str, code: str) -> None:
    """Types into a code editor by its index. If it has none, a click on one of its lines gives it the focus."""
    if editors := model.view.matching("Editor content", role="textbox"):
        model.do(fill(editors[0], code))
    else:
        model.do(click_text(line), fill(None, code))

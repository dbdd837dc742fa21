"""Actions as a model writes them. A target is a control, or the name of one in the observation being answered."""

from bed.view import Control, Name, View
from support.channel import Json

Target = Control | Name


def action(name: str, target: Target | None = None, /, **fields: object) -> Json:
    return {"action": name, **({} if target is None else {"index": target}), **fields}


def click(target: Target, **fields: object) -> Json:
    return action("click", target, **fields)


def click_text(phrase: str, **fields: object) -> Json:
    """For what the page shows as plain text."""
    return action("click", description=f'"{phrase}"', **fields)


def fill(target: Target | None, text: str, **fields: object) -> Json:
    """Without a target, the text goes to the focus."""
    return action("type", target, text=text, **fields)


def press(keys: str, **fields: object) -> Json:
    return action("send_keys", keys=keys, **fields)


def choose(target: Target, text: str) -> Json:
    return action("select_dropdown", target, text=text)


def program(code: str) -> Json:
    return action("run_javascript", code=code)


def drag(start: Target | tuple[int, int], end: Target | tuple[int, int], **fields: object) -> Json:
    def place(where: Target | tuple[int, int]) -> Json:
        return {"x": where[0], "y": where[1]} if isinstance(where, tuple) else {"index": where}

    return {"action": "drag", "from": place(start), "to": place(end), **fields}


def with_indices(written: Json, view: View) -> Json:
    def resolved(key: str, value: object) -> object:
        if key == "index" and isinstance(value, Target):
            return (value if isinstance(value, Control) else view.find(value)).index
        return with_indices(value, view) if isinstance(value, dict) else value

    return {key: resolved(key, value) for key, value in written.items()}

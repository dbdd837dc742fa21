"""What the model is shown in one step, and the controls in it."""

import re
from dataclasses import dataclass
from functools import cached_property

Name = str | re.Pattern[str]

_CONTROL = re.compile(r'(?m)^ ?\[(\d+)\] ([\w-]+) "((?:[^"\\\n]|\\.)*)"(.*)')


class GaveUp(Exception):
    """The program reported an error, or did not show what the job needs. The model goes no further."""


@dataclass(frozen=True)
class Control:
    index: int
    role: str
    name: str
    states: str
    """The rest of its line, such as ` value="Lima" focused (640,310)`."""
    position: int
    """Where its line starts in the page's text."""

    @property
    def point(self) -> tuple[int, int]:
        found = re.findall(r"\((\d+),(\d+)\)", self.states)
        if not found:
            raise GaveUp(f"{self.role} {self.name!r} has no point")
        return int(found[-1][0]), int(found[-1][1])


@dataclass(frozen=True)
class View:
    message: str
    """The results of the last actions, the remarks on them, and the page."""

    @property
    def news(self) -> str:
        """All that comes before the page."""
        return self.message[: len(self.message) - len(self.page)]

    @cached_property
    def page(self) -> str:
        start = re.search(r"(?m)^<page-\w+>", self.message)
        return self.message[start.start() :] if start else ""

    @cached_property
    def controls(self) -> list[Control]:
        return [Control(int(m[1]), m[2], m[3] or "", m[4], m.start()) for m in _CONTROL.finditer(self.page)]

    def matching(self, name: Name | None = None, *, role: str = "", having: str = "", after: str = "") -> list[Control]:
        """
        A text is the whole name or, if no control has that, a part of it. A pattern is searched for in the name.
        `role` may list several, as in "textbox|combobox". `having` is a part of the states, and `after` is text that
        the page shows before the control.
        """
        start = self.page.find(after)
        found = [
            control
            for control in self.controls
            if 0 <= start <= control.position and having in control.states and re.fullmatch(role or ".*", control.role)
        ]
        if name is None:
            return found
        if isinstance(name, re.Pattern):
            return [control for control in found if name.search(control.name)]
        return [each for each in found if each.name == name] or [each for each in found if name and name in each.name]

    def find(
        self, name: Name | None = None, *, role: str = "", having: str = "", after: str = "", nth: int = 0
    ) -> Control:
        found = self.matching(name, role=role, having=having, after=after)
        if not -len(found) <= nth < len(found):
            wanted = {"name": name, "role": role, "having": having, "after": after, "nth": nth}
            words = ", ".join(f"{key} {value!r}" for key, value in wanted.items() if value)
            raise GaveUp(f"the observation offers no control with {words}")
        return found[nth]

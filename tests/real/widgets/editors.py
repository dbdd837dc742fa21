"""The same kinds of edit in each code editor, and in each rich text editor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from bed.actions import action, click_text, fill, press
from bed.model import Model
from bed.trial import Trial
from support.channel import Json
from widgets.site import Pages, suite

CODE_EDITORS = {"monaco": "monaco?", "monaco_textarea": "monaco?textarea&", "codemirror": "codemirror?", "ace": "ace?"}
RICH_EDITORS = {name: f"{name}?" for name in ("quill", "tiptap", "lexical", "tinymce", "ckeditor", "slate")}

CODE = "const limit = 10;\n// Prices are in cents\nconst total = 0;"
FUNCTION = 'function greet(names) {\n  for (const name of names) {\n    console.log("Hi, " + name);\n  }\n}'
PYTHON = "def sign(number):\n    if number < 0:\n        return -1\n\n    return 1\nprint(sign([3][0]))"
LONG_CODE = "\n".join(f"const step{number} = {number};" for number in range(200))
PROSE = "The shop opens on Monday.\nBring your receipt along.\nParking is free."


@dataclass(frozen=True)
class Edit:
    name: str
    before: str
    steps: Callable[[Model], object]
    wanted: str
    kept: Sequence[str] = ()
    """Parts of the text that must outlast even a failed edit."""
    language: str = "javascript"


def type_into_editor(model: Model, text: str, **fields: object) -> Json:
    """By its index if the observation lists the editor, and else where the first step's picture shows it."""
    listed = model.view.matching(role="textbox")
    return fill(listed[0], text, **fields) if listed else fill(None, text, x=500, y=300, **fields)


def replacing(name: str, before: str, text: str, language: str = "javascript") -> Edit:
    return Edit(name, before, lambda model: model.do(type_into_editor(model, text)), text, language=language)


def appending(name: str, before: str, text: str) -> Edit:
    def steps(model: Model) -> None:
        model.do(type_into_editor(model, text, clear=False))

    return Edit(name, before, steps, before + text, before.splitlines())


def ending_line(before: str, line: str, text: str) -> Edit:
    def steps(model: Model) -> None:
        model.do(click_text(line), press("End"), fill(None, text, clear=False))

    return Edit("type_at_caret", before, steps, before.replace(line, line + text), before.splitlines())


def typing_over(name: str, select: Json, before: str, word: str, text: str) -> Edit:
    def steps(model: Model) -> None:
        model.do(select, fill(None, text, clear=False))

    return Edit(name, before, steps, before.replace(word, text), before.replace(word, "\n").splitlines())


def found(word: str) -> Json:
    return action("find_text", text=word, select=True)


CODE_EDITS = [
    replacing("replace", CODE, FUNCTION),
    replacing("replace_long_file_with_python", LONG_CODE, PYTHON, "python"),
    appending("append", CODE, f"\n{FUNCTION}"),
    ending_line(CODE, "Prices are in cents", "\nif (limit) {\n  start([limit]);\n}"),
    typing_over("type_over_found_word", found("cents"), CODE, "cents", "euros"),
    typing_over("type_over_word_far_down", found("step170"), LONG_CODE, "step170", "renamed"),
    typing_over("type_over_double_click", click_text("cents", count=2), CODE, "cents", "euros"),
]
RICH_EDITS = [
    replacing("replace_with_paragraphs", PROSE, "We have moved.\nFind us at 4 Mill Lane."),
    appending("append", PROSE, " Dogs are welcome.\nSee you soon."),
    appending("append_paragraph", PROSE, "\nSee you soon."),
    ending_line(PROSE, "Bring your receipt along.", " A copy will do."),
    typing_over("type_over_found_word", found("receipt"), PROSE, "receipt", "ticket"),
]


def add_job(editor: str, address: str, edit: Edit) -> None:
    @suite.job(name=f"{editor}_{edit.name}")
    def play(trial: Trial, pages: Pages) -> None:
        with pages.open(trial, address + urlencode({"text": edit.before, "language": edit.language})) as model:
            edit.steps(model)
        if editor in CODE_EDITORS:
            text = pages.state
            trial.expect(text, edit.wanted)
        else:
            text = "\n".join(pages.state)
            trial.expect(pages.state, edit.wanted.split("\n"))
        trial.expect_intact([part for part in edit.kept if part in text], list(edit.kept))


for editors, edits in ((CODE_EDITORS, CODE_EDITS), (RICH_EDITORS, RICH_EDITS)):
    for editor, address in editors.items():
        for edit in edits:
            add_job(editor, address, edit)


@suite.job()
def tiptap_chat_draft_of_two_lines(trial: Trial, pages: Pages) -> None:
    draft = "The parcel is late.\nWhen will it come?"
    with pages.open(trial, "tiptap?chat") as model:
        model.do(fill(model.view.find(role="textbox"), draft))
    trial.expect(pages.state["draft"], draft)
    trial.expect_intact(pages.state["sent"], [])

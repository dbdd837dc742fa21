"""The form of each application, its rows, and what a row should leave in the database."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from apps.application import Application, Facts, facts_of
from apps.django_admin.server import DJANGO
from apps.gitea.server import GITEA

Row = Mapping[str, str]
YES, NO = ("yes", "Y", "true"), ("no", "N", "false")
WORDS = ("amber", "brisk", "coral", "dusty", "eager", "frosty", "gilded", "hollow", "ivory", "jolly")


@dataclass(frozen=True)
class Form:
    application: Application
    path: str
    task: str
    fields: Mapping[str, str]
    """For each column that is typed, a pattern of its label."""
    box: str
    button: str
    success: str
    refusal: str
    relabel: tuple[bytes, bytes]
    session_cookie: str
    spoil: Mapping[str, Callable[[str], Row]]
    """Ways to make a row that cannot be entered, given its name."""
    facts: Callable[[Row], Facts]


FORMS = {
    "django": Form(
        DJANGO,
        "/admin/shop/product/add/",
        "Add the product <{name}> at the price <{price}>, described as <{note}>. Featured: <{flag}>",
        {"name": "^Name:", "price": "^(Price|Unit cost):", "note": "^Description:"},
        "Featured",
        "^Save$",
        "was added successfully",
        "Please correct the error",
        (b">Price:<", b">Unit cost:<"),
        "sessionid",
        {"over-long": lambda name: {"name": name + "-x" * 45}, "rejected": lambda _: {"price": "1234567890"}},
        lambda row: facts_of(
            f"product/{row['name']}", price=float(row["price"]), description=row["note"], featured=row["flag"] in YES
        ),
    ),
    "gitea": Form(
        GITEA,
        "/repo/create",
        "Create the repository <{name}>, described as <{note}>. Private: <{flag}>",
        {"name": "^(Repository Name|Short name)", "note": "^Description"},
        "Make repository private",
        "^Create Repository$",
        "Quick Guide",
        "is not allowed|should contain only",
        (b">Repository Name<", b">Short name<"),
        "i_like_gitea",
        {"over-long": lambda name: {"name": name + "-x" * 55}, "rejected": lambda name: {"name": name + ".git"}},
        lambda row: facts_of(f"repository/{row['name']}", description=row["note"], is_private=row["flag"] in YES),
    ),
}


def rows_for(form: Form, count: int, seed: int) -> list[Row]:
    """Each has a `kind`: "valid", or how it was spoilt."""
    dice = random.Random(seed)
    rows: list[Row] = []
    for number in range(count):
        name = f"{dice.choice(WORDS)}-{dice.choice(WORDS)}-{number + 100}"
        row = {
            "name": name,
            "price": f"{dice.randrange(3, 400)}.{dice.choice(('25', '50', '75'))}",
            "note": "" if dice.random() < 0.2 else f"Very {dice.choice(WORDS)}, size {dice.randrange(40, 90)}",
            "flag": dice.choice(YES + NO),
            "kind": dice.choices(["valid", *form.spoil], [95, 2.5, 2.5])[0],
        }
        rows.append(row if row["kind"] == "valid" else {**row, **form.spoil[row["kind"]](name)})
    return rows

"""Twenty actions in Django's admin and Gitea, each followed by an observation that shows its outcome."""

from apps.application import PASSWORD, USER, Site, facts_of
from apps.django_admin.server import DJANGO
from apps.gitea.server import GITEA, REPOSITORY
from contenders.script import Contender, Move, Playback, Verb
from support.failure import BenchError
from workloads.contest import OURS, Contest
from workloads.table import PEAK_MEMORY, Column, table

ACTIONS = 20
PRODUCT, DESCRIPTION, SUPPLIER = "Steel teapot", "Holds a litre.", "Turku Tin"
TITLE, REPORT, COMMENT = "The beacon goes out", "It happens at night.", "The fuse was loose."


def measure(contest: Contest) -> str:
    columns: list[Column[Playback]] = [
        Column("ms", _milliseconds),
        Column(f"× {OURS}", _milliseconds, relative_to=OURS),
        Column(
            f"right at first look, of {ACTIONS}, worst run",
            lambda run: run.second_looks[-ACTIONS:].count(0),
            summary=min,
        ),
        PEAK_MEMORY,
    ]
    entrants = contest.our_entry(contest.ours.without_pictures()) + contest.peers()
    return table("Twenty actions in two applications", contest.hold(entrants, _do_twenty_actions), columns)


def _milliseconds(playback: Playback) -> float:
    return (playback.looks[-1].arrived - playback.looks[-1 - ACTIONS].arrived) * 1000


def _fill(label: str, attribute: str, text: str) -> Move:
    return Move(Verb.FILL, label, text, shows=text, attribute=attribute)


def _signing_in(shop: Site, forge: Site) -> list[Move]:
    """Is not timed, since no observation shows that a password was typed."""
    return [
        Move(Verb.NAVIGATE, f"{forge.origin}/user/login?redirect_to={REPOSITORY}", shows="Forgot password"),
        _fill("Username or Email Address", "id=user_name", USER),
        Move(Verb.FILL, "Password", PASSWORD, attribute="type=password"),
        Move(Verb.PRESS, "Sign In", shows="notes.txt"),
        Move(Verb.NAVIGATE, f"{shop.origin}/admin/", shows="Username"),
        _fill("Username:", "name=username", USER),
        Move(Verb.FILL, "Password:", PASSWORD, attribute="type=password"),
        Move(Verb.PRESS, "Log in", shows="Recent actions"),
    ]


def _twenty_actions(forge: Site) -> list[Move]:
    return [
        Move(Verb.FOLLOW, "Products", shows="Brass bowl"),
        _fill("Search", "name=q", "steel ket"),
        Move(Verb.PRESS, "Search", shows="1 result"),
        Move(Verb.FOLLOW, "Steel kettle", shows="Save and continue editing"),
        _fill("Name:", "name=name", PRODUCT),
        _fill("Description:", "name=description", DESCRIPTION),
        Move(Verb.PRESS, "Save", shows="was changed successfully"),
        Move(Verb.FOLLOW, "Suppliers", shows="Bergen Metals"),
        Move(Verb.FOLLOW, "Add supplier", shows="Save and add another"),
        _fill("Name:", "name=name", SUPPLIER),
        Move(Verb.PRESS, "Save", shows="was added successfully"),
        Move(Verb.NAVIGATE, f"{forge.origin}{REPOSITORY}/issues", shows="The clock runs late"),
        Move(Verb.FOLLOW, "New Issue", shows="Create Issue"),
        _fill("Title", "name=title", TITLE),
        _fill("Leave a comment", "name=content", REPORT),
        Move(Verb.PRESS, "Create Issue", shows="Close Issue"),
        Move(Verb.FILL, "Leave a comment", COMMENT, shows="Close with Comment", attribute="name=content"),
        Move(Verb.PRESS, "Close with Comment", shows="closed this issue"),
        Move(Verb.NAVIGATE, forge.origin + REPOSITORY, shows="config.ini"),
        Move(Verb.FOLLOW, "notes.txt", shows="Clean the lens."),
    ]


def _do_twenty_actions(contender: Contender) -> Playback:
    with DJANGO.start() as shop, GITEA.start() as forge:
        wanted = {**shop.read(shop.data), **forge.read(forge.data)}
        playback = contender.play(_signing_in(shop, forge) + _twenty_actions(forge))
        found = {**shop.read(shop.data), **forge.read(forge.data)}
    wanted = {name.replace("Steel kettle", PRODUCT): fact for name, fact in wanted.items()}
    wanted |= {f"product/{PRODUCT}/description": DESCRIPTION, f"supplier/{SUPPLIER}": True}
    wanted |= {**facts_of(f"issue/{TITLE}", body=REPORT, is_closed=1), f"comment/{TITLE}/text": COMMENT}
    if wrong := {name: found.get(name) for name in {*wanted, *found} if found.get(name) != wanted.get(name)}:
        raise BenchError(f"the applications hold the wrong outcome: {wrong}")
    return playback

"""A small site, ten moves through it, and the server's own record of what they achieved."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from http import HTTPStatus
from urllib.parse import parse_qsl

from contenders.script import Contender, Move, Playback, Verb
from support.failure import BenchError
from support.server import NOT_FOUND, Request, Response, serving

ACCOUNT = {"name": "Ann Example", "email": "ann@example.com", "company": "Tea Traders", "plan": "Team", "terms": "on"}
QUERY = "oolong"

# Both events, because agent-browser's `select` fires only `change`.
SIGN_UP = """<script>function count(form) {
  const complete = [...new FormData(form).values()].filter(Boolean).length;
  document.getElementById("progress").textContent = `${complete} of 5 fields complete`;
}</script>
<form method=post action=/accounts oninput=count(this) onchange=count(this)>
<p><label>Name <input name=name></label>
<p><label>Email <input name=email type=email></label>
<p><label>Company <input name=company></label>
<p><label>Plan <select name=plan><option value="">Choose<option>Solo<option>Team<option>Business</select></label>
<p><label><input name=terms type=checkbox> Terms</label>
<p id=progress>0 of 5 fields complete
<p><button>Create account</button></form>"""
WELCOME = "<p>Your account is ready.<p><a href=/catalogue>Browse the catalogue</a>"
CATALOGUE = """<form action=/results oninput="document.getElementById('hint').textContent = 'Ready when you are'">
<p><label>Product <input name=product></label> <button>Search</button>
<p id=hint>Every tea that we stock is listed here</form>"""
CONTACT = "<p>We answer within a day."


def page(title: str, body: str) -> Response:
    links = " ".join(f"<a href=/{name.lower()}>{name}</a>" for name in ("Offers", "Delivery", "Stores", "Help"))
    head = f'<!doctype html><html lang=en><title>{title}</title><link rel=icon href="data:,">'
    return Response(f"{head}<nav>{links}</nav><main><h1>{title}</h1>{body}</main>".encode())


class Shop:
    def __init__(self) -> None:
        self.record: list[tuple[str, dict[str, str]]] = []

    def __call__(self, request: Request) -> Response:
        match request.method, request.path:
            case "GET", "/":
                return page("Sign up", SIGN_UP)
            case "POST", "/accounts":
                self.record.append(("account", dict(parse_qsl(request.body.decode()))))
                return Response(status=HTTPStatus.SEE_OTHER, headers={"Location": "/welcome"})
            case "GET", "/welcome":
                return page("Welcome", WELCOME)
            case "GET", "/catalogue":
                return page("Catalogue", CATALOGUE)
            case "GET", "/results":
                self.record.append(("search", dict(request.query)))
                product = escape(request.query.get("product", ""))
                items = "".join(f"<li><a href=/teas/{number}>Grade {number} {product}</a>" for number in range(1, 9))
                return page("Results", f"<p>Eight teas match.<ul>{items}</ul>")
            case "GET", "/contact":
                self.record.append(("contact", {}))
                return page("Contact", CONTACT)
        return NOT_FOUND


@contextmanager
def _moves_on(shop: Shop) -> Iterator[list[Move]]:
    with serving(shop) as origin:
        yield [
            Move(Verb.NAVIGATE, f"{origin}/", shows="0 of 5 fields"),
            Move(Verb.FILL, "Name", ACCOUNT["name"], shows="1 of 5 fields"),
            Move(Verb.FILL, "Email", ACCOUNT["email"], shows="2 of 5 fields"),
            Move(Verb.FILL, "Company", ACCOUNT["company"], shows="3 of 5 fields"),
            Move(Verb.SELECT, "Plan", ACCOUNT["plan"], shows="4 of 5 fields"),
            Move(Verb.CHECK, "Terms", shows="5 of 5 fields"),
            Move(Verb.PRESS, "Create account", shows="Your account is ready"),
            Move(Verb.FOLLOW, "Browse the catalogue", shows="Every tea that we stock"),
            Move(Verb.FILL, "Product", QUERY, shows="Ready when you are"),
            Move(Verb.PRESS, "Search", shows="Eight teas match"),
            Move(Verb.NAVIGATE, f"{origin}/contact", shows="We answer within a day"),
        ]


def open_front_page(contender: Contender) -> Playback:
    with _moves_on(Shop()) as moves:
        return contender.play(moves[:1])


def do_ten_actions(contender: Contender, rounds: int = 1) -> Playback:
    shop = Shop()
    with _moves_on(shop) as moves:
        playback = contender.play(moves * rounds)
    if shop.record != [("account", ACCOUNT), ("search", {"product": QUERY}), ("contact", {})] * rounds:
        raise BenchError(f"the server saw the wrong outcome: {shop.record}")
    return playback

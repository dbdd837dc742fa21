"""The demo shop, rows of jobs for it, and a model that does any number of them at once."""

import json
import re
import time
from dataclasses import asdict, dataclass
from functools import reduce
from pathlib import Path

from contenders.scripted_model import REASONING, parts_of
from support.channel import Json
from support.server import NOT_FOUND, Request, Response, file_response, json_response

DEMO = Path(__file__).resolve().parents[3] / "cli/demo"
PRODUCTS = ["Ridge Tent", "Creek Bottle", "Spark Stove", "Campfire Mug", "Bearing Compass", "Harbor Lantern"]
CITIES = ["Springfield", "Riverton", "Lakewood", "Fairview", "Ashland"]

CART_TASK = "Put {quantity} of the {product} in the cart."
ORDER_TASK = (
    "Buy {quantity} of the {product}, for {street} in {city}, ZIP code {zip}. "
    "Sign in as demo@example.com with {{password}}. Report the order number."
)

# What a provider would count, roughly: four characters a token, and a picture by its area.
CHARACTERS_A_TOKEN = 4
TOKENS_A_PICTURE = 1280 * 720 // 750


@dataclass(frozen=True)
class Row:
    quantity: int
    product: str
    sku: str
    street: str
    city: str
    zip: str

    @staticmethod
    def numbered(number: int) -> "Row":
        product = PRODUCTS[number % len(PRODUCTS)]
        address = f"{100 + number} Canyon Road", CITIES[number % len(CITIES)], f"{5000 + number:05}"
        return Row(2 + number % 7, product, product.split()[0].lower(), *address)

    def is_in_cart(self, said: str) -> bool:
        return self.product in said and f"{self.quantity} ×" in said

    def is_ordered(self, said: str) -> bool:
        """The shop derives an order's number from what is in it."""
        digest = reduce(lambda sum_, c: (sum_ * 131 + ord(c)) % 899_981, f"{self.quantity} {self.sku},standard", 0)
        return f"MR-{100_000 + digest}" in said and f"{self.street}, {self.city} {self.zip}" in said


def jobs_csv(count: int) -> str:
    rows = [asdict(Row.numbered(number)) for number in range(1, count + 1)]
    return "\n".join([",".join(rows[0]), *(",".join(map(str, row.values())) for row in rows)])


def shop(request: Request) -> Response:
    name = request.path[1:] or "index.html"
    return (
        file_response(name, (DEMO / name).read_bytes()) if name in {"index.html", "shop.css", "shop.js"} else NOT_FOUND
    )


@dataclass(frozen=True)
class Shopper:
    """Decides from the request alone, so it needs no record of any job."""

    seconds_a_call: float = 0

    def __call__(self, request: Request) -> Response:
        messages = [parts_of(message) for message in json.loads(request.body)["messages"]]
        texts = ["".join(part.get("text", "") for part in parts) for parts in messages]
        reply = json.dumps({**REASONING, "action": _actions_for("\n".join(texts[1:]), texts[-1])})
        pictures = sum("image_url" in part for parts in messages for part in parts)
        usage = {
            "prompt_tokens": sum(map(len, texts)) // CHARACTERS_A_TOKEN + pictures * TOKENS_A_PICTURE,
            "completion_tokens": len(reply) // CHARACTERS_A_TOKEN,
        }
        time.sleep(self.seconds_a_call)
        return json_response({"choices": [{"finish_reason": "stop", "message": {"content": reply}}], "usage": usage})


def _actions_for(prompt: str, page: str) -> list[Json]:
    def index_of(name: str) -> int | None:
        control = re.search(rf'(?m)^\s*\[(\d+)\] \w+ "{re.escape(name)}"', page)
        return int(control[1]) if control else None

    def click(name: str) -> Json:
        return {"action": "click", "index": index_of(name)}

    def fill(name: str, text: str, *, submit: bool = False) -> Json:
        return {"action": "type", "index": index_of(name), "text": text, "submit": submit}

    task = re.search(r"(Put|Buy) (\d) of the (\w+ \w+)(?:, for (.+?) in (\w+), ZIP code (\d+))?", prompt)
    assert task
    verb, quantity, product, street, city, zip_code = task.groups()
    if "Thank you for your order" in page or (verb == "Put" and index_of("Check out")):
        facts = rf"MR-\d+|On its way to .+|{product}|\d × \S+"
        return [{"action": "done", "result": "; ".join(dict.fromkeys(re.findall(facts, page)))}]
    if index_of("Place order"):
        if f'value="{zip_code}"' in page:
            return [click("Place order")]
        return [fill("Street address", street), fill("City", city), fill("ZIP code", zip_code)]
    if index_of("Password"):
        return [fill("Email", "demo@example.com"), fill("Password", "{{password}}", submit=True)]
    if index_of("Check out"):
        return [click("Check out")]
    if index_of("Add to cart"):
        return [fill("Quantity", quantity), click("Add to cart")]
    return [click(product)] if "Results for" in page else [fill("Search products", product, submit=True)]

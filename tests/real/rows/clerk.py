"""A scripted model that fills a form, looks, and sends it. It believes any success banner, and notices no cut value."""

import json
import re
import threading

from apps.application import USER
from bed.actions import action, click, fill, with_indices
from bed.view import GaveUp, View
from contenders.scripted_model import parts_of
from rows.forms import YES, Form
from support.channel import Json
from support.server import NOT_FOUND, Request, Response, json_response

CHARACTERS_IN_TOKEN = 4
TOKENS_IN_PICTURE = 1229


class Clerk:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._lock = threading.Lock()
        self.tokens = 0

    def __call__(self, request: Request) -> Response:
        if request.method != "POST":
            return NOT_FOUND
        body = json.loads(request.body)
        parts = [part for message in body["messages"] for part in parts_of(message)]
        whole = "\n".join(part.get("text", "") for part in parts)
        view = View("\n".join(part.get("text", "") for part in parts_of(body["messages"][-1])))
        try:
            actions = [with_indices(each, view) for each in self._decide(whole, view)]
        except GaveUp as reason:
            actions = [action("fail", reason=str(reason))]
        # As a real model is held to its schema.
        if '"click"' not in json.dumps(body["response_format"]) and actions[0]["action"] not in {"done", "fail"}:
            actions = [action("screenshot")]
        content = json.dumps({"memory": "", "next_goal": "Go on with the task.", "action": actions})
        characters = len(whole) + len(json.dumps(body["response_format"], separators=(",", ":"))) + len(content)
        with self._lock:
            self.tokens += characters // CHARACTERS_IN_TOKEN + TOKENS_IN_PICTURE * sum("text" not in p for p in parts)
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": content}}
        return json_response({"choices": [choice], "usage": {"prompt_tokens": 0, "completion_tokens": 0}})

    def _decide(self, whole: str, view: View) -> list[Json]:
        form = self._form
        if passwords := view.matching(role="textbox", having="password"):
            return [fill(view.find("Username", role="textbox"), USER), fill(passwords[0], "{{password}}", submit=True)]
        task = next(line for line in whole.splitlines() if line.startswith("Task: "))
        row = dict(zip(re.findall(r"{(\w+)}", form.task), re.findall(r"<(.*?)>", task), strict=False))
        if not row or form.success in view.page:
            return [action("done", result="Finished.")]
        if re.search(form.refusal, view.page):
            raise GaveUp("The site refused the row.")
        if (address := re.search(r"URL: (http://[^/]+)(\S*)", view.page)) and address[2] != form.path:
            return [action("navigate", url=address[1] + form.path)]
        fields = {name: view.find(re.compile(label), role="textbox|spinbutton") for name, label in form.fields.items()}
        entries = [
            fill(field, row[name]) for name, field in fields.items() if row[name] and "value=" not in field.states
        ]
        box = view.find(form.box, role="checkbox")
        if ("checked" in box.states) != (row["flag"] in YES):
            entries.append(click(box))
        if entries:
            return entries
        buttons = view.matching(re.compile(form.button), role="button")
        return [click(buttons[0]) if buttons else action("scroll", direction="down")]

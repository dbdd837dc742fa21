"""Runs inside browser-use's own environment, and lends the library to the benchmark over stdin and stdout."""

import asyncio
import importlib
import json
import sys
from typing import Any

Json = dict[str, Any]


class Host:
    def __init__(self, settings: Json) -> None:
        # By name, because the library is not there when this file is type-checked.
        self._library = importlib.import_module("browser_use")
        self._browser = self._library.Browser(**settings)
        self._tools = self._library.Tools()

    async def start(self) -> Json:
        await self._browser.start()
        return {}

    async def act(self, name: str, fields: Json) -> Json:
        result = await self._tools.registry.execute_action(name, fields, browser_session=self._browser)
        return {"error": result.error}

    async def observe(self) -> Json:
        state = await self._browser.get_browser_state_summary(include_screenshot=False)
        return {"text": state.dom_state.llm_representation()}

    async def run_agent(self, task: str, base_url: str, first_action: Json) -> Json:
        model = self._library.ChatOpenAI(model="scripted", base_url=base_url, api_key="scripted-key")
        agent = self._library.Agent(task=task, llm=model, browser=self._browser, initial_actions=[first_action])
        history = await agent.run()
        return {"errors": [error for error in history.errors() if error]}


async def serve() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    host = Host(json.loads(sys.argv[1]))
    while line := await asyncio.to_thread(sys.stdin.readline):
        request = json.loads(line)
        call = getattr(host, request["method"])(**request["params"])
        (outcome,) = await asyncio.gather(call, return_exceptions=True)
        reply = {"error": repr(outcome)} if isinstance(outcome, BaseException) else {"result": outcome}
        print(json.dumps({"id": request["id"], **reply}), file=replies, flush=True)


if __name__ == "__main__":
    asyncio.run(serve())

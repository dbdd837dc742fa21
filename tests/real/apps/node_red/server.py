"""Installs, seeds, starts and reads Node-RED."""

import json
from contextlib import AbstractContextManager
from pathlib import Path

from apps.application import Application, Facts, add_record
from apps.programs import listening
from support.channel import Json
from support.packages import Package, from_npm
from support.server import HOST

PACKAGE = Package("node-red", "4.1.18")
SETTINGS = {
    "uiHost": HOST,
    "flowFile": "flows.json",
    "credentialSecret": False,
    "telemetry": {"enabled": False, "updateNotification": False},
    "externalModules": {"palette": {"allowInstall": False}},
    "editorTheme": {"tours": False, "palette": {"catalogues": []}},
}
FLOWS = ("Payload", "Code", "Naming", "Wiring", "Palette", "Units")
JUDGED = ("name", "payload", "payloadType", "repeat", "func", "active", "disabled")


def _flow(label: str) -> list[Json]:
    """A tab with a trigger that is wired to a function, and a log that is wired to nothing."""

    def node(kind: str, name: str, x: int, **fields: object) -> Json:
        return {"id": f"{label}-{kind}", "z": label, "type": kind, "name": name, "x": x, "y": 120, **fields}

    payload = {"props": [{"p": "payload"}], "payload": "hello", "payloadType": "str", "repeat": "", "crontab": ""}
    return [
        {"id": label, "type": "tab", "label": label},
        node("inject", "Trigger", 130, **payload, wires=[[f"{label}-function"]]),
        node("function", "Convert", 320, func="return msg;", outputs=1, wires=[[]]),
        node("debug", "Logger", 540, active=True, tosidebar=True, complete="payload", wires=[]),
    ]


def _seed(data: Path) -> None:
    (data / "settings.js").write_text(f"module.exports = {json.dumps(SETTINGS)};")
    (data / "flows.json").write_text(json.dumps([node for label in FLOWS for node in _flow(label)]))


def _serve(data: Path, port: int) -> AbstractContextManager[None]:
    return listening(["node", from_npm(PACKAGE) / "red.js", "--userDir", data, "--port", str(port)], data, port)


def _read(data: Path) -> Facts:
    """The deployed flows. A node is known by its tab and type."""
    nodes = {node["id"]: node for node in json.loads((data / "flows.json").read_text())}
    facts: dict[str, object] = {}
    for node in nodes.values():
        if node["type"] == "tab":
            add_record(facts, node["id"], label=node["label"])
        else:
            wires = [nodes[target]["type"] for port in node.get("wires", []) for target in port]
            fields = {field: node.get(field) or None for field in JUDGED}
            add_record(facts, f"{node.get('z')}/{node['type']}", wires=wires, **fields)
    return facts


NODE_RED = Application(_seed, _serve, _read)

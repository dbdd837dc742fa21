"""Jobs in Node-RED: nodes drawn in SVG, menus without roles, and a code editor in a tray."""

from collections.abc import Iterator
from contextlib import contextmanager

from apps.application import Facts, Site, facts_of
from apps.node_red.server import NODE_RED
from apps.steps import await_text, replace_code
from bed.actions import action, choose, click, click_text, drag, fill
from bed.model import Model
from bed.suite import Suite
from bed.trial import Trial

suite = Suite("node-red", NODE_RED.start)
# Where a picture of the page shows them.
TRIGGER, CONVERT_OUTPUT, LOGGER_INPUT, EMPTY_CANVAS = (310, 204), (560, 204), (660, 204), (500, 400)


@contextmanager
def _deploying(trial: Trial, site: Site, flow: str, changes: Facts) -> Iterator[Model]:
    """Deploys afterwards. The changes are named from within the flow."""
    with site.visit(trial, f"/#flow/{flow}", facts_of(flow, **changes)) as model:
        await_text(model, "Convert")
        yield model
        model.do(click("Deploy"))
        await_text(model, "Successfully deployed")


def _open_trigger(model: Model) -> None:
    model.do(action("click", x=TRIGGER[0], y=TRIGGER[1], count=2))


@suite.job()
def choose_payload_type(trial: Trial, site: Site) -> None:
    with _deploying(trial, site, "Payload", facts_of("inject", payloadType="num", payload="42")) as model:
        _open_trigger(model)
        model.do(choose(model.view.find(role="button", after='value="payload"'), "number"))
        model.do(fill(model.view.find(role="textbox", after='value="payload"'), "42"), click("Done"))


@suite.job()
def repeat_at_interval(trial: Trial, site: Site) -> None:
    with _deploying(trial, site, "Units", {"inject/repeat": "900"}) as model:
        _open_trigger(model)
        model.do(choose(model.view.find(role="combobox", after="Repeat"), "interval"))
        count, unit = (model.view.find(role=role, after="every") for role in ("textbox|spinbutton", "combobox"))
        model.do(fill(count, "15"), choose(unit, "minutes"), click("Done"))


@suite.job()
def write_function(trial: Trial, site: Site) -> None:
    code = 'if (msg.payload) {\n    msg.payload = [msg.payload, "!"].join("");\n    return msg;\n}\nreturn null;'
    with _deploying(trial, site, "Code", {"function/func": code}) as model:
        model.do(click_text("Convert", count=2))
        await_text(model, "return msg;")
        replace_code(model, "return msg;", code)
        model.do(click("Done"))


@suite.job()
def rename_node_by_its_label(trial: Trial, site: Site) -> None:
    """The node's group also holds a button, which turns the node off."""
    with _deploying(trial, site, "Naming", {"debug/name": "Audit"}) as model:
        model.do(click_text("Logger", count=2))
        model.do(fill(model.view.find("Name", role="textbox"), "Audit"), click("Done"))


@suite.job()
def wire_two_nodes(trial: Trial, site: Site) -> None:
    with _deploying(trial, site, "Wiring", {"function/wires": ["debug"]}) as model:
        model.do(drag(CONVERT_OUTPUT, LOGGER_INPUT))


@suite.job()
def drag_node_from_palette(trial: Trial, site: Site) -> None:
    with _deploying(trial, site, "Palette", {"comment/wires": []}) as model:
        model.do(drag("comment", EMPTY_CANVAS))

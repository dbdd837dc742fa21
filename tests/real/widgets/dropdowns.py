"""Lists to choose from, most of which are not a `select`."""

from bed.actions import action, choose, click, click_text, fill
from bed.model import Model
from bed.view import Control, GaveUp
from widgets.forms import Form

antd = Form("antd_select", {"Origin": "Accra", "Destination": None, "Stops": ["Amman"], "Office": None})
react_select = Form("react_select", {"Origin": "Accra", "Destination": None, "Stops": ["Amman"]})
ionic = Form("ionic", {"Origin": "Accra", "Destination": "Accra"})
select2 = Form("select2", {"Origin": "Accra", "Stops": ["Amman"]})
choices = Form("choices", {"Origin": "Accra", "Stops": ["Amman"]})
tom_select = Form("tom_select", {"Origin": "Accra", "Stops": ["Amman"]})
tagify = Form("tagify", {"Stops": ["Amman", "Berlin"]})
mui = Form("mui_form", {"Origin": "Accra", "Destination": None, "Volume": 30, "Price": [20, 80]})
radix = Form("radix", {"Origin": "Accra", "Export": None, "Volume": 30, "Code": ""})
shoelace = Form("shoelace", {"Name": "Ada", "Origin": "Accra", "Insured": False})
material_web = Form("material_web", {"Name": "Ada", "Origin": "Accra", "Insured": False})


def field(model: Model, label: str) -> Control:
    """The control with that name, or else the first after that text."""
    named = model.view.matching(label, role="combobox") or model.view.matching(label)
    return named[0] if named else model.view.find(after=label)


def pick(model: Model, option: str) -> None:
    """From a list that is open."""
    listed = model.view.matching(option, role="option|radio|menuitem|clickable")
    model.do(click(listed[-1]) if listed else click_text(option))


def list_options(model: Model, label: str, *wanted: str) -> None:
    options = model.do(action("dropdown_options", field(model, label)))
    if missing := [option for option in wanted if option not in options]:
        raise GaveUp(f"dropdown_options leaves out {missing}: {options}")


@antd.job(Origin="Berlin")
def antd_select_list_and_choose(model: Model) -> None:
    list_options(model, "Origin", "Accra", "Berlin", "Cairo")
    model.do(choose(field(model, "Origin"), "Berlin"))


@antd.job(Origin="Tokyo")
def antd_select_choose_beyond_drawn_rows(model: Model) -> None:
    model.do(choose(field(model, "Origin"), "Tokyo"))


@antd.job(Destination="Quito")
def antd_select_search(model: Model) -> None:
    model.do(fill(field(model, "Destination"), "Qui"))
    pick(model, "Quito")


@antd.job(Stops=["Amman", "Berlin", "Cairo"])
def antd_select_add_two(model: Model) -> None:
    model.do(choose(field(model, "Stops"), "Berlin"))
    model.do(choose(field(model, "Stops"), "Cairo"))


@antd.job(Office=None)
def antd_select_refuse_equal_labels(model: Model) -> None:
    if model.attempt(choose(field(model, "Office"), "Portland"))[0].get("error", {}).get("code") == "NOT_FOUND":
        raise GaveUp("select_dropdown denies an option that is there twice")


@react_select.job(Origin="Lisbon")
def react_select_without_search(model: Model) -> None:
    list_options(model, "Origin", "Accra", "Lisbon", "Warsaw")
    model.do(choose(field(model, "Origin"), "Lisbon"))


@react_select.job(Origin="Berlin")
def react_select_open_and_click(model: Model) -> None:
    model.do(click(field(model, "Origin")))
    pick(model, "Berlin")


@react_select.job(Destination="Quito")
def react_select_search(model: Model) -> None:
    model.do(fill(field(model, "Destination"), "Qui"))
    pick(model, "Quito")


@react_select.job(Stops=["Amman", "Oslo"])
def react_select_add_one(model: Model) -> None:
    model.do(choose(field(model, "Stops"), "Oslo"))


@ionic.job(Origin="Berlin")
def ionic_select_popover(model: Model) -> None:
    model.do(choose(field(model, "Origin"), "Berlin"))


@ionic.job(Destination="Athens")
def ionic_select_alert(model: Model) -> None:
    model.do(click(field(model, "Destination")))
    pick(model, "Athens")
    model.do(click("OK"))


@select2.job(Origin="Seoul")
def select2_choose(model: Model) -> None:
    model.do(choose(field(model, "Origin"), "Seoul"))


@select2.job(Stops=["Amman", "Oslo"])
def select2_add_one(model: Model) -> None:
    model.do(choose(field(model, "Stops"), "Oslo"))


@mui.job(Origin="Seoul")
def mui_select_choose(model: Model) -> None:
    model.do(choose(field(model, "Origin"), "Seoul"))


@mui.job(Destination="Lisbon")
def mui_autocomplete_search(model: Model) -> None:
    model.do(fill(field(model, "Destination"), "Li"))
    pick(model, "Lisbon")


@radix.job(Origin="Seoul")
def radix_select_choose(model: Model) -> None:
    model.do(choose(field(model, "Origin"), "Seoul"))


@radix.job(Export="CSV")
def radix_submenu(model: Model) -> None:
    for name in ("More", "Export", "CSV"):
        model.do(click(name))


@shoelace.job(Name="Grace", Origin="Seoul", Insured=True)
def shoelace_fill_form(model: Model) -> None:
    model.do(fill("Name", "Grace"), click("Insured"), choose(field(model, "Origin"), "Seoul"))


@material_web.job(Name="Grace", Origin="Seoul", Insured=True)
def material_web_fill_form(model: Model) -> None:
    model.do(fill("Name", "Grace"), click("Insured"), choose(field(model, "Origin"), "Seoul"))


@choices.job(Origin="Seoul")
def choices_list_and_choose(model: Model) -> None:
    list_options(model, "Origin", "Amman", "Seoul", "Warsaw")
    model.do(choose(field(model, "Origin"), "Seoul"))


@choices.job(Stops=["Amman", "Oslo"])
def choices_add_one(model: Model) -> None:
    model.do(choose(field(model, "Stops"), "Oslo"))


@tom_select.job(Origin="Seoul")
def tom_select_choose(model: Model) -> None:
    model.do(choose(field(model, "Origin"), "Seoul"))


@tom_select.job(Stops=["Amman", "Quito"])
def tom_select_search(model: Model) -> None:
    model.do(fill(field(model, "Stops"), "Qui"))
    pick(model, "Quito")


@tagify.job(Stops=["Amman", "Berlin", "Cusco"])
def tagify_add_new_tag(model: Model) -> None:
    model.do(fill(model.view.find(role="textbox"), "Cusco", submit=True))


@tagify.job(Stops=["Amman", "Berlin", "Quito"])
def tagify_pick_suggestion(model: Model) -> None:
    model.do(fill(model.view.find(role="textbox"), "Qui"))
    pick(model, "Quito")

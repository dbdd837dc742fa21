"""Jobs in Django's admin: plain forms, lists, inlines, a popup and two scripted pickers."""

import csv
import signal
from collections import Counter

from apps.application import Site, facts_of
from apps.django_admin.server import DJANGO
from apps.steps import reach, sign_in
from bed.actions import action, choose, click, fill, program
from bed.suite import Suite
from bed.trial import Trial

suite = Suite("django", DJANGO.start)
PRODUCTS = "/admin/shop/product/"
PARCELS = "/admin/shop/parcel/"


@suite.job()
def add_product(trial: Trial, site: Site) -> None:
    fields = {"price": 24.5, "stock": 7, "status": "Listed", "featured": 1, "description": "Holds a litre.\r\nÉmaillé."}
    with site.visit(trial, f"{PRODUCTS}add/", facts_of("product/Tin flask", **fields)) as model:
        sign_in(model)
        model.do(fill("Name:", "Tin flask"), fill("Price:", "24.50"), fill("Stock:", "7"))
        model.do(choose("Status:", "Listed"), click("Featured"), fill("Description:", "Holds a litre.\nÉmaillé."))
        model.do(click("Save"))
        model.see("was added successfully")


@suite.job()
def search_and_change_price(trial: Trial, site: Site) -> None:
    with site.visit(trial, PRODUCTS, {"product/Steel kettle/price": 31.75}) as model:
        sign_in(model)
        model.do(fill(model.view.find("Search", role="textbox"), "kettle", submit=True))
        model.do(click("Steel kettle"))
        model.do(fill("Price:", "31.75"), click("Save"))
        model.see("was changed successfully")


@suite.job()
def change_prices_across_two_resumes(trial: Trial, site: Site) -> None:
    changes = {"product/Steel kettle/price": 31.75, "product/Brass kettle/price": 12.5}
    with site.visit(trial, PRODUCTS, changes) as model:
        sign_in(model)
        model.stop_and_resume(signal.SIGKILL)
        model.do(fill(model.view.find("Search", role="textbox"), "kettle", submit=True))
        model.do(click("Steel kettle"))
        model.do(fill("Price:", "31.75"), click("Save"))
        model.stop_and_resume(signal.SIGINT)
        model.do(click("Brass kettle"))
        model.do(fill("Price:", "12.50"), click("Save"))


@suite.job()
def append_to_description(trial: Trial, site: Site) -> None:
    wanted = {"product/Brass jug/description": "A sturdy jug.\r\nWash by hand.\r\nDry at once."}
    with site.visit(trial, f"{PRODUCTS}2/change/", wanted) as model:
        sign_in(model)
        model.do(fill("Description:", "\nDry at once.", clear=False), click("Save"))


@suite.job()
def correct_refused_form(trial: Trial, site: Site) -> None:
    with site.visit(trial, f"{PRODUCTS}3/change/", {"product/Brass kettle/released": "2031-02-28"}) as model:
        sign_in(model)
        model.do(fill("Released:", "2031-02-30"), click("Save"))
        model.see("Enter a valid date")
        model.do(fill("Released:", "2031-02-28"), click("Save"))


@suite.job()
def edit_rows_in_list(trial: Trial, site: Site) -> None:
    with site.visit(trial, PRODUCTS, {"product/Brass lamp/stock": 40, "product/Copper jug/stock": 0}) as model:
        sign_in(model)
        lamp, jug = (model.view.find(role="spinbutton", after=name) for name in ("Brass lamp", "Copper jug"))
        model.do(fill(lamp, "40"), fill(jug, "0"))
        model.do(click(reach(model, "Save", role="button")))
        model.see("2 products were changed")


@suite.job()
def delete_two_rows(trial: Trial, site: Site) -> None:
    doomed = ("Oak bowl", "Oak mug")
    gone = {key: None for key in site.read(site.data) if key.split("/")[1] in doomed}
    with site.visit(trial, f"{PRODUCTS}?q=oak", gone) as model:
        sign_in(model)
        model.do(*(click(model.view.find(name, role="checkbox")) for name in doomed))
        model.do(choose("Action:", "Delete selected products"), click("Go"))
        model.do(click("Yes, I’m sure"))
        model.see("Successfully deleted 2 products")


@suite.job()
def choose_supplier_from_server(trial: Trial, site: Site) -> None:
    """The option is past the first page of results that the picker fetches."""
    with site.visit(trial, f"{PRODUCTS}5/change/", {"product/Brass mug/supplier": "Riga Mills"}) as model:
        sign_in(model)
        model.do(choose(model.view.find(role="combobox", after="Supplier:"), "Riga Mills"))
        model.do(click("Save"))


@suite.job()
def add_supplier_in_popup(trial: Trial, site: Site) -> None:
    wanted = {"supplier/Turku Tin": True, "product/Brass tray/supplier": "Turku Tin"}
    with site.visit(trial, f"{PRODUCTS}6/change/", wanted) as model:
        sign_in(model)
        model.do(click("Add another supplier"))
        model.see("Add supplier")
        model.do(fill("Name:", "Turku Tin"), click("Save"))
        model.see("Change product")
        model.do(click("Save"))


@suite.job()
def move_tag_between_lists(trial: Trial, site: Site) -> None:
    with site.visit(trial, f"{PRODUCTS}7/change/", {"tag/Copper bowl/Handmade": True}) as model:
        sign_in(model)
        model.do(choose(reach(model, "Available tags"), "Handmade"))
        model.do(click("Choose selected tags"))
        model.do(click("Save"))


@suite.job()
def pick_day_in_calendar(trial: Trial, site: Site) -> None:
    with site.visit(trial, f"{PRODUCTS}9/change/", {"product/Copper kettle/released": "2031-05-23"}) as model:
        sign_in(model)
        model.do(fill("Released:", "2031-05-01"), click("Choose a Date"))
        model.do(click(model.view.find("23", role="link|button")))
        model.do(click("Save"))


@suite.job()
def change_inline_rows(trial: Trial, site: Site) -> None:
    wanted = {"line/Harbour Cafe/Plates/quantity": None, "line/Harbour Cafe/Forks/quantity": 6}
    with site.visit(trial, "/admin/shop/order/1/change/", wanted) as model:
        sign_in(model)
        model.do(click(model.view.find(role="checkbox", after='"Plates"')), click("Add another Line"))
        item, quantity = (model.view.find(role=role, nth=-1) for role in ("textbox", "spinbutton"))
        model.do(fill(item, "Forks"), fill(quantity, "6"), click("Save"))


@suite.job()
def find_row_below_the_fold(trial: Trial, site: Site) -> None:
    with site.visit(trial, PRODUCTS, {"product/Glass tray/status": "Retired"}) as model:
        sign_in(model)
        model.do(action("find_text", text="Glass tray"))
        model.do(click("Glass tray"))
        model.do(choose("Status:", "Retired"), click("Save"))


def _parcels(site: Site) -> list[tuple[str, str, float]]:
    facts = site.read(site.data)
    names = [key.removesuffix("/town") for key in facts if key.startswith("parcel/") and key.endswith("/town")]
    return [(name, str(facts[f"{name}/town"]), float(str(facts[f"{name}/postage"]))) for name in names]


@suite.job()
def total_two_thousand_rows(trial: Trial, site: Site) -> None:
    cents: Counter[str] = Counter()
    for _, town, postage in _parcels(site):
        cents[town] += round(postage * 100)
    rows = []
    with site.visit(trial, PARCELS, {}) as model:
        sign_in(model)
        model.do(
            program("""const totals = {};
            for (let p = 1; p <= 20; p++) {
              await tab.goto(`?p=${p}`);
              for (const row of await tab.locator('#result_list tbody tr').allInnerTexts()) {
                const [, , town, postage] = row.split('\\t');
                totals[town] = (totals[town] ?? 0) + Number(postage);
              }
            }
            const rows = Object.entries(totals).map(([town, sum]) => ({town, sum: sum.toFixed(2)}));
            await files.write('totals.csv', rows);""")
        )
        rows = list(csv.DictReader(model.written("totals.csv").splitlines()))
    trial.expect({row["town"]: row["sum"] for row in rows}, {town: f"{sum / 100:.2f}" for town, sum in cents.items()})


@suite.job()
def change_forty_records(trial: Trial, site: Site) -> None:
    wanted = {f"{name}/held": 1 for name, town, _ in _parcels(site) if town == "Visby"}
    with site.visit(trial, f"{PARCELS}?town=Visby", wanted) as model:
        sign_in(model)
        model.do(
            program("""for (const name of await tab.locator('#result_list tbody th a').allInnerTexts()) {
              await tab.getByRole('link', {name, exact: true}).first().click();
              await tab.getByLabel('Held').check();
              await tab.getByRole('button', {name: 'Save', exact: true}).click();
            }""")
        )
        model.see("servers took 40 writes")

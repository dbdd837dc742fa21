"""Dates, sliders, masks and code boxes."""

from bed.actions import click, drag, fill, press
from bed.model import Model
from widgets.dropdowns import mui, radix
from widgets.forms import Form

mui_dates = Form("mui_dates", {"Arrival": "2031-03-14", "Departure": None, "Pickup": "09:30"})
flatpickr = Form("flatpickr", {"Arrival": "2031-03-14", "Departure": "2031-03-28"})
react_aria = Form("react_aria", {"Arrival": "2031-03-14", "Departure": None})
nouislider = Form("nouislider", {"Volume": 30, "Price": [20, 80]})
imask = Form("imask", {"Phone": "2025550100", "Amount": "75"})


@mui_dates.job(Arrival="2031-03-27")
def mui_date_change_one_section(model: Model) -> None:
    model.do(fill("Day", "27"))


@mui_dates.job(Departure="2032-11-05")
def mui_date_fill_each_section(model: Model) -> None:
    sections = {"Month": "11", "Day": "05", "Year": "2032"}
    model.do(*(fill(model.view.find(name, nth=1), text) for name, text in sections.items()))


@mui_dates.job(Arrival="2032-11-05")
def mui_date_type_whole(model: Model) -> None:
    model.do(fill((model.view.matching("Arrival") or [model.view.find("Month")])[0], "11/05/2032"))


@mui_dates.job(Arrival="2031-04-09")
def mui_date_pick_in_calendar(model: Model) -> None:
    model.do(click("Choose date, selected date"))
    model.do(click("Next month"))
    model.do(click(model.view.find("9", role="gridcell|button")))


@mui_dates.job(Pickup="16:45")
def mui_time_fill_each_section(model: Model) -> None:
    model.do(fill("Hours", "04"), fill("Minutes", "45"), fill("Meridiem", "PM"))


@flatpickr.job(Arrival="2031-03-21")
def flatpickr_pick_in_calendar(model: Model) -> None:
    model.do(click("Arrival"))
    model.do(click("March 21, 2031"))


@flatpickr.job(Departure="2031-05-02")
def flatpickr_type(model: Model) -> None:
    model.do(fill("Departure", "2031-05-02", submit=True))


@mui.job(Volume=65)
def mui_slider_type(model: Model) -> None:
    model.do(fill("Volume", "65"))


@mui.job(Price=[20, 55])
def mui_slider_type_upper_end(model: Model) -> None:
    model.do(fill("Highest price", "55"))


@radix.job(Volume=35)
def radix_slider_arrows(model: Model) -> None:
    model.do(click("Volume"), press("ArrowRight", times=5))


@imask.job(Phone="4155550123", Amount="12345.5")
def imask_replace(model: Model) -> None:
    model.do(fill("Phone", "4155550123"), fill("Amount", "12345.5"))


@Form("input_otp", {"Code": ""}).job(Code="482913")
def input_otp_type(model: Model) -> None:
    model.do(fill("Code", "482913"))


@radix.job(Code="482913")
def radix_code_boxes(model: Model) -> None:
    model.do(fill("Character 1", "482913"))


@react_aria.job(Arrival="2031-03-27")
def react_aria_date_change_one_section(model: Model) -> None:
    model.do(fill("day, Arrival", "27"))


@react_aria.job(Departure="2032-11-05")
def react_aria_date_type_whole(model: Model) -> None:
    model.do(fill("month, Departure", "11/05/2032"))


@nouislider.job(Volume=65)
def nouislider_type(model: Model) -> None:
    model.do(fill("Volume", "65"))


@nouislider.job(Price=[20, 50])
def nouislider_drag_upper_end(model: Model) -> None:
    low, high = (model.view.find(name).point for name in ("Lowest price", "Highest price"))
    model.do(drag("Highest price", ((low[0] + high[0]) // 2, high[1])))

"""The application, which Streamlit runs. Each button stores what the widgets above it hold."""

import json
import time
from datetime import date
from pathlib import Path

import streamlit as st


def store(name: str, value: object) -> None:
    with Path("stored.jsonl").open("a") as file:
        print(json.dumps([name, value], default=str), file=file)
    st.success(f"Stored the {name}.")


st.set_page_config(page_title="Trip planner", layout="wide")
st.title("Trip planner")
left, middle, right = st.columns(3)

with left:
    seats = st.slider("Seats", 0, 100, 20)
    if st.button("Save seats"):
        store("seats", seats)
    port = st.selectbox("Port", ["Bergen", "Cork", "Lima", "Oslo", "Porto", "Riga"])
    if st.button("Save port"):
        store("port", port)
    meals = st.multiselect("Meals", ["Breakfast", "Lunch", "Tea", "Dinner"])
    if st.button("Save meals"):
        store("meals", meals)

with middle, st.form("booking"):
    guest = st.text_input("Guest")
    nights = st.number_input("Nights", 1, 30, 1)
    notes = st.text_area("Notes")
    insured = st.checkbox("Insured")
    if st.form_submit_button("Book"):
        store("booking", [guest, nights, notes, insured])

with right:
    day = st.date_input("Departure", date(2031, 5, 12))
    if st.button("Save departure"):
        store("departure", day)
    if st.button("Run forecast"):
        with st.spinner("Working out the forecast"):
            time.sleep(12)
        store("forecast", "calm")

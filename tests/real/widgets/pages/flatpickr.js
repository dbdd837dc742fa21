import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import { report, show } from "./shared/page.js";

show(`<p><label>Arrival <input id="arrival"></label></p><p><label>Departure <input id="departure"></label></p>`);
const arrival = flatpickr("#arrival", { defaultDate: "2031-03-14" });
const departure = flatpickr("#departure", { defaultDate: "2031-03-28", allowInput: true });

const day = (picker) => picker.selectedDates.map((date) => flatpickr.formatDate(date, "Y-m-d")).join();
report(() => ({ Arrival: day(arrival), Departure: day(departure) }));

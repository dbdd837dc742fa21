import Choices from "choices.js";
import "choices.js/public/assets/styles/choices.css";
import { cities } from "./shared/data.js";
import { report, show } from "./shared/page.js";

const options = cities.map((city) => `<option>${city}</option>`).join("");
show(`<div><label for="origin">Origin</label> <select id="origin">${options}</select></div>
  <div><label for="stops">Stops</label> <select id="stops" multiple>${options}</select></div>`);
document.querySelector("#stops").options[1].setAttribute("selected", "");
const [origin, stops] = ["#origin", "#stops"].map((field) => new Choices(field, { removeItemButton: true }));
report(() => ({ Origin: origin.getValue(true), Stops: stops.getValue(true) }));

import TomSelect from "tom-select";
import "tom-select/dist/css/tom-select.css";
import { cities } from "./shared/data.js";
import { report, show } from "./shared/page.js";

const options = cities.map((city) => `<option>${city}</option>`).join("");
show(`<div><label for="origin">Origin</label> <select id="origin">${options}</select></div>
  <div><label for="stops">Stops</label> <select id="stops" multiple>${options}</select></div>`);
document.querySelector("#stops").options[1].setAttribute("selected", "");
const [origin, stops] = ["#origin", "#stops"].map((field) => new TomSelect(field, {}));
report(() => ({ Origin: origin.getValue(), Stops: stops.getValue() }));

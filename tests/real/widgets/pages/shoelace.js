import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import "@shoelace-style/shoelace/dist/themes/light.css";
import { cities } from "./shared/data.js";
import { main, report, show } from "./shared/page.js";

const options = cities.map((city) => `<sl-option value="${city}">${city}</sl-option>`).join("");
show(`<sl-input label="Name" value="Ada"></sl-input>
  <sl-select label="Origin" value="Accra">${options}</sl-select>
  <p><sl-switch>Insured</sl-switch></p>`);
const [name, origin, insured] = main.querySelectorAll("sl-input, sl-select, sl-switch");
report(() => ({ Name: name.value, Origin: origin.value, Insured: insured.checked }));

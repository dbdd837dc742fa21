import "@material/web/checkbox/checkbox.js";
import "@material/web/select/outlined-select.js";
import "@material/web/select/select-option.js";
import "@material/web/textfield/outlined-text-field.js";
import { cities } from "./shared/data.js";
import { main, report, show } from "./shared/page.js";

const option = (city, place) =>
  `<md-select-option value="${city}" ${place ? "" : "selected"}><div slot="headline">${city}</div></md-select-option>`;
show(`<p><md-outlined-text-field label="Name" value="Ada"></md-outlined-text-field></p>
  <md-outlined-select label="Origin">${cities.map(option).join("")}</md-outlined-select>
  <p><label><md-checkbox aria-label="Insured"></md-checkbox> Insured</label></p>`);
const [name, origin, insured] = main.querySelectorAll("md-outlined-text-field, md-outlined-select, md-checkbox");
report(() => ({ Name: name.value, Origin: origin.value, Insured: insured.checked }));

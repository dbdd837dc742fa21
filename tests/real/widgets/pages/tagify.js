import Tagify from "@yaireo/tagify";
import "@yaireo/tagify/dist/tagify.css";
import { cities } from "./shared/data.js";
import { report, show } from "./shared/page.js";

const field = show(`<div><label for="stops">Stops</label> <input id="stops" value="Amman, Berlin"></div>`);
const tagify = new Tagify(field.querySelector("input"), { whitelist: cities });
report(() => ({ Stops: tagify.value.map((tag) => tag.value) }));

import Sortable from "sortablejs";
import { chores } from "./shared/data.js";
import { main, query, report, show } from "./shared/page.js";

const list = (names) => `<ul class="cards">${names.map((name) => `<li data-id="${name}">${name}</li>`).join("")}</ul>`;
show(list(chores) + list(["Kickoff", "Budget"]));

const options = { group: "chores", animation: 150, forceFallback: query.has("fallback") };
const lists = [...main.children].map((element) => Sortable.create(element, options));
report(() => lists.map((each) => each.toArray()));

// The list of rows. Only one page of it is drawn at a time, so its length makes no difference.
import { element, section } from "../dom.js";
import { countText } from "../format.js";
import { rowCard } from "./row.js";
import { byWay, grouped, withOutcome } from "./story.js";

/** @import {Group, Row} from "./story.js" */

const rowsPerPage = 50;

/**
 * @param {Row[]} rows
 * @returns {Group[]}
 */
function choicesOf(rows) {
  return [
    { label: "All rows", rows },
    { label: "Not done", rows: rows.filter((row) => row.outcome !== "done") },
    { label: "In doubt", rows: withOutcome(rows, "doubt") },
    { label: "With warnings", rows: rows.filter((row) => row.warnings.length > 0) },
    { label: "Done", rows: withOutcome(rows, "done") },
    ...byWay(rows),
    ...grouped(rows, (row) => row.cause),
  ].filter((choice) => choice.rows.length > 0);
}

/**
 * A row with exactly that id comes first.
 * @param {Row[]} rows
 * @param {string} words
 */
function matching(rows, words) {
  const wanted = words.trim().toLowerCase();
  if (!wanted) return rows;
  const isNamed = (/** @type {Row} */ row) => row.id.toLowerCase() === wanted;
  const mentions = (/** @type {Row} */ row) =>
    [row.id, row.task, row.result, ...row.warnings].some((text) => text.toLowerCase().includes(wanted));
  return [...rows.filter(isNamed), ...rows.filter((row) => !isNamed(row) && mentions(row))];
}

/** @param {(step: number) => void} turn */
function pager(turn) {
  const [back, on] = ["Previous", "Next"].map(
    (label) => /** @type {HTMLButtonElement} */ (element("button.button", { type: "button" }, label)),
  );
  back.addEventListener("click", () => turn(-1));
  on.addEventListener("click", () => turn(1));
  const place = element("span.aside");
  return {
    bar: element("div.pager", {}, place, back, on),
    place,
    update(/** @type {number} */ first, /** @type {number} */ count) {
      const last = Math.min(first + rowsPerPage, count);
      place.textContent = count
        ? `${countText(first + 1)}–${countText(last)} of ${countText(count)}`
        : "No row matches.";
      back.disabled = first === 0;
      on.disabled = last === count;
      back.hidden = on.hidden = count <= rowsPerPage;
    },
  };
}

/** @param {Row[]} rows */
export function rowsSection(rows) {
  const choices = choicesOf(rows);
  const options = choices.map((choice) => element("option", {}, `${choice.label} (${countText(choice.rows.length)})`));
  const filter = /** @type {HTMLSelectElement} */ (element("select", { "aria-label": "Which rows" }, options));
  const search = /** @type {HTMLInputElement} */ (
    element("input", { type: "search", "aria-label": "Search", placeholder: "Search ids, tasks and results" })
  );
  const list = element("ol.rows");
  const [above, below] = [pager(turn), pager(turn)];
  above.place.setAttribute("role", "status");
  const held = rows.filter((row) => row.picture).length;
  const whole = section(
    "rows",
    "Rows",
    element("div.controls", {}, filter, search, above.bar),
    list,
    below.bar,
    rows.some((row) => row.pictureFile && !row.picture) &&
      element(
        "p.aside",
        {},
        `This file holds ${countText(held)} pictures, those of failed rows first. The others come from the runs' folders.`,
      ),
  );
  let found = rows;
  let first = 0;

  function draw() {
    list.replaceChildren(...found.slice(first, first + rowsPerPage).map(rowCard));
    for (const each of [above, below]) each.update(first, found.length);
    below.bar.hidden = found.length <= rowsPerPage;
  }

  /** @param {number} step */
  function turn(step) {
    first += step * rowsPerPage;
    draw();
    whole.scrollIntoView();
  }

  function choose() {
    found = matching(choices[filter.selectedIndex].rows, search.value);
    first = 0;
    draw();
  }

  /** @param {string} label */
  function show(label) {
    filter.selectedIndex = choices.findIndex((choice) => choice.label === label);
    search.value = "";
    choose();
    filter.focus({ preventScroll: true });
    whole.scrollIntoView();
  }

  filter.addEventListener("change", choose);
  search.addEventListener("input", choose);
  draw();
  return { section: whole, show };
}

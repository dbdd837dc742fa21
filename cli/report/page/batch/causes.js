// The failures, grouped by their cause, with what the rows of each said most often.
import { element, section } from "../dom.js";
import { countText, counted, shortened } from "../format.js";
import { grouped, withOutcome } from "./story.js";

/** @import {Group, Row} from "./story.js" */

const mostExamples = 3;

/**
 * Messages that differ only in a number or a quoted value are one.
 * @param {Row} row
 */
function gistOf({ result }) {
  return result.split("\n", 1)[0].replace(/"[^"]*"|“[^”]*”|\d+/g, "…");
}

/** @param {Group} example */
function wordsOf({ label, rows }) {
  const [first] = rows;
  return shortened(rows.every((row) => row.result === first.result) ? first.result : label, 200);
}

/**
 * @param {Group} cause
 * @param {(label: string) => void} show
 */
function causeCard({ label, rows }, show) {
  const examples = grouped(rows, gistOf).slice(0, mostExamples);
  const rest = rows.length - examples.reduce((sum, example) => sum + example.rows.length, 0);
  const inDoubt = withOutcome(rows, "doubt").length;
  const button = element("button.button", { type: "button" }, `Show ${counted(rows.length, "row")}`);
  button.addEventListener("click", () => show(label));
  const line = (/** @type {number} */ count, /** @type {string} */ text) =>
    element("li", {}, element("span.times", {}, `${countText(count)} ×`), element("span", { dir: "auto" }, text));
  return element(
    "li.card.cause",
    {},
    element(
      "div.top",
      {},
      element("h3", {}, label),
      inDoubt > 0 && element("span.pill.open", {}, `${countText(inDoubt)} in doubt`),
    ),
    element(
      "ul.examples",
      {},
      examples.map((example) => line(example.rows.length, wordsOf(example))),
      rest > 0 && line(rest, "in other words"),
    ),
    button,
  );
}

/**
 * @param {Row[]} rows
 * @param {(label: string) => void} show Lists the rows of a cause.
 */
export function causesSection(rows, show) {
  const cards = grouped(rows, (row) => row.cause).map((cause) => causeCard(cause, show));
  return cards.length > 0 && section("causes", "Causes of failure", element("ul.causes", {}, cards));
}

// One row: how it ended, its last picture, and the way to its run.
import { element } from "../dom.js";
import { costText, counted, durationText, shortened } from "../format.js";
import { enlarge } from "../frame.js";
import { outcomes, ways } from "./story.js";

/** @import {Row} from "./story.js" */

/**
 * Shows the copy in the page at once, and the run's own file in its place if that is larger and within reach.
 * @param {Row} row
 * @param {string} description
 */
function enlargePicture(row, description) {
  const image = element("img", { alt: description, src: row.picture || row.pictureFile });
  const whole = element("img", { alt: description, src: row.pictureFile });
  whole.addEventListener("load", () => image.replaceWith(whole));
  enlarge([image]);
}

/** @param {Row} row */
function thumbnail(row) {
  const none = element("span.thumbnail", {}, "No picture");
  if (!row.pictureFile) return none;
  const description = `The last screenshot of row ${row.id}`;
  const image = element("img", { loading: "lazy", alt: description, src: row.picture || row.pictureFile });
  const button = element("button.thumbnail", { type: "button", "aria-haspopup": "dialog", title: "Enlarge" }, image);
  image.addEventListener("error", () => button.replaceWith(none));
  button.addEventListener("click", () => enlargePicture(row, description));
  return button;
}

/** @param {Row} row */
export function rowCard(row) {
  const { label, tone } = outcomes[row.outcome];
  const facts = [
    row.durationMs > 0 && durationText(row.durationMs),
    row.tokens > 0 && counted(row.tokens, "token"),
    row.tokens > 0 && row.costUsd !== null && costText(row.costUsd),
    row.worker,
  ];
  const warnings = [...row.warnings];
  if (row.outcome === "done" && row.possiblyActed) warnings.push("An earlier try may have acted too.");
  return element(
    "li.card.row",
    {},
    thumbnail(row),
    element(
      "div.top",
      {},
      element("h3", { dir: "auto" }, shortened(row.id, 60)),
      element(`span.pill.${tone}`, {}, label),
      element("span.aside", {}, row.cause || ways.get(row.doneBy)),
    ),
    element(
      "div.told",
      {},
      element("p.task", { dir: "auto" }, row.task),
      element("p.said", { dir: "auto" }, row.result),
      warnings.map((warning) => element("p.notice", { dir: "auto" }, warning)),
      element(
        "p.about",
        {},
        row.run && element("a", { href: row.run, "aria-label": `Open the run of row ${row.id}` }, "Open the run"),
        facts.map((fact) => fact && element("span", {}, fact)),
        row.finalUrl && element("span.url", {}, shortened(row.finalUrl, 80)),
      ),
    ),
  );
}

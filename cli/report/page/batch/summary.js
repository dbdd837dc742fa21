// What comes first: how many rows were done and how, and what that cost.
import { definitions, element, legend, sized } from "../dom.js";
import { costText, countText, counted, dateText, durationText, shortened } from "../format.js";
import { byWay, grouped, ways, withOutcome } from "./story.js";

/** @import {Batch, Row} from "./story.js" */

/** @param {Batch} batch */
export function headline({ rows }) {
  return `${countText(withOutcome(rows, "done").length)} of ${counted(rows.length, "row")} done`;
}

/**
 * @param {string} value
 * @param {(string | false)[]} details
 */
function figure(value, ...details) {
  return element("div", {}, element("strong", {}, value), element("small", {}, details.filter(Boolean).join("\n")));
}

/** @param {Row[]} rows */
function timeFigure(rows) {
  const timed = rows.filter((row) => !Number.isNaN(Date.parse(row.startedAt)));
  if (timed.length === 0) return figure("Unknown");
  const start = timed.reduce((first, row) => Math.min(first, Date.parse(row.startedAt)), Infinity);
  const end = timed.reduce((last, row) => Math.max(last, Date.parse(row.startedAt) + row.durationMs), -Infinity);
  const durations = timed.map((row) => row.durationMs).sort((one, other) => one - other);
  return figure(
    durationText(end - start),
    "from first to last",
    `median row ${durationText(durations[durations.length >> 1])}`,
  );
}

/** @param {Batch} batch */
function figures({ rows, usage }) {
  const count = (/** @type {Row["outcome"]} */ outcome) => withOutcome(rows, outcome).length;
  const { costUsd } = usage;
  const each = costUsd === null ? "no price is known for the model" : `${costText(costUsd / rows.length)} a row`;
  return definitions("figures", [
    [
      "Not done",
      figure(
        countText(rows.length - count("done")),
        `${countText(count("failed"))} failed`,
        `${countText(count("doubt"))} in doubt`,
      ),
    ],
    ["Cost", figure(costText(costUsd), each, counted(usage.calls, "model call"))],
    [
      "Tokens",
      figure(
        countText(usage.inputTokens + usage.outputTokens),
        `${countText(usage.inputTokens)} in`,
        `${countText(usage.outputTokens)} out`,
      ),
    ],
    ["Time", timeFigure(rows)],
  ]);
}

/** @param {Row[]} rows */
function shares(rows) {
  const parts = [
    ...byWay(rows).map((group) => ({ ...group, kind: `by-${group.way}` })),
    { label: "Done", kind: "by-replay", rows: withOutcome(rows, "done").filter((row) => !ways.has(row.doneBy)) },
    { label: "Failed", kind: "failed", rows: withOutcome(rows, "failed") },
    { label: "In doubt", kind: "doubt", rows: withOutcome(rows, "doubt") },
  ].filter((part) => part.rows.length > 0);
  const bar = parts.map((part) => sized(element(`span.${part.kind}`), { width: part.rows.length / rows.length }));
  return element(
    "div.shares",
    {},
    element("div.proportions", { "aria-hidden": "true" }, bar),
    legend(parts.map((part) => [part.kind, `${part.label}: ${countText(part.rows.length)}`])),
  );
}

/** @param {Batch} batch */
export function summarySection(batch) {
  const { rows } = batch;
  const models = grouped(rows, (row) => (row.model === "none" ? "" : row.model)).slice(0, 3);
  const [first] = rows
    .map((row) => row.startedAt)
    .filter(Boolean)
    .sort();
  const about = [batch.file, ...models.map((model) => model.label), dateText(first ?? "")].filter(Boolean);
  const warned = rows.filter((row) => row.warnings.length > 0).length;
  const inDoubt = withOutcome(rows, "doubt").length;
  return element(
    "section",
    { id: "outcome", "data-title": "Outcome" },
    element(
      "p.about",
      {},
      about.map((fact) => element("span", {}, shortened(fact, 100))),
    ),
    element("h1", {}, headline(batch)),
    shares(rows),
    inDoubt > 0 &&
      element(
        "p.notice",
        {},
        `Check the site for the ${counted(inDoubt, "row")} in doubt. Such a row acted, and nobody saw how it ended.`,
      ),
    warned > 0 && element("p.notice", {}, `There are warnings for ${counted(warned, "row")}.`),
    batch.notices.map((notice) => element("p.notice", {}, notice)),
    figures(batch),
  );
}

// Tokens and cost as they added up, against their budgets.
import { disclosure, element, legend, section, sized } from "./dom.js";
import { costText, countText } from "./format.js";
import { sum, takenSteps } from "./story.js";

/** @import {Step, Story, Usage} from "./story.js" */

/**
 * @typedef {object} Measure
 * @property {string} title
 * @property {{kind: string, label: string, of: (usage: Usage) => number}[]} parts
 * @property {(number: number) => string} format
 */

// A budget further above the spending than this would leave no bars to see.
const farthestBudget = 8;
const mostStepLabels = 10;
const mostGridLines = 5;

/** @type {Measure} */
const tokenMeasure = {
  title: "Tokens",
  format: countText,
  parts: [
    { kind: "second", label: "Cached input", of: (usage) => usage.cachedTokens },
    { kind: "first", label: "Other input", of: (usage) => Math.max(usage.inputTokens - usage.cachedTokens, 0) },
    { kind: "third", label: "Output", of: (usage) => usage.outputTokens },
  ],
};

/** @type {Measure} */
const costMeasure = {
  title: "Cost",
  format: costText,
  parts: [{ kind: "first", label: "This step", of: (usage) => usage.costUsd ?? 0 }],
};

/**
 * The least of 1, 2, 5, 10, 20 and so on that is at least the number.
 * @param {number} number
 */
function roundInterval(number) {
  const power = 10 ** Math.floor(Math.log10(number));
  return power * ([1, 2, 5].find((factor) => factor * power >= number) ?? 10);
}

/**
 * @param {Step[]} steps
 * @param {Measure} measure
 * @param {number} top
 */
function columns(steps, { parts, format }, top) {
  const labelEvery = Math.max(roundInterval(steps.length / mostStepLabels), 1);
  let total = 0;
  return steps.map(({ number, usage }) => {
    const earlier = total;
    total += sum(parts.map((part) => part.of(usage)));
    return element(
      "div.column",
      { title: `Step ${number}: ${format(total - earlier)}, making ${format(total)}` },
      sized(element("span.earlier"), { height: earlier / top }),
      parts.map((part) => sized(element(`span.${part.kind}`), { height: part.of(usage) / top })),
      number % labelEvery === 0 && element("small", {}, String(number)),
    );
  });
}

/**
 * @param {Step[]} steps
 * @param {Measure} measure
 * @param {number} budget
 */
function chart(steps, measure, budget) {
  const { title, parts, format } = measure;
  const total = sum(steps.flatMap((step) => parts.map((part) => part.of(step.usage))));
  if (!(total > 0 && Number.isFinite(total))) return null;
  const showsBudget = budget > 0 && budget <= total * farthestBudget;
  const top = Math.max(total, showsBudget ? budget : 0) * 1.1;
  const interval = roundInterval(top / mostGridLines);
  const levels = Array.from({ length: mostGridLines + 1 }, (_, nth) => nth * interval).filter((level) => level <= top);
  const line = (/** @type {string} */ kind, /** @type {number} */ level, /** @type {string} */ label) =>
    sized(element(`div.level.${kind}`, {}, element("small", {}, label)), { bottom: level / top });
  const against = budget > 0 ? `of a budget of ${format(budget)}` : "with no budget set";
  return element(
    "figure.card",
    {},
    element("figcaption", {}, element("h3", {}, title), element("span.aside", {}, `${format(total)} ${against}`)),
    element(
      "div.plot",
      { role: "img", "aria-label": `${title} adding up by step. The table below has the numbers.` },
      levels.map((level) => line("grid", level, format(level))),
      columns(steps, measure, top),
      showsBudget && line("limit", budget, "Budget"),
    ),
    legend([
      ["earlier", "Earlier steps"],
      ...parts.map(({ kind, label }) => /** @type {[string, string]} */ ([kind, label])),
    ]),
  );
}

/**
 * @param {Step[]} steps
 * @param {Usage} total
 */
function usageTable(steps, total) {
  const row = (/** @type {Node | string} */ name, /** @type {Usage} */ usage) => {
    const cells = [
      ...[usage.inputTokens, usage.cachedTokens, usage.outputTokens].map(countText),
      costText(usage.costUsd),
    ];
    return element("tr", {}, element("th", { scope: "row" }, name), ...cells.map((cell) => element("td", {}, cell)));
  };
  const headings = ["Step", "Input", "Cached", "Output", "Cost"].map((name) => element("th", { scope: "col" }, name));
  const rows = steps.map(({ number, usage }) => row(element("a", { href: `#step-${number}` }, String(number)), usage));
  return element(
    "table.card",
    {},
    element("thead", {}, element("tr", {}, headings)),
    element("tbody", {}, rows),
    element("tfoot", {}, row("All", total)),
  );
}

/** @param {Story} story */
export function spendingSection(story) {
  const steps = takenSteps(story);
  if (!steps.some((step) => step.usage.calls > 0)) return null;
  return section(
    "spending",
    "Spending",
    element(
      "div.charts",
      {},
      chart(steps, tokenMeasure, story.budget.maxTokens),
      story.usage.costUsd !== null && chart(steps, costMeasure, story.budget.maxCost),
    ),
    disclosure("As a table", usageTable(steps, story.usage)),
  );
}

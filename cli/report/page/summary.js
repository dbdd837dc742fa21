// What comes first: how the run ended, and what it cost.
import { definitions, disclosure, element, sized, textBox } from "./dom.js";
import { costText, countText, counted, dateText, durationText, percentText, shortened } from "./format.js";
import { screenshot } from "./screenshot.js";
import { takenSteps, tokensOf, toneOf } from "./story.js";

/** @import {Story} from "./story.js" */

const longestLargeTitle = 100;
const longestTitle = 360;

const verdicts = new Map([
  ["done", "Done"],
  ["fail", "The model gave up"],
  ["loop", "Stuck in a loop"],
  ["max_steps", "Out of steps"],
  ["max_failures", "Too many failures"],
  ["budget", "Budget spent"],
  ["timeout", "Out of time"],
  ["interrupted", "Interrupted"],
  ["error", "Error"],
]);

/** @param {Story} story */
export function verdictOf({ ending }) {
  if (!ending) return { words: "Unfinished", tone: "open" };
  const tone = ending.stopReason === "done" ? "good" : ending.stopReason === "interrupted" ? "open" : "bad";
  return { words: verdicts.get(ending.stopReason) ?? "Ended", tone };
}

/**
 * @param {string} value
 * @param {string} detail
 * @param {{used: number, limit: number, format: (number: number) => string}} [budget]
 */
function figure(value, detail, budget) {
  const share = budget && budget.limit > 0 ? budget.used / budget.limit : null;
  const meter = budget &&
    share !== null && [
      element("span.meter", {}, sized(element(share >= 1 ? "span.spent" : "span"), { width: Math.min(share, 1) })),
      element("small", {}, `${percentText(share)} of the ${budget.format(budget.limit)} allowed`),
    ];
  return element("div", {}, element("strong", {}, value), element("small", {}, detail), meter);
}

/** @param {Story} story */
function figures(story) {
  const { usage, budget, durationMs, modelMs } = story;
  const steps = takenSteps(story);
  const failed = steps.filter((step) => toneOf(step) === "bad").length;
  // One is only the opening of the start URL.
  const scripted = story.steps.find((step) => step.number === 0)?.actions.length ?? 0;
  const stepDetail = [
    steps.length > 0 && `${failed || "none"} failed`,
    scripted > 1 && `${counted(scripted, "action")} without the model`,
  ]
    .filter(Boolean)
    .join("\n");
  const costDetail = usage.costUsd === null ? "no price is known for the model" : counted(usage.calls, "model call");
  const costBudget =
    usage.costUsd === null ? undefined : { used: usage.costUsd, limit: budget.maxCost, format: costText };
  const tokenDetail = `${countText(usage.inputTokens)} in, ${countText(usage.outputTokens)} out`;
  const tokenBudget = { used: tokensOf(usage), limit: budget.maxTokens, format: countText };
  const timeDetail = `model ${durationText(modelMs)}\nbrowser ${durationText(Math.max(durationMs - modelMs, 0))}`;
  const stepBudget = { used: steps.length, limit: budget.maxSteps, format: countText };
  return definitions("figures", [
    ["Cost", figure(costText(usage.costUsd), costDetail, costBudget)],
    ["Tokens", figure(countText(tokensOf(usage)), tokenDetail, tokenBudget)],
    ["Time", figure(durationText(durationMs), timeDetail)],
    ["Steps", figure(countText(steps.length), stepDetail, stepBudget)],
  ]);
}

/** @param {Story} story */
function resultCard(story) {
  const { ending } = story;
  const title = ending?.stopReason === "done" ? "Result" : "Why it ended";
  const text = ending?.result ?? "No end was recorded. The run was killed, or was still going when this was written.";
  return element(
    `div.card.result.${verdictOf(story).tone}`,
    {},
    element("h2", {}, title),
    textBox(ending?.isData ? "pre" : "div.answer", title, text || "(empty)"),
    definitions("facts", [
      ["Error", ending?.errorCode],
      ["Last page", ending?.finalUrl && element("span.url", {}, shortened(ending.finalUrl, 300))],
      ["Written files", ending?.files.join(", ")],
      ["Downloads", ending?.downloads.join(", ")],
      ["Unfinished downloads", ending?.unfinishedDownloads.join(", ")],
      ["Login", ending?.loginNotSaved ? "Not saved" : ""],
    ]),
  );
}

/** @param {Story} story */
export function summarySection(story) {
  const { words, tone } = verdictOf(story);
  const about = [story.name, story.model === "none" ? "no model" : story.model, dateText(story.startedAt)].filter(
    Boolean,
  );
  const lastPicture = story.finalPicture || story.steps.findLast((step) => step.picture)?.picture;
  return element(
    "section",
    { id: "outcome", "data-title": "Outcome" },
    element(
      "p.about",
      {},
      element(`strong.pill.${tone}`, {}, words),
      about.map((fact) => element("span", {}, shortened(fact, 100))),
    ),
    element(
      story.task.length > longestLargeTitle ? "h1.long" : "h1",
      { dir: "auto" },
      shortened(story.task, longestTitle) || "A run whose task is not known",
    ),
    story.task.length > longestTitle && disclosure("The whole task", textBox("pre", "The whole task", story.task)),
    story.steps
      .flatMap((step) => step.preludes)
      .map(
        ({ isResume, words }) =>
          isResume && words && element("p", { dir: "auto" }, `Then: ${shortened(words, longestTitle)}`),
      ),
    story.notices.map((notice) => element("p.notice", {}, notice)),
    figures(story),
    element(
      "div.ending",
      {},
      resultCard(story),
      lastPicture && screenshot(lastPicture, "The last screenshot of the run", story.viewport),
    ),
  );
}

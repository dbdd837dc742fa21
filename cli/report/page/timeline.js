// The steps, each with what the model saw, thought and did.
import { definitions, disclosure, element, section, textBox } from "./dom.js";
import { costText, counted, durationText, shortened } from "./format.js";
import { screenshot } from "./screenshot.js";
import { headlineOf, sum, tokensOf, toneOf } from "./story.js";
import { watchButton } from "./video.js";

/** @import {Action, Call, Outcome, Step, Story} from "./story.js" */

const longestInline = 400;
const toneWords = { good: "OK", bad: "Failed", open: "Unfinished" };

/**
 * @param {string} selector
 * @param {string} label
 * @param {string} text
 */
function passage(selector, label, text) {
  if (text.length > longestInline) return textBox(selector, label, text);
  return text && element(selector, { dir: "auto" }, text);
}

/** @param {Outcome} outcome */
function failureText({ code, message, committed }) {
  const reach = committed === null ? "may have reached" : committed ? "reached" : "did not reach";
  return `${code}: ${message} The input ${reach} the page.`;
}

/** @param {Action} action */
function actionItem({ number, words, target, outcome }) {
  const tone = outcome ? (outcome.ok ? "good" : "bad") : "open";
  return element(
    `li.${tone}${target.length > 0 ? ".marked" : ""}`,
    {},
    element("span.badge", { "aria-hidden": "true" }, String(number)),
    element(
      "div",
      {},
      passage("div.words", "Action", words),
      outcome && !outcome.ok && passage("div.failure", "Failure", failureText(outcome)),
      passage("div.output", "Outcome", outcome ? outcome.output : "No outcome was recorded."),
    ),
    element(
      "span.status",
      {},
      element("strong", {}, toneWords[tone]),
      outcome && outcome.durationMs > 0 && element("small", {}, durationText(outcome.durationMs)),
    ),
  );
}

/** @param {[string, string][]} parts */
function labelledTexts(parts) {
  return parts.flatMap(([label, text]) => (text ? [element("h4", {}, label), textBox("pre", label, text)] : []));
}

/** @param {Call} call */
function callDisclosures(call) {
  const who = call.purpose === "extract" ? "the extraction model" : "the model";
  const picture = call.hasPicture ? "with the screenshot" : "without a screenshot";
  return [
    call.current &&
      disclosure(
        `What ${who} was shown`,
        element("p.aside", {}, `Sent to ${call.model}, ${picture}.`),
        labelledTexts([
          ["Newest message", call.current],
          ["Task and history", call.background],
          ["System prompt, also for the calls that follow", call.system],
        ]),
      ),
    call.reply && disclosure(`What ${who} answered`, textBox("pre", "Reply", call.reply)),
  ];
}

/** @param {Step} step */
function stepFacts(step) {
  const { usage } = step;
  const modelMs = sum(step.calls.map((call) => call.durationMs));
  const facts = [
    usage.calls > 0 && counted(tokensOf(usage), "token"),
    usage.calls > 0 && usage.costUsd !== null && costText(usage.costUsd),
    modelMs > 0 && `model ${durationText(modelMs)}`,
  ];
  return element(
    "p.about",
    {},
    step.observation.url && element("span.url", {}, shortened(step.observation.url, 120)),
    facts.map((fact) => fact && element("span", {}, fact)),
  );
}

/** @param {Step} step */
function stepAccount(step) {
  const { decision, observation } = step;
  const problems = [decision?.problem, ...step.calls.map((call) => call.error)];
  const notRun = (decision?.planned ?? 0) - step.actions.length;
  const hasPrompt = step.calls.some((call) => call.current && call.purpose !== "extract");
  return element(
    "div.account",
    {},
    decision &&
      definitions("reasoning", [
        ["So far", passage("div", "So far", decision.evaluation)],
        ["Thinking", passage("div", "Thinking", decision.thinking)],
        ["Memory", passage("div", "Memory", decision.memory)],
      ]),
    problems.map((problem) => problem && passage("div.problem", "Problem", problem)),
    step.actions.length > 0 && element("ol.actions", { "aria-label": "Actions" }, step.actions.map(actionItem)),
    notRun > 0 &&
      element("p.aside", {}, `${counted(notRun, step.actions.length > 0 ? "further action" : "action")} did not run.`),
    element(
      "div.disclosures",
      {},
      !hasPrompt && observation.text && disclosure("The page as text", textBox("pre", "The page", observation.text)),
      step.calls.flatMap(callDisclosures),
    ),
  );
}

/** @param {Step["preludes"][number]} prelude */
function preludeNote({ isResume, words }) {
  const what = isResume ? "The run was resumed before this step" : "The person took over before this step";
  return element("p.notice", { dir: "auto" }, words ? `${what}, with: ${shortened(words, 2000)}` : `${what}.`);
}

/** @param {Step} step */
function stepName(step) {
  return step.number === 0 ? "Start" : `Step ${step.number}`;
}

/**
 * Where its actions have pictures of their own, each is shown beside its picture.
 * @param {Step} step
 * @returns {Step[]}
 */
function partsOf(step) {
  const { actions, calls } = step;
  if (!actions.some((action) => action.picture)) return [step];
  return actions.map((action) => ({
    ...step,
    picture: action.picture,
    actions: [action],
    calls: action === actions.at(-1) ? calls : [],
  }));
}

/**
 * @param {Step} step
 * @param {Story} story
 */
function stepBody(step, story) {
  const moment = step.number === 0 ? `action ${step.actions[0]?.number}` : `step ${step.number}`;
  return element(
    step.picture ? "div.body.pictured" : "div.body",
    {},
    step.picture && screenshot(step.picture, `The page before ${moment}`, story.viewport, step.actions),
    stepAccount(step),
  );
}

/**
 * @param {Step} step
 * @param {Story} story
 */
function stepItem(step, story) {
  return element(
    `li.step.card.${toneOf(step)}`,
    { id: `step-${step.number}` },
    element(
      "div.heading",
      {},
      element(
        "h3",
        {},
        element("span.number", {}, stepName(step)),
        " ",
        element("bdi", {}, shortened(headlineOf(step), 300)),
      ),
      watchButton(story, step.number),
    ),
    step.preludes.map(preludeNote),
    stepFacts(step),
    partsOf(step).map((part) => stepBody(part, story)),
  );
}

/** @param {Step} step */
function stepLink(step) {
  const tone = toneOf(step);
  const label = `${stepName(step)}, ${toneWords[tone]}: ${shortened(headlineOf(step), 80)}`;
  return element(`a.${tone}`, { href: `#step-${step.number}`, "aria-label": label, title: label }, String(step.number));
}

/** @param {Story} story */
export function timelineSection(story) {
  const numbered = story.steps.filter((step) => step.number > 0);
  if (story.steps.length === 0) return section("steps", "Steps", element("p.aside", {}, "No step was taken."));
  return section(
    "steps",
    "Steps",
    numbered.length > 1 && element("nav.strip", { "aria-label": "Steps" }, numbered.map(stepLink)),
    element(
      "ol.timeline",
      {},
      story.steps.map((step) => stepItem(step, story)),
    ),
  );
}

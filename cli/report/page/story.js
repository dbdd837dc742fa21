// The data that story.cpp and media.cpp put into the page, and what follows from it. Unknown text is "", and an
// unknown number or an unset budget is 0.
import { counted } from "./format.js";

/**
 * @typedef {{inputTokens: number, cachedTokens: number, outputTokens: number, costUsd: number | null, calls: number}} Usage
 * @typedef {{x: number, y: number, box: {x: number, y: number, width: number, height: number} | null}} Mark
 * @typedef {{width: number, height: number}} Size
 */

/**
 * @typedef {object} Outcome
 * @property {boolean} ok
 * @property {string} output
 * @property {string} code
 * @property {string} message
 * @property {boolean | null} committed Null if it is not known whether input reached the page.
 * @property {number} durationMs
 */

/**
 * @typedef {object} Action
 * @property {number} number Within its step, from 1.
 * @property {string} words
 * @property {Mark[]} target
 * @property {string} picture A data URL. Only a replayed action has one of its own.
 * @property {Outcome | null} outcome Null if the run was killed meanwhile.
 */

/**
 * @typedef {object} Call
 * @property {string} purpose
 * @property {string} model
 * @property {string} system Empty if an earlier call had the same.
 * @property {string} background
 * @property {string} current
 * @property {boolean} hasPicture
 * @property {string} reply
 * @property {string} error
 * @property {number} durationMs
 */

/**
 * @typedef {object} Step
 * @property {number} number 0 for the opening actions and a flow's replayed ones.
 * @property {{isResume: boolean, words: string}[]} preludes Before it, the run was resumed or the person took over.
 * @property {{url: string, text: string, observeMs: number}} observation
 * @property {{thinking: string, evaluation: string, memory: string, goal: string, problem: string, planned: number} | null} decision
 * @property {Call[]} calls
 * @property {Action[]} actions
 * @property {Usage} usage
 * @property {string} picture A data URL.
 */

/**
 * @typedef {object} Ending
 * @property {string} stopReason
 * @property {string} errorCode
 * @property {string} result
 * @property {boolean} isData Whether the result is JSON.
 * @property {string} finalUrl
 * @property {string[]} downloads
 * @property {string[]} files
 * @property {string[]} unfinishedDownloads
 * @property {boolean} loginNotSaved
 */

/** @typedef {{base64: string, chapters: {step: number, seconds: number}[]}} Video */

/**
 * @typedef {object} Story
 * @property {string} task
 * @property {string} name
 * @property {string} model
 * @property {string} startedAt
 * @property {Size} viewport
 * @property {{maxSteps: number, maxTokens: number, maxCost: number}} budget
 * @property {Ending | null} ending Null if the run was killed, or is still going.
 * @property {Usage} usage
 * @property {number} durationMs
 * @property {number} modelMs
 * @property {Step[]} steps
 * @property {string} finalPicture
 * @property {Video | null} video
 * @property {string[]} notices
 */

/** @param {Usage} usage */
export function tokensOf(usage) {
  return usage.inputTokens + usage.outputTokens;
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * Those that the result counts: not the opening actions, nor a last look at the page that led to nothing.
 * @param {Story} story
 */
export function takenSteps(story) {
  return story.steps.filter((step) => step.number > 0 && (step.usage.calls > 0 || step.actions.length > 0));
}

/**
 * @param {Step} step
 * @returns {"good" | "bad" | "open"}
 */
export function toneOf(step) {
  const outcomes = step.actions.map((action) => action.outcome);
  if (step.decision?.problem || outcomes.some((outcome) => outcome && !outcome.ok)) return "bad";
  return outcomes.length > 0 && outcomes.every(Boolean) ? "good" : "open";
}

/** @param {Step} step */
export function headlineOf(step) {
  if (step.number === 0) return `${counted(step.actions.length, "action")} without the model`;
  if (step.decision?.problem) return "The model’s reply could not be used";
  return (
    step.decision?.goal || step.actions[0]?.words || (step.decision ? "Nothing was done" : "No answer from the model")
  );
}

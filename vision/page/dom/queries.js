// Searches of the whole document, which cost time in step with its size. Their answers are kept until it changes.
import { fits } from "./tree.js";

/** What a walk of the view can miss, since it need not be drawn within its parent. */
const STRAYS = {
  layers: '[style*="fixed"], [popover]',
  inputs: "input[role], input[aria-haspopup], input[type=range], textarea[aria-label], [role=textbox]",
};

/** @type {Map<string, Element[]>} */
const answers = new Map();
const changeWatcher = new MutationObserver(forgetAnswers);

/** It stops watching too, so a busy page pays for one notice between two searches. */
function forgetAnswers() {
  answers.clear();
  changeWatcher.disconnect();
}

/**
 * @param {string} selector from a style sheet
 * @returns {readonly Element[]}
 */
export function allMatching(selector) {
  if (changeWatcher.takeRecords().length > 0) forgetAnswers();
  const known = answers.get(selector);
  if (known) return known;
  // :is() forgives what a style sheet accepts and a query does not.
  const found = [...document.querySelectorAll(/^[\w.#[\]*="-]+$/.test(selector) ? selector : `:is(${selector})`)];
  // What a pseudo-class such as :checked matches can change while the document does not.
  if (selector.includes(":")) return found;
  if (answers.size === 0) changeWatcher.observe(document, { subtree: true, childList: true, attributes: true });
  answers.set(selector, found);
  return found;
}

/**
 * One search finds all kinds, since most of its time goes on getting from element to element.
 * @param {keyof STRAYS} kind
 */
export const strays = (kind) =>
  allMatching(Object.values(STRAYS).join()).filter((element) => fits(element, STRAYS[kind]));

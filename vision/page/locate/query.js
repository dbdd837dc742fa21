// Answers a program's question about a locator.
import { elementsBelow } from "../dom/markup_tree.js";
import { shadowOf } from "../dom/tree.js";
import { isPrivate } from "../dom/values.js";
import { followRedraws } from "../identity/sightings.js";
import { isVisible } from "../layout/visibility.js";
import { describeMatch, READINGS } from "./readings.js";
import { beginScreening, metUnscreened, PROTECTED } from "./screening.js";
import { compileSteps, unopenedHosts } from "./steps.js";
import { forgetTexts } from "./text.js";

const MOST_DESCRIBED = 5;

/**
 * @typedef {object} Question
 * @property {import("./steps.js").Step[]} steps
 * @property {"count" | "one" | "oneVisible" | "each"} take
 * @property {string} reading one of READINGS
 * @property {unknown} [argument] for the reading
 * @property {number} mostEntries
 * @property {number} mostCharacters
 * @property {string} filter as beginScreening takes it
 */

/**
 * @param {Question} question
 * @returns {{ count: number, value?: unknown, matches?: object[], isProtected?: boolean, needs?: string }}
 */
function answer({ steps, take, reading, argument, mostEntries }) {
  let found = compileSteps(steps)(document);
  if (take === "oneVisible" && found.length > 1 && found.filter(isVisible).length === 1)
    found = found.filter(isVisible);
  const count = found.length;
  const read = (/** @type {Element} */ element) => READINGS[reading](element, argument);
  if (take === "count" || (count > mostEntries && take === "each")) return { count };
  if (take === "each")
    return { count, value: found.map(read).map((entry) => ("value" in entry ? entry.value : PROTECTED)) };
  if (count > 1) return { count, matches: found.slice(0, MOST_DESCRIBED).map(describeMatch) };
  return count === 1 ? { count, ...read(found[0]) } : { count };
}

/** Every answer has all of these keys. */
const NO_ANSWER = {
  count: 0,
  value: null,
  matches: [],
  isProtected: false,
  isTooLong: false,
  needs: null,
  syntaxError: null,
  needsScreening: false,
  needsRoots: false,
};

/**
 * Also says what the host must supply before the answer is complete.
 * @param {Question} question
 */
export function query(question) {
  beginScreening(question.filter);
  unopenedHosts.clear();
  // An action may follow that has the page show a password. It stays protected if it was known before.
  if (question.reading === "handle") elementsBelow(document, "input[type=password]").forEach(isPrivate);
  if (question.reading === "handle") followRedraws();
  try {
    const answered = answer(question);
    // Refused here, since sending it can take longer than a page has to answer.
    if ([answered.value].flat().join("").length > question.mostCharacters) return { ...NO_ANSWER, isTooLong: true };
    return { ...NO_ANSWER, ...answered, needsScreening: metUnscreened(), needsRoots: unopenedHosts.size > 0 };
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "SyntaxError") throw error;
    return { ...NO_ANSWER, syntaxError: /** @type {Error} */ (error).message.replace(/^Failed to execute .*?: /, "") };
  } finally {
    forgetTexts();
  }
}

export const hostsToOpen = () => [...unopenedHosts].filter((host) => !shadowOf(host));

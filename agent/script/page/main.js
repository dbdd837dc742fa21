// The functions that code mode calls in a document. They are loaded only into documents that a program works on.
import { CONTROL_FUNCTIONS, saveMedia } from "./controls.js";
import { elementsBelow, isVisible } from "./dom.js";
import { compileSteps, unopenedHosts } from "./query.js";
import { describeMatch, READINGS } from "./readings.js";
import { beginScreening, learnScreened, metUnscreened, PROTECTED, wordsToScreen } from "./screening.js";
import { addClosedRoot, closest, elementOf, focusedElement, handleOf, isPrivate, shadowOf } from "./shared.js";
import { forgetTexts } from "./text.js";

const MOST_DESCRIBED = 5;

/**
 * @typedef {object} Question
 * @property {import("./query.js").Step[]} steps
 * @property {"count" | "one" | "oneVisible" | "each"} take
 * @property {string} reading one of READINGS
 * @property {unknown} [argument] for the reading
 * @property {number} mostEntries
 * @property {number} mostCharacters
 * @property {string} filter as beginScreening takes it
 */

/** @param {Question} question */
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

/** Whether a field that a picture must not show has a value. A password field draws dots. */
function showsPrivateValue(/** @type {import("./dom.js").Root} */ root = document) {
  const isShowing = (/** @type {Element} */ element) =>
    element instanceof HTMLInputElement && element.type !== "password" && element.value !== "" && isPrivate(element);
  /** @type {(element: Element) => boolean} */
  const hidesOne = (element) => {
    const closedRoot = element.shadowRoot ? null : shadowOf(element);
    return closedRoot ? showsPrivateValue(closedRoot) : false;
  };
  return elementsBelow(root).some((element) => isShowing(element) || hidesOne(element));
}

const selectedText = () => (closest(focusedElement(), isPrivate) ? "" : String(getSelection() ?? ""));

export default {
  /**
   * Also says what the host must supply before the answer is complete.
   * @param {Question} question
   */
  query(question) {
    beginScreening(question.filter);
    unopenedHosts.clear();
    // An action may follow that has the page show a password. It stays protected if it was known before.
    if (question.reading === "handle") elementsBelow(document, "input[type=password]").forEach(isPrivate);
    try {
      const answered = answer(question);
      // Refused here, since sending it can take longer than a page has to answer.
      if ("value" in answered && [answered.value].flat().join("").length > question.mostCharacters)
        return { isTooLong: true };
      return { ...answered, needsScreening: metUnscreened(), needsRoots: unopenedHosts.size > 0 };
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "SyntaxError") throw error;
      return { syntaxError: /** @type {Error} */ (error).message.replace(/^Failed to execute .*?: /, "") };
    } finally {
      forgetTexts();
    }
  },
  /**
   * Calls one of CONTROL_FUNCTIONS. Null if the element is gone.
   * @param {number} handle
   * @param {string} name
   * @param {unknown} argument
   */
  withElement(handle, name, argument) {
    const element = elementOf(handle);
    return element ? { result: CONTROL_FUNCTIONS[name](element, argument) } : null;
  },
  /** @param {Element} element */
  handleIfConnected: (element) => (element.isConnected ? handleOf(element) : null),
  unopenedHosts: () => [...unopenedHosts].filter((host) => !shadowOf(host)),
  title: () => document.title,
  loadState: () => ({ isParsed: document.readyState !== "loading", isLoaded: document.readyState === "complete" }),
  scrollTo: (/** @type {number} */ left, /** @type {number} */ top) => scrollTo({ left, top, behavior: "instant" }),
  addClosedRoot,
  learnScreened,
  saveMedia,
  selectedText,
  showsPrivateValue,
  wordsToScreen,
};

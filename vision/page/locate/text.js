// Finds elements by their words.
import { childElementsOf, childNodesOf } from "../dom/markup_tree.js";
import { referencedBy } from "../dom/tree.js";
import { isPrivate } from "../dom/values.js";
import { normalized } from "../text/matching.js";
import { screened, screenedAttribute, screenedData } from "./screening.js";

/** @typedef {import("../text/matching.js").TextTest} TextTest */

/** @type {Map<Node, string>} */
let knownTexts = new Map();

/** The page may change between queries. */
export function forgetTexts() {
  knownTexts = new Map();
}

/** @param {Node} node */
const isUnread = (node) => /^(SCRIPT|NOSCRIPT|STYLE)$/.test(node.nodeName) || document.head?.contains(node);

/**
 * All the text in it, shown or not, with that of open shadow roots.
 * @param {Node} node
 * @returns {string}
 */
export function textOf(node) {
  if (node instanceof Text) return screenedData(node);
  let text = knownTexts.get(node);
  if (text !== undefined) return text;
  text = "";
  if (node instanceof HTMLInputElement) {
    if (/^(submit|button|reset)$/.test(node.type) && !isPrivate(node)) text = screened(node.value);
  } else if (!isUnread(node) && !(node instanceof Element && isPrivate(node))) {
    for (const child of childNodesOf(node)) text += textOf(child);
    if (node instanceof Element && node.shadowRoot instanceof ShadowRoot) text += textOf(node.shadowRoot);
  }
  knownTexts.set(node, text);
  return text;
}

/**
 * @param {Element} element
 * @param {TextTest} test
 */
export const hasText = (element, test) => !isUnread(element) && test(textOf(element));

/**
 * Whether it has the text, and no child has.
 * @param {Element} element
 * @param {TextTest} test
 */
export const isInnermostWith = (element, test) =>
  hasText(element, test) &&
  !childElementsOf(element).some((child) => test(textOf(child))) &&
  !(element.shadowRoot instanceof ShadowRoot && test(textOf(element.shadowRoot)));

/**
 * Whether one run of text between its child elements is this text.
 * @param {Element} element
 * @param {string} text
 */
export function hasOwnText(element, text) {
  if (isUnread(element) || isPrivate(element)) return false;
  const runs = [element instanceof HTMLInputElement ? textOf(element) : ""];
  for (const child of childNodesOf(element)) {
    if (child instanceof Text) runs[runs.length - 1] += textOf(child);
    else if (child instanceof Element) runs.push("");
  }
  const written = runs.filter(Boolean);
  return (written.length > 0 ? written : [""]).some((run) => normalized(run) === normalized(text));
}

/**
 * @param {Element} element
 * @returns {Element[]}
 */
export function labelElementsOf(element) {
  const { labels } = /** @type {HTMLInputElement} */ (element);
  return labels instanceof NodeList ? [...labels] : [];
}

/** @param {Element} element */
export function labelTextsOf(element) {
  const referenced = referencedBy(element, "aria-labelledby");
  if (referenced.length > 0) return referenced.map(textOf);
  const own = screenedAttribute(element, "aria-label");
  return own?.trim() ? [own] : labelElementsOf(element).map(textOf);
}

// The document's words as a program may know them. Whatever a locator tests or reads comes through here, for a test on
// the real words would give a secret away letter by letter.
//
// Secrets never come to a page's process. So while there are any, words count as empty until the host has passed them
// through its filter, and a query that met such words is run again.
import { childNodesOf } from "../dom/markup_tree.js";
import { shadowOf } from "../dom/tree.js";
import { isPrivate } from "../dom/values.js";

export const PROTECTED = "[PROTECTED CONTROL]";
/** Frameworks copy a field's value to its attributes. */
const VALUE_ATTRIBUTE = /^(value|aria-value(text|now))$/i;
const SHORTEST_COPY = 3;
/** With more unknown words than this, the document has changed enough to be screened again as a whole. */
const MOST_LATE_WORDS = 100;

let filterName = "";
let hasSecrets = false;
/** @type {Map<Text, { real: string, shown: string }>} */
let screenedNodes = new Map();
/** @type {Map<string, string>} */
let screenedWords = new Map();
/** @type {Set<string>} */
let unscreenedWords = new Set();
let metUnscreenedNode = false;
/** @type {{ nodes: Text[], texts: string[], words: string[], isWhole: boolean }} */
let submitted;

/** @param {string} filter names the host's filter as it is now, which learns one-time codes; empty if there is none */
export function beginScreening(filter) {
  if (filter !== filterName) [screenedNodes, screenedWords] = [new Map(), new Map()];
  filterName = filter;
  hasSecrets = filter !== "";
  unscreenedWords = new Set();
  metUnscreenedNode = false;
}

export const isScreening = () => hasSecrets;
export const metUnscreened = () => metUnscreenedNode || unscreenedWords.size > 0;

/** @param {string} words that stand alone, such as a name */
export function screened(words) {
  if (!hasSecrets || words === "") return words;
  if (!screenedWords.has(words)) unscreenedWords.add(words);
  return screenedWords.get(words) ?? "";
}

/** @param {Text} node */
export function screenedData(node) {
  if (!hasSecrets) return node.data;
  const known = screenedNodes.get(node);
  if (known?.real === node.data) return known.shown;
  metUnscreenedNode = true;
  return "";
}

/**
 * @param {Element} element
 * @param {string} name
 */
export function screenedAttribute(element, name) {
  const value = element.getAttribute(name);
  if (!value) return value;
  return isProtectedAttribute(element, name) ? PROTECTED : screened(value);
}

/**
 * @param {Element} element
 * @param {string} name
 */
export function isProtectedAttribute(element, name) {
  if (!isPrivate(element)) return false;
  const held = element instanceof HTMLInputElement ? element.value : "";
  const mayBeCopy = /^(data-|title$)/i.test(name) && !/^data-test/i.test(name) && held.length >= SHORTEST_COPY;
  return VALUE_ATTRIBUTE.test(name) || (mayBeCopy && Boolean(element.getAttribute(name)?.includes(held)));
}

/**
 * As textContent.
 * @param {Node} node
 * @returns {string}
 */
export function screenedContent(node) {
  if (!hasSecrets) return node.textContent ?? "";
  if (node instanceof Text) return screenedData(node);
  return node instanceof Element && isPrivate(node) ? "" : [...childNodesOf(node)].map(screenedContent).join("");
}

/**
 * Whether the element holds a part of a secret that goes on outside it, or the text of a protected field. No filter
 * could tell that from its own words.
 * @param {Element} element
 */
export function holdsFragment(element) {
  if (!hasSecrets) return false;
  const [real, shown] = [element.textContent ?? "", screenedContent(element)];
  return real !== shown && screened(real).replace(/\s/g, "") !== shown.replace(/\s/g, "");
}

/** What the host has to filter: the document's text in order, as a secret may span nodes, and words that stand alone. */
export function wordsToScreen() {
  /** @type {Text[]} */
  const nodes = [];
  const words = new Set(unscreenedWords);
  const visit = (/** @type {Node} */ node) => {
    if (node instanceof Text) nodes.push(node);
    if (node instanceof Element) {
      for (const name of node.getAttributeNames()) words.add(node.getAttribute(name) ?? "");
      const root = shadowOf(node);
      if (root) visit(root);
    }
    for (const child of childNodesOf(node)) visit(child);
  };
  // One visit serves every later step of the query, and the queries after it.
  const isWhole = metUnscreenedNode || screenedWords.size === 0 || words.size > MOST_LATE_WORDS;
  if (isWhole) visit(document);
  submitted = { nodes, texts: nodes.map((node) => node.data), words: [...words], isWhole };
  return { texts: submitted.texts, words: submitted.words };
}

/**
 * @param {Record<number, string>} texts those that the filter changed, by their place in what was submitted
 * @param {Record<number, string>} words the same
 */
export function learnScreened(texts, words) {
  if (submitted.isWhole) {
    const entryAt = (/** @type {number} */ at) => ({
      real: submitted.texts[at],
      shown: texts[at] ?? submitted.texts[at],
    });
    screenedNodes = new Map(submitted.nodes.map((node, at) => [node, entryAt(at)]));
  }
  submitted.words.forEach((real, at) => screenedWords.set(real, words[at] ?? real));
}

// The words by which a row, a section or a page is known again.
import { takesText } from "../dom/roles.js";
import { childrenOf, collapse, fits } from "../dom/tree.js";

/** What these say changes while the record that they belong to stays the same. */
const PASSING = "time, output, [role=status], [role=alert], [role=timer], [role=tooltip]";
/** A word, or a number that names something, as in "Invoice 7" and "#7". Other numbers count or measure. */
const NAMING_WORD = /\p{N}*\p{L}[\p{L}\p{N}]*|(?<=\p{Lu}\p{L}*[ -]|#)\d+(?![:.,]?\d)|^\d{3,}$/gu;

/**
 * The runs of text in the nodes, without what fields hold.
 * @param {Iterable<Node>} nodes
 * @param {number} most
 * @param {(element: Element) => boolean} [isLeftOut]
 */
export function phrasesIn(nodes, most, isLeftOut = () => false) {
  /** @type {string[]} */
  const phrases = [];
  let budget = 20 * most + 100;
  const visit = (/** @type {Iterable<Node>} */ siblings) => {
    for (const node of siblings) {
      if (phrases.length === most || budget-- <= 0) return;
      const text = node instanceof Text ? node.data : node instanceof HTMLImageElement ? node.alt : "";
      if (/\S/.test(text)) phrases.push(collapse(text));
      if (node instanceof Element && !takesText(node) && !fits(node, PASSING) && !isLeftOut(node))
        visit(childrenOf(node));
    }
  };
  visit(nodes);
  return phrases;
}

/**
 * @param {string[]} phrases
 * @returns {string[]}
 */
export const wordsOf = (phrases) => phrases.flatMap((phrase) => phrase.match(/[\p{L}\p{N}]+/gu) ?? []);

/**
 * "Inbox (3)" and "Inbox (4)" have the same, and "Invoice 3" and "Invoice 4" have not.
 * @param {string[]} phrases
 * @returns {string[]}
 */
export const namingWordsOf = (phrases) => phrases.flatMap((phrase) => phrase.match(NAMING_WORD) ?? []);

/**
 * @param {string[]} all
 * @param {string[]} some
 */
export const includesAll = (all, some) => some.every((each) => all.includes(each));

// The lines of shown text in any part of the page, for saying what a control stands beside or belongs to.
import { takesText } from "../dom/roles.js";
import { childrenOf, collapse, parentOf } from "../dom/tree.js";
import { drawnText } from "../text/marks.js";
import { pageNodes } from "./view_tree.js";
import { shownBoxOf } from "./visibility.js";

const MOST_VISITED = 150;

/** @type {ReturnType<typeof pageNodes> | undefined} for the current call only */
let nodes;

/** @param {Element | null} element */
function nodeOf(element) {
  if (!nodes) queueMicrotask(() => (nodes = undefined));
  nodes ??= pageNodes();
  return element ? nodes(element) : undefined;
}

/**
 * A phrase is never cut where markup splits its words, or the redactor might not know a secret in it.
 * @param {Iterable<Node>} roots
 * @param {number} most
 * @param {(element: Element) => unknown} isLeftOut
 */
export function shownPhrases(roots, most, isLeftOut) {
  /** @type {string[]} */
  const phrases = [];
  let [phrase, budget] = ["", MOST_VISITED];
  const end = () => {
    if (budget > 0 && phrases.length < most && /[\p{L}\p{N}]/u.test(phrase)) phrases.push(collapse(drawnText(phrase)));
    phrase = "";
  };
  const visit = (/** @type {Iterable<Node>} */ siblings) => {
    for (const node of siblings) {
      if (phrases.length === most || --budget <= 0) return;
      if (node instanceof Text) {
        const holder = node.data.trim() !== "" && nodeOf(parentOf(node));
        phrase += holder && shownBoxOf(node, holder) ? node.data : " ";
      } else if (node instanceof Element) {
        const display = takesText(node) || isLeftOut(node) ? undefined : nodeOf(node)?.display;
        const breaks = display !== "inline" || node.localName === "br";
        if (breaks) end();
        if (display) visit(childrenOf(node));
        if (breaks) end();
      }
    }
  };
  visit(roots);
  end();
  return phrases;
}

// The words that stand beside a control, where no box of their own holds the two together.
import { boxOf } from "../dom/boxes.js";
import { isNativeToggle, widgetRole } from "../dom/roles.js";
import { fits, parentOf } from "../dom/tree.js";
import { shownPhrases } from "../layout/shown_phrases.js";
import { CELL, headerOver } from "../layout/tables.js";

/** @typedef {"previousSibling" | "nextSibling"} Step */

export const FIELD =
  "input:not([type=hidden]), select, textarea, [contenteditable], " +
  "[role=switch], [role=checkbox], [role=radio], [role=combobox], [role=textbox], [role=slider], [role=spinbutton]";
const LEVELS_CLIMBED = 4;
const SIBLINGS_READ = 8;
const MOST_PEERS = 40;
/** In characters. Longer text beside a field explains it, and is no label. */
const LONGEST_LABEL = 100;
/** A label and its explanation. */
const MOST_LINES = 2;

/**
 * Its siblings on one side, the nearest first, and the peer that ends them.
 * @param {Node} box
 * @param {Step} step
 * @param {(node: Node) => boolean} isPeer
 */
export function runBeside(box, step, isPeer) {
  const nodes = [];
  let node = box[step];
  for (; node && !isPeer(node) && nodes.length < SIBLINGS_READ; node = node[step]) nodes.push(node);
  return { nodes, peer: node && isPeer(node) ? node : undefined };
}

/**
 * Whether each of the peers comes before its words. Then the first has none on its line before it, and the last has some after it.
 * @param {Node} box
 * @param {(node: Node) => boolean} isPeer
 */
export function wordsFollow(box, isPeer) {
  const hasWordsAtEnd = (/** @type {Step} */ step) => {
    let [end, run] = [box, runBeside(box, step, isPeer)];
    for (let passed = 0; run.peer && passed < MOST_PEERS; passed++)
      [end, run] = [run.peer, runBeside(run.peer, step, isPeer)];
    const { top, bottom } = boxOf(end);
    const isLevel = (/** @type {Node} */ node) => boxOf(node).top < bottom && boxOf(node).bottom > top;
    return run.nodes.some((node) => (isLevel(node) || node instanceof HTMLLabelElement) && labelIn(node) !== "");
  };
  return hasWordsAtEnd("nextSibling") && !hasWordsAtEnd("previousSibling");
}

/** @param {Node} node */
function labelIn(node) {
  const phrases = shownPhrases([node], MOST_LINES + 1, (part) => widgetRole(part) === "button" || fits(part, "h1, h2"));
  return phrases.length <= MOST_LINES && phrases[0]?.length <= LONGEST_LABEL ? phrases[0] : "";
}

/**
 * The nearest words that share a line or a column with the box. A `label` counts for more than nearer text.
 * @param {Element} box
 * @param {Node[]} nodes
 */
function labelAmong(box, nodes) {
  const own = boxOf(box);
  const aligned = nodes.filter((node) => {
    const { left, top, right, bottom } = boxOf(node);
    return (top < own.bottom && bottom > own.top) || (left < own.right && right > own.left);
  });
  const label = aligned.find((node) => node instanceof HTMLLabelElement && !node.control);
  return (label ? [label] : aligned).values().map(labelIn).find(Boolean) ?? "";
}

/**
 * The header of a cell's column, or else the cell before it.
 * @param {Element} cell
 * @param {(node: Node) => boolean} holdsField
 */
function labelOfCell(cell, holdsField) {
  const header = headerOver(cell);
  if (header) return shownPhrases([header], 1, () => false)[0] ?? "";
  const before = cell.previousElementSibling;
  return before && !holdsField(before) ? labelIn(before) : "";
}

/** @param {Element} field */
export function labelBeside(field) {
  const holdsField = (/** @type {Node} */ node) =>
    node instanceof Element &&
    (fits(node, FIELD) ||
      node.querySelector(FIELD) !== null ||
      (node.localName === field.localName && field.classList.length > 0 && node.classList[0] === field.classList[0]));
  let fallback = "";
  /** @type {Element | null} */
  let box = field;
  for (let level = 0; box && box !== document.body && level < LEVELS_CLIMBED; level++, box = parentOf(box)) {
    if (fits(box, CELL)) return labelOfCell(box, holdsField) || fallback;
    const [before, after] = [runBeside(box, "previousSibling", holdsField), runBeside(box, "nextSibling", holdsField)];
    const following = labelAmong(box, after.nodes);
    // Words after a lone field may be its unit, with its label further out.
    const isLabel = after.nodes.some((node) => node instanceof HTMLLabelElement) || before.peer || after.peer;
    if (following && (isNativeToggle(field) || (isLabel && wordsFollow(box, holdsField)))) return following;
    const leading = labelAmong(box, before.nodes);
    if (leading) return leading;
    fallback ||= after.peer ? "" : following;
    if (before.peer) break;
  }
  return fallback;
}

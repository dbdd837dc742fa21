// Whose control it is, where several have one name: "Remove" of "Toaster".
import { nameOf } from "../dom/names.js";
import { fits, parentOf } from "../dom/tree.js";
import { isRepeated, LIST_ROW, sharedBoxes } from "../identity/rows.js";
import { HEADING } from "../identity/sections.js";
import { TALLEST_DATA_CELL } from "../layout/flow.js";
import { shownPhrases } from "../layout/shown_phrases.js";
import { runBeside, wordsFollow } from "./beside.js";

/** @typedef {import("./controls.js").ControlItem} ControlItem */

const PHRASES_COMPARED = 4;
const MOST_COMPARED_IN_A_ROW = 8;
const LEVELS_CLIMBED = 16;
const LEVELS_IN_A_ROW = 7;
/** So many are a crowd, which is folded. */
const MOST_TWINS = 120;

/**
 * The boxes around a control that hold none of its twins, the smallest first.
 * @param {Element} control
 * @param {Set<Element>} shared
 */
function boxesOf(control, shared) {
  const boxes = [control];
  for (let box = parentOf(control); box && !shared.has(box) && box !== document.body; box = parentOf(box))
    if (boxes.push(box) === LEVELS_CLIMBED) break;
  return boxes;
}

/**
 * The nearest heading before the control, or the name of a box around it.
 * @param {Element[]} boxes
 */
function sectionOf(boxes) {
  for (const box of boxes) {
    if (box !== boxes[0] && box.ariaLabel) return [nameOf(box, false)];
    for (const node of runBeside(box, "previousSibling", () => false).nodes) {
      const heading =
        node instanceof Element && (fits(node, HEADING) ? node : fits(node, "header") && node.querySelector(HEADING));
      if (heading) return shownPhrases([heading], 1, () => false);
    }
  }
  return [];
}

/**
 * @param {Node} node
 * @param {Element} box
 */
const isLike = (node, box) =>
  node instanceof Element &&
  node.parentNode === box.parentNode &&
  node.localName === box.localName &&
  node.classList[0] === box.classList[0] &&
  Math.abs(node.clientWidth - box.clientWidth) <= Math.min(node.clientWidth, box.clientWidth) / 2;

/**
 * A table's row, or the box that stands among those of its twins. It may be the control itself.
 * @param {Element[]} boxes
 * @param {Set<Element>} holders the widest box of each twin
 */
function rowIn(boxes, holders) {
  const widest = boxes[boxes.length - 1];
  const isInList = holders.size === 1 || [...holders].some((other) => other !== widest && isLike(other, widest));
  return (
    boxes.findLast((box) => fits(box, "tr, [role=row]") && box.clientHeight <= TALLEST_DATA_CELL) ??
    (isInList && boxes.length <= LEVELS_IN_A_ROW ? widest : undefined)
  );
}

/**
 * Where no box holds a control together with its words, they stand between it and the next one like it.
 * @param {Element} box
 */
function looseRowOf(box) {
  const isPeer = (/** @type {Node} */ node) => isLike(node, box);
  if (fits(box, LIST_ROW)) return [];
  if (wordsFollow(box, isPeer)) return runBeside(box, "nextSibling", isPeer).nodes;
  return runBeside(box, "previousSibling", isPeer).nodes.reverse();
}

/**
 * Words that may tell the control from its twins, the likeliest first.
 * @param {Element[]} boxes
 * @param {Element | undefined} row
 * @param {number} most
 */
function cluesIn(boxes, row, most) {
  const [control] = boxes;
  // Links and icons that only happen to be alike belong to nothing.
  if (!row) return control.localName === "a" || nameOf(control) === "" ? [] : sectionOf(boxes);
  const phrasesIn = (/** @type {Node[]} */ nodes) =>
    shownPhrases(nodes, most, (part) => part === control || fits(part, "button, [role=button]"));
  const heading = row.querySelector(HEADING);
  const clues = heading ? phrasesIn([heading]) : [];
  if (clues.length < most) clues.push(...phrasesIn([row]));
  if (clues.length === 0) clues.push(...phrasesIn(looseRowOf(row)));
  return clues.length < most ? [...clues, ...sectionOf(boxes)] : clues;
}

/**
 * Whether a control that is listed once has twins in rows that are not listed.
 * @param {Element} control
 * @param {ControlItem} item
 */
function rowAmongTwins(control, { role, name }) {
  if (role !== "button" || name === "") return undefined;
  const row = boxesOf(control, new Set())
    .slice(0, LEVELS_IN_A_ROW)
    .find((box) => box !== control && isRepeated(box, CSS.escape(control.localName)));
  const hasTwin = (/** @type {Element | null} */ other) =>
    [...(other?.querySelectorAll(CSS.escape(control.localName)) ?? [])]
      .slice(0, MOST_COMPARED_IN_A_ROW)
      .some((twin) => twin.textContent === control.textContent && nameOf(twin) === name);
  return row && (hasTwin(row.previousElementSibling) || hasTwin(row.nextElementSibling)) ? row : undefined;
}

/**
 * Numbers may be positions or amounts, and two capitals are the initials in an avatar.
 * @param {string} clue
 */
const isWordy = (clue) => /\p{L}/u.test(clue) && !/^\p{Lu}{1,2}$/u.test(clue);

/** @param {Element[]} links */
const leadToOnePlace = (links) =>
  links.every((link) => fits(link, "a[href]:not([href='#'], [href^=javascript])")) &&
  new Set(links.map((link) => link.getAttribute("href"))).size === 1;

/**
 * Gives each such item its `owner`.
 * @param {[Element, ControlItem][]} listed
 */
export function noteOwners(listed) {
  const groups = Map.groupBy(listed, ([, { role, name, states }]) => `${role} ${name} ${states.hint} ${states.text}`);
  for (const group of groups.values()) {
    const twins = group.map(([element]) => element);
    const row = group.length === 1 ? rowAmongTwins(...group[0]) : undefined;
    if (group.length === 1 ? !row : group.length > MOST_TWINS || leadToOnePlace(twins)) continue;
    const shared = row?.parentElement ? new Set([row.parentElement]) : sharedBoxes(twins);
    const paths = group.map(([element]) => boxesOf(element, shared));
    const holders = new Set(paths.map((boxes) => boxes[boxes.length - 1]));
    // A row's first words are mostly enough.
    const cluesOfEach = (/** @type {number} */ most) =>
      paths.map((boxes) => cluesIn(boxes, rowIn(boxes, holders), most));
    let clues = cluesOfEach(1);
    const areTelling =
      new Set(clues.map(([first]) => first).filter((first) => isWordy(first ?? ""))).size === group.length;
    if (!areTelling) clues = cluesOfEach(PHRASES_COMPARED);
    const counts = Map.groupBy(
      clues.flatMap((each) => [...new Set(each)]),
      String,
    );
    const rank = (/** @type {string} */ clue) => 2 * (counts.get(clue)?.length ?? 0) + (isWordy(clue) ? 0 : 1);
    group.forEach(([, item], at) => {
      const [best] = clues[at].toSorted((a, b) => rank(a) - rank(b));
      if (best && (group.length === 1 || counts.get(best)?.length !== group.length)) item.owner = best;
    });
  }
}

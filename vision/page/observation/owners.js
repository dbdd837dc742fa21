// Whose control it is, where several have one name: "Remove" of "Toaster".
import { nameOf } from "../dom/names.js";
import { fits, parentOf } from "../dom/tree.js";
import { isRepeated, LIST_ROW, sharedBoxes } from "../identity/rows.js";
import { TALLEST_DATA_CELL } from "../layout/flow.js";
import { shownPhrases } from "../layout/shown_phrases.js";

/** @typedef {import("./controls.js").ControlItem} ControlItem */

const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading], legend, caption";
const PHRASES_COMPARED = 4;
const SIBLINGS_READ = 8;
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
 * Its siblings before it, the nearest first.
 * @param {Element} box
 */
function* nodesBefore(box) {
  let node = box.previousSibling;
  for (let passed = 0; node && passed < SIBLINGS_READ; passed++, node = node.previousSibling) yield node;
}

/**
 * The nearest heading before the control, or the name of a box around it.
 * @param {Element[]} boxes
 */
function sectionOf(boxes) {
  for (const box of boxes) {
    if (box !== boxes[0] && box.ariaLabel) return [nameOf(box, false)];
    for (const node of nodesBefore(box)) {
      const heading =
        node instanceof Element && (fits(node, HEADING) ? node : fits(node, "header") && node.querySelector(HEADING));
      if (heading) return shownPhrases([heading], 1, () => false);
    }
  }
  return [];
}

/**
 * Words that may tell the control from its twins, the likeliest first.
 * @param {Element[]} boxes
 * @param {Set<Element>} holders the widest box of each twin
 * @param {number} most
 */
function cluesIn(boxes, holders, most) {
  const [control, widest] = [boxes[0], boxes[boxes.length - 1]];
  const phrasesIn = (/** @type {Iterable<Node>} */ nodes) =>
    shownPhrases(nodes, most, (part) => part === control || fits(part, "button, [role=button]"));
  const isLike = (/** @type {Element} */ other) =>
    other.parentNode === widest.parentNode &&
    other.localName === widest.localName &&
    other.classList[0] === widest.classList[0] &&
    Math.abs(other.clientWidth - widest.clientWidth) <= Math.min(other.clientWidth, widest.clientWidth) / 2;
  const isInList = holders.size === 1 || [...holders].some((other) => other !== widest && isLike(other));
  const row =
    boxes.findLast((box) => fits(box, "tr, [role=row]") && box.clientHeight <= TALLEST_DATA_CELL) ??
    (isInList && boxes.length <= LEVELS_IN_A_ROW ? widest : undefined);
  // Links and icons that only happen to be alike belong to nothing.
  if (!row && (control.localName === "a" || nameOf(control) === "")) return [];
  if (!row) return sectionOf(boxes);
  if (row === control && fits(control, "tr, [role=row]")) return [];
  const heading = row.querySelector(HEADING);
  const own = heading ? phrasesIn([heading]) : [];
  if (own.length < most) own.push(...phrasesIn([row]));
  if (own.length > 0) return own.length < most ? [...own, ...sectionOf(boxes)] : own;
  if (fits(widest, LIST_ROW)) return [];
  // Loose cells make a row of what comes before the control, back to the last one like it.
  const before = [...nodesBefore(widest)];
  const start = before.findIndex((node) => node instanceof Element && isLike(node));
  return [...phrasesIn(before.slice(0, start < 0 ? undefined : start).reverse()), ...sectionOf(boxes)];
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
      .slice(0, SIBLINGS_READ)
      .some((twin) => twin.textContent === control.textContent && nameOf(twin) === name);
  return row && (hasTwin(row.previousElementSibling) || hasTwin(row.nextElementSibling)) ? row : undefined;
}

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
    let clues = paths.map((boxes) => cluesIn(boxes, holders, 1));
    const areTelling =
      new Set(clues.map(([first]) => first).filter((first) => /\p{L}/u.test(first ?? ""))).size === group.length;
    if (!areTelling) clues = paths.map((boxes) => cluesIn(boxes, holders, PHRASES_COMPARED));
    const counts = Map.groupBy(
      clues.flatMap((each) => [...new Set(each)]),
      String,
    );
    // Numbers come last, as they may be positions or amounts.
    const rank = (/** @type {string} */ clue) => 2 * (counts.get(clue)?.length ?? 0) + (/\p{L}/u.test(clue) ? 0 : 1);
    group.forEach(([, item], at) => {
      const [best] = clues[at].toSorted((a, b) => rank(a) - rank(b));
      if (best && (group.length === 1 || counts.get(best)?.length !== group.length)) item.owner = best;
    });
  }
}

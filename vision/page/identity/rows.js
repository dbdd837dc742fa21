// The row or card that a control belongs to, and whether a row is still that of the same record.
import { isNativeField } from "../dom/roles.js";
import { fits, parentOf, selfAndAncestors } from "../dom/tree.js";
import { includesAll, phrasesIn, wordsOf } from "./phrases.js";

export const LIST_ROW = "tr, li, article, [role=row], [role=listitem], [role=option], [role=treeitem]";
const AROUND_ROWS = "html, body, main, dialog, [role=main], [role=dialog]";
/** A box that says more is a part of the page. */
const MOST_PHRASES = 60;
const NEIGHBOURS = 3;
const LONGEST_RUN = 12;
const MOST_ROWS_COMPARED = 500;

/**
 * How to get from a control to its row. Where no box makes one, as in a grid of loose cells, the row is the run of
 * nodes between the control's namesakes.
 * @typedef {{ depth: number, isRun: boolean }} WayToRow
 */
/**
 * @typedef {object} Row
 * @property {string[]} phrases
 * @property {string} values what its fields hold
 * @property {string[][][]} neighbours the phrases of the rows before it and of those after it, the nearest first
 * @property {number} count of the rows in its list
 * @property {boolean} hasTwin another row of the list says just the same
 */

/**
 * Whether a neighbour is built the same way, around such a control.
 * @param {Element} box
 * @param {string} control a selector
 */
export function isRepeated(box, control) {
  if (fits(box, LIST_ROW)) return true;
  if (fits(box, "td, th, [role=cell], [role=gridcell]") || box instanceof HTMLFormElement) return false;
  return [box.previousElementSibling, box.nextElementSibling].some(
    (other) =>
      other?.localName === box.localName &&
      other.classList[0] === box.classList[0] &&
      other.firstElementChild?.localName === box.firstElementChild?.localName &&
      other.querySelector(control) !== null &&
      box.querySelector(control) !== null,
  );
}

/** @param {Element | null | undefined} box */
export const valuesIn = (box) =>
  Array.from(box ? Element.prototype.querySelectorAll.call(box, "input, textarea") : [], (field) =>
    isNativeField(field) ? field.value : "",
  ).join("\n");

/**
 * @param {Element} element
 * @param {number} depth
 */
export function ancestorAt(element, depth) {
  /** @type {Element | null} */
  let box = element;
  for (let level = 0; box && level < depth; level++) box = parentOf(box);
  return box;
}

/**
 * The boxes that hold more than one of the elements.
 * @param {Element[]} elements
 */
export function sharedBoxes(elements) {
  /** @type {Set<Element>[]} */
  const [held, shared] = [new Set(), new Set()];
  for (const element of elements.length > 1 ? elements : []) {
    for (const box of selfAndAncestors(element)) {
      if (shared.has(box)) break;
      (held.has(box) ? shared : held).add(box);
    }
  }
  return shared;
}

/** Reads rows. Good until the page changes. */
export class Rows {
  /** @type {Map<Element, string[]>} */
  #phrases = new Map();
  /** @type {Map<Element, Row>} */
  #rows = new Map();
  /** @type {Map<Node, string[]>} the text of each row, by list */
  #texts = new Map();

  /** @param {Element} box */
  #phrasesOf(box) {
    const phrases = this.#phrases.get(box) ?? phrasesIn([box], MOST_PHRASES);
    this.#phrases.set(box, phrases);
    return phrases;
  }

  /**
   * Nothing if the control is in no row.
   * @param {Element} control
   * @param {Set<Element>} shared the boxes that hold several controls of its role and name
   * @returns {WayToRow | undefined}
   */
  wayFrom(control, shared) {
    const boxes = [control];
    let above = parentOf(control);
    for (; above && !shared.has(above) && !fits(above, AROUND_ROWS); above = parentOf(above)) boxes.push(above);
    const saysMore = (/** @type {Element} */ box) => this.#phrasesOf(box).length > this.#phrasesOf(control).length;
    const isRow = (/** @type {Element} */ box) =>
      isRepeated(box, CSS.escape(control.localName)) && this.#phrasesOf(box).length < MOST_PHRASES;
    const widest = boxes.length - 1;
    if (above && shared.has(above)) {
      if (!saysMore(boxes[widest])) return { depth: widest, isRun: true };
      if (isRow(boxes[widest])) return { depth: widest, isRun: false };
    }
    const rows = boxes.filter(isRow);
    const row = rows.find(saysMore) ?? rows[0];
    return row && { depth: boxes.indexOf(row), isRun: false };
  }

  /**
   * @param {Element} box
   * @param {boolean} isRun
   * @returns {Row}
   */
  read(box, isRun) {
    if (isRun) return { phrases: runAround(box), values: "", neighbours: [], count: 0, hasTwin: false };
    const row = this.#rows.get(box) ?? {
      phrases: this.#phrasesOf(box),
      values: valuesIn(box),
      neighbours: [this.#beside(box, "previousElementSibling"), this.#beside(box, "nextElementSibling")],
      count: box.parentNode?.childElementCount ?? 0,
      hasTwin: this.#hasTwin(box),
    };
    this.#rows.set(box, row);
    return row;
  }

  /**
   * @param {Element} box
   * @param {"previousElementSibling" | "nextElementSibling"} step
   */
  #beside(box, step) {
    const rows = [];
    for (let other = box[step]; other && rows.length < NEIGHBOURS; other = other[step])
      rows.push(this.#phrasesOf(other));
    return rows;
  }

  /** @param {Element} box */
  #hasTwin({ parentNode: list, textContent }) {
    if (!list || list.childElementCount > MOST_ROWS_COMPARED) return false;
    const texts = this.#texts.get(list) ?? Array.from(list.children, (row) => row.textContent ?? "");
    this.#texts.set(list, texts);
    return Boolean(textContent?.trim()) && texts.indexOf(textContent ?? "") !== texts.lastIndexOf(textContent ?? "");
  }
}

/**
 * Both sides count, as there is no telling on which of them the control's own words stand.
 * @param {Element} box
 */
function runAround(box) {
  const isNamesake = (/** @type {Node} */ node) =>
    node.nodeName === box.nodeName && node.textContent === box.textContent;
  return /** @type {const} */ (["previousSibling", "nextSibling"]).map((step) => {
    const run = [];
    for (let node = box[step]; node && !isNamesake(node) && run.length < LONGEST_RUN; node = node[step]) run.push(node);
    return `${step}: ${phrasesIn(run, MOST_PHRASES).join(" ")}`;
  });
}

/**
 * The first words that its neighbours lack. Numbers come last, as they may be positions or amounts.
 * @param {Row} row
 */
function keyOf({ phrases, neighbours }) {
  const common = new Set(wordsOf(neighbours.flat(2)));
  const hasLetters = (/** @type {string} */ text) => /\p{L}/u.test(text);
  for (const phrase of [...phrases.filter(hasLetters), ...phrases]) {
    const own = wordsOf([phrase]).filter((word) => !common.has(word));
    if (own.length > 0) return own.some(hasLetters) ? own.filter(hasLetters) : own;
  }
  return [];
}

/**
 * Whether it has the place of the old row, in a list that is otherwise as it was.
 * @param {Row} old
 * @param {Row} now
 */
const standsInPlace = (old, now) =>
  old.count === now.count &&
  old.neighbours.every((side, at) => side.length === now.neighbours[at].length) &&
  old.neighbours.some(([next], at) => next?.length > 0 && next.join() === now.neighbours[at][0].join());

/**
 * Rows that are numbered anew after a deletion may differ only in what their fields hold.
 * @param {Row} old
 * @param {Row} now
 */
const hasMovedUp = (old, now) => now.count < old.count && now.values !== old.values;

/**
 * Whether a row that was drawn anew is certainly that of the same record.
 * @param {Row} old
 * @param {Row} now
 */
export function isSameRecord(old, now) {
  if (hasMovedUp(old, now)) return false;
  if (includesAll(now.phrases, old.phrases)) return true;
  const key = keyOf(old);
  return key.length > 0 && standsInPlace(old, now) && includesAll(wordsOf(now.phrases), key);
}

/**
 * Whether the page has filled the very same nodes with another record, as long lists and lists without keys do.
 * @param {Row} old
 * @param {Row} now
 * @param {boolean} hadInput which may have edited the record
 */
export function isRecycled(old, now, hadInput) {
  if (hasMovedUp(old, now)) return true;
  if (includesAll(now.phrases, old.phrases)) return false;
  const key = keyOf(old);
  const hasKey = (/** @type {string[]} */ phrases) => includesAll(wordsOf(phrases), key);
  if (hasKey(now.phrases) || old.neighbours.length === 0) return false;
  if (!standsInPlace(old, now)) return old.count > 1 || !hadInput;
  // Only this row has changed, unless two have changed places.
  return key.some((word) => /\p{L}/u.test(word)) && (!hadInput || now.neighbours.flat().some(hasKey));
}

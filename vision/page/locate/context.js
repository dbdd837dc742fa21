// The words around a candidate, which tell it from others of its name. Flow files hold them, so hidden text that was
// ever counted here has to go on counting.
import { elementOf, handleOf } from "../dom/handles.js";
import { nameOf } from "../dom/names.js";
import { isDialog, takesText } from "../dom/roles.js";
import { childrenOf, closest, collapse, descendantsOf, fits, parentOf, selfAndAncestors } from "../dom/tree.js";
import { isPrivate } from "../dom/values.js";
import { drawnText } from "../text/marks.js";
import { labelOf, lengthOf, LONGEST_LABEL } from "./candidates.js";

const LIST_ROW = "tr, li, [role=row], [role=listitem], [role=option], [role=treeitem]";
const TABLE = "table, [role=table], [role=grid], [role=treegrid]";
const TABLE_ROW = "tr, [role=row]";
const TABLE_CELL = "td, th, [role=cell], [role=gridcell]";
const ANY_HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
const IDENTIFYING_ATTRIBUTES = ["data-testid", "name", "id", "href", "value", "class"];
/** In characters. An element with more text is a part of the page, and no row. */
const LONGEST_ROW = 800;
const MOST_PHRASES = 40;

/**
 * The runs of drawn text in the nodes. Null marks the place of `own`.
 * @param {Iterable<Node>} nodes
 * @param {Element} [own]
 */
function phrasesIn(nodes, own) {
  /** @type {(string | null)[]} */
  const phrases = [""];
  const visit = (/** @type {Node} */ node) => {
    if (node instanceof Text) phrases.push((phrases.pop() ?? "") + node.data);
    if (!(node instanceof Element) || isPrivate(node) || getComputedStyle(node).display === "none") return;
    if (node === own) phrases.push(null, "");
    if ((node === own && labelOf(own)) || takesText(node) || phrases.length > 10 * MOST_PHRASES) return;
    const isHighlight = node.localName === "mark";
    if (!isHighlight) phrases.push(node instanceof HTMLImageElement ? node.alt : "", "");
    for (const child of childrenOf(node)) visit(child);
    if (!isHighlight) phrases.push("");
  };
  for (const node of nodes) visit(node);
  return phrases
    .map((phrase) => phrase && collapse(drawnText(phrase)))
    .filter((phrase) => phrase === null || (phrase !== "" && phrase.length <= LONGEST_LABEL));
}

/** @param {Element} element */
const startOf = (element) =>
  [...childrenOf(element)].find((child) => child instanceof Element || (child instanceof Text && lengthOf(child) > 0))
    ?.nodeName;

/**
 * Whether a neighbour is built the same way, as rows and cards are.
 * @param {Element} element
 */
function hasSimilarSibling(element) {
  const classes = [...element.classList];
  const isSimilar = (/** @type {Element | null} */ other) =>
    other?.localName === element.localName &&
    startOf(other) === startOf(element) &&
    (classes.length === 0 || other.classList.length === 0 || classes.some((name) => other.classList.contains(name)));
  return (
    !fits(element, TABLE_CELL) && (isSimilar(element.previousElementSibling) || isSimilar(element.nextElementSibling))
  );
}

/** @param {Element} element */
const saysMoreThanButtons = (element) =>
  descendantsOf(element).some(
    (node) => node instanceof Text && lengthOf(node) > 0 && !node.parentElement?.closest("button, [role=button]"),
  );

/**
 * The widest box that is about this element alone. It ends at a similar sibling too, since the next row may lack
 * such an element, as one that is sold out does.
 * @param {Element} element
 * @param {Map<Node, number>} held how many of the candidates each node holds
 */
function rowAround(element, held) {
  let row = element;
  for (let parent = parentOf(row); parent && !fits(row, `${LIST_ROW}, article, dialog`); parent = parentOf(row)) {
    if (fits(parent, "html, body, main, [role=main]") || (held.get(parent) ?? 0) > 1) break;
    const isComplete = row !== element && lengthOf(row) > lengthOf(element) && saysMoreThanButtons(row);
    if (isComplete && (hasSimilarSibling(row) || lengthOf(parent) > LONGEST_ROW)) break;
    row = parent;
  }
  return row;
}

/**
 * Where no box makes a row: what leads up to the element, and the rest of its line.
 * @param {Element} element
 * @param {Map<Node, number>} held
 */
function lineAround(element, held) {
  const isBreak = (/** @type {Node | null} */ node) => node instanceof Element && fits(node, "br, hr");
  const runFrom = (/** @type {"previousSibling" | "nextSibling"} */ step) => {
    const run = [];
    let node = element[step];
    for (; node && !isBreak(node) && !held.has(node) && run.length < MOST_PHRASES; node = node[step]) {
      run.push(node);
      if (node instanceof Element && getComputedStyle(node).display === "block") break;
    }
    return { run, endsLine: isBreak(node) };
  };
  const after = runFrom("nextSibling");
  return [...runFrom("previousSibling").run.reverse(), element, ...(after.endsLine ? after.run : [])];
}

/**
 * The nearest heading among the siblings before it. That of another card does not count.
 * @param {Element} element
 * @param {Map<Element, string>} known
 */
function headingBefore(element, known) {
  let text = "";
  for (let other = element.previousElementSibling; other && !text; other = other.previousElementSibling) {
    const heading = fits(other, ANY_HEADING) ? other : other.querySelector(ANY_HEADING);
    if (heading && (fits(other, "header, hgroup") || lengthOf(heading) === lengthOf(other))) text = labelOf(heading);
    if (!known.has(other)) continue;
    text ||= known.get(other) ?? "";
    break;
  }
  known.set(element, text);
  return text;
}

/** @param {Element} box */
function captionsOf(box) {
  const caption = box.querySelector(":scope > :is(legend, caption, summary)");
  const header = box instanceof HTMLTableCellElement && box.closest("table")?.rows[0]?.cells[box.cellIndex];
  return [
    box.hasAttribute("aria-label") || box.hasAttribute("aria-labelledby") ? nameOf(box, false) : "",
    caption ? labelOf(caption) : "",
    header && header !== box && header.localName === "th" ? labelOf(header) : "",
    fits(box, "nav, header, footer, aside, main") ? `<${box.localName}>` : "",
  ];
}

/**
 * The labels in the table's first row, if that is one of headers.
 * @param {Element} table
 */
function headersOf(table) {
  const cells = [...(table.querySelector(TABLE_ROW)?.children ?? [])];
  const isHeader = (/** @type {Element} */ cell) =>
    fits(cell, "th, thead td, [role=columnheader]") || lengthOf(cell) === 0;
  return cells.every(isHeader) ? cells.map((cell) => labelOf(cell)) : [];
}

/**
 * The runs of text in a table's row, each with its column. That goes by its number where no header is its own.
 * @param {Element} row
 * @param {Element} own
 * @param {Map<Element, string[]>} known each table's headers
 */
function cellTextsIn(row, own, known) {
  const table = fits(row, TABLE_ROW) && closest(row, (box) => fits(box, TABLE));
  if (!table) return [];
  const headers = known.get(table) ?? headersOf(table);
  known.set(table, headers);
  return [...row.children].flatMap((cell, at) => {
    const header = headers.length === row.childElementCount ? headers[at] : "";
    const column = header && headers.indexOf(header) === headers.lastIndexOf(header) ? header : `column ${at + 1}`;
    return phrasesIn([cell], own).flatMap((text) => (text ? [{ column, text }] : []));
  });
}

/**
 * Where a link leads, or what a form's button sends, as with one Save above a form and one below it.
 * @param {Element} element
 * @param {boolean} isInList where a script may tell the rows apart
 */
function destinationOf(element, isInList) {
  if (element instanceof HTMLAnchorElement)
    return /^(?!#|javascript:)./.test(element.getAttribute("href") ?? "") ? element.href : "";
  if (isInList || !fits(element, "[type=submit][name]:not([onclick])")) return "";
  const { form, name, value, formAction } = /** @type {HTMLButtonElement} */ (element);
  return form ? JSON.stringify([handleOf(form), name, value, formAction]) : "";
}

/**
 * For each of some candidates, the words around it.
 * @param {number[]} handles
 */
export function contextsOf(handles) {
  const candidates = handles.flatMap((handle) => elementOf(handle) ?? []);
  /** @type {Map<Node, number>} */
  const held = new Map();
  for (const box of candidates.flatMap((element) => [...selfAndAncestors(element)]))
    held.set(box, (held.get(box) ?? 0) + 1);
  const [headings, captions, headers] = [new Map(), new Map(), new Map()];
  const sectionAt = (/** @type {Element} */ box) => {
    if (!captions.has(box)) captions.set(box, [...captionsOf(box), headingBefore(box, headings)]);
    return captions.get(box);
  };
  return candidates.map((element) => {
    const row = rowAround(element, held);
    const isBare = !fits(row, LIST_ROW) && lengthOf(row) === lengthOf(element);
    const phrases = phrasesIn(isBare ? lineAround(row, held) : [row], element);
    const isInList = fits(row, LIST_ROW) || (!isBare && row.classList.length > 0 && hasSimilarSibling(row));
    const dialog = closest(element, isDialog);
    const title = (dialog && (nameOf(dialog, false) || phrasesIn([dialog], element)[0])) ?? "";
    const boxes = [...selfAndAncestors(parentOf(element))];
    return {
      handle: handleOf(element),
      row: phrases.filter(Boolean).slice(0, MOST_PHRASES),
      cells: cellTextsIn(row, element, headers).slice(0, MOST_PHRASES),
      lead: isInList ? phrases.slice(0, Math.max(0, phrases.indexOf(null))) : [],
      section: [...new Set([title, headingBefore(element, headings), ...boxes.flatMap(sectionAt)])].filter(Boolean),
      dialog: title,
      attributes: IDENTIFYING_ATTRIBUTES.filter((name) => element.getAttribute(name))
        .filter((name) => name !== "value" || !takesText(element))
        .map((name) => `${name}=${element.getAttribute(name)}`),
      link: destinationOf(element, isInList),
      isInList,
      isAmongPeers: !takesText(element) && (isInList || hasSimilarSibling(element) || hasSimilarSibling(row)),
    };
  });
}

// The words that a view node shows.
import { encloses, rangeIn } from "../dom/boxes.js";
import { iconOf } from "../dom/icons.js";
import { nameOf } from "../dom/names.js";
import { declaredRole, widgetRole } from "../dom/roles.js";
import { fits } from "../dom/tree.js";
import { CUT_MARGIN, drawnText, MARKS } from "../text/marks.js";
import { isBlock, isCell } from "./flow.js";
import { CELL } from "./tables.js";
import { isShown, shownBoxOf, showsText } from "./visibility.js";

/** @typedef {import("./view_tree.js").ViewNode} ViewNode */

const LONG_TEXT = 600;
/** In pixels, each way. A smaller one is an icon. */
const SMALLEST_DRAWING = 64;

/**
 * The first offset whose character lies below `y`.
 * @param {Text} text
 * @param {number} y
 */
function offsetBelow(text, y) {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    // Several characters, since collapsed white space has no box.
    if (rangeIn(text, middle, middle + 20).getBoundingClientRect().bottom > y) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The part of a text node that is shown.
 * @param {Text} text
 * @param {ViewNode} parent
 */
export function shownPartOf(text, parent) {
  const box = shownBoxOf(text, parent);
  const clip = parent.innerClip;
  if (!box) return "";
  if (text.length <= LONG_TEXT || encloses(clip, box)) return drawnText(text.data);
  const from = Math.max(0, offsetBelow(text, clip.top) - CUT_MARGIN);
  const to = offsetBelow(text, clip.bottom) + CUT_MARGIN;
  return (
    (from > 0 ? MARKS.cutBefore : "") + drawnText(text.data.slice(from, to)) + (to < text.length ? MARKS.cutAfter : "")
  );
}

/**
 * Its text, without that of the controls inside it. A row keeps the borders between its cells.
 * @param {ViewNode} node
 * @param {Element[]} [controls] those that no markup gives away
 * @returns {string}
 */
export function shownText(node, controls = []) {
  if (node.isFaded) return "";
  const parts = node.children.map((child) => {
    if (child instanceof Text) {
      if (child.data.trim() === "") return child.data;
      return showsText(node) ? shownPartOf(child, node) : " ";
    }
    return widgetRole(child.element) || controls.includes(child.element) ? " " : shownText(child, controls);
  });
  const isRow = controls.length === 0 && node.children.some(isCell);
  const text = isRow
    ? parts
        .filter((_, at) => isCell(node.children[at]))
        .join(` ${MARKS.border} `)
        .replace(/[\s\u2063]+$/, "")
    : parts.join("");
  return isBlock(node) || node.element.localName === "br" ? ` ${text} ` : text;
}

/** @param {Element} element */
function gaugeValue(element) {
  if (element instanceof HTMLProgressElement) return element.position < 0 ? "" : `${element.value} of ${element.max}`;
  if (element instanceof HTMLMeterElement) return `${element.value} of ${element.max}`;
  if (!/^(progressbar|meter)$/.test(declaredRole(element))) return "";
  return element.ariaValueText ?? (element.ariaValueNow && `${element.ariaValueNow} of ${element.ariaValueMax ?? 100}`);
}

/**
 * A tick or a cross may be all that a cell says.
 * @param {Element} element
 */
function iconOfCell(element) {
  const cell = element.parentElement;
  const isAlone = cell?.childElementCount === 1 && fits(cell, CELL) && !cell.textContent?.trim();
  return isAlone && (element.ariaLabel || element.getAttribute("title") || iconOf(element));
}

/**
 * Words for what an element draws without text of its own: a picture, a drawing or a gauge.
 * @param {ViewNode} node
 */
export function captionOf(node) {
  const { element, box } = node;
  const isTitled =
    element.localName === "svg" && element.ariaHidden !== "true" && element.querySelector(":scope > title");
  const isPicture = element instanceof HTMLImageElement || declaredRole(element) === "img" || isTitled;
  const icon = !isPicture && /^(i|svg|span)$/.test(element.localName) && iconOfCell(element);
  const gauge = gaugeValue(element);
  const isDrawing =
    (element.localName === "canvas" || element.localName === "svg") &&
    Math.min(box.width, box.height) >= SMALLEST_DRAWING &&
    element.ariaHidden !== "true";
  if (!isPicture && !isDrawing && !gauge && !icon) return "";
  if (Math.min(box.width, box.height) < 3 || !isShown(node)) return "";
  if (icon) return ` (icon: ${drawnText(icon)}) `;
  if (gauge) return ` (${nameOf(element, false) || "gauge"}: ${drawnText(gauge)}) `;
  return nameOf(element, false).replace(/.+/, " (image: $&) ") || (isDrawing ? " (drawing) " : "");
}

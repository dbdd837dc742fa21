// What a view node's place on the screen says about how it is read.
import { canScroll } from "../dom/boxes.js";
import { isRepeated } from "../identity/rows.js";

/** @typedef {import("./view_tree.js").ViewNode} ViewNode */

const TALLEST_ROW_OF_BLOCKS = 64;
/** A taller cell lays out a page, and its paragraphs keep their lines. */
export const TALLEST_DATA_CELL = 200;
/** With fewer parts side by side, a box is no row of a list. */
const FEWEST_COLUMNS = 3;
const SMALLEST_PANE = 30;
/** In pixels. */
const NARROWEST_SPACE = 3;

/** @param {{ display: string }} styled */
export const isBlock = ({ display }) => !/^(inline|contents|ruby|math)/.test(display);

/** @param {ViewNode | Text} node */
export const isCell = (node) => !(node instanceof Text) && node.isCell;

/** @param {ViewNode} node */
export const isPane = ({ element, display, style, box }) =>
  display !== "inline" &&
  Math.min(box.width, box.height) >= SMALLEST_PANE &&
  style.overflow !== "visible" &&
  element !== document.documentElement &&
  element !== document.scrollingElement &&
  canScroll(element);

/**
 * Whether two boxes are short and side by side, as the parts of a row built from blocks are.
 * @param {DOMRect} left
 * @param {DOMRect} right
 */
export const shareRow = (left, right) =>
  (right.left >= left.right - 1 || right.right <= left.left + 1) &&
  Math.min(left.bottom, right.bottom) > Math.max(left.top, right.top) + 1 &&
  Math.max(left.height, right.height) <= TALLEST_ROW_OF_BLOCKS;

/**
 * Whether it has text on more than one line of its own making, as a label over a value.
 * @param {ViewNode} node
 * @returns {boolean}
 */
export function isStack({ children }) {
  const parts = children.filter((child) => (child instanceof Text ? child.data : child.element.textContent)?.trim());
  const boxes = parts.flatMap((part) => (part instanceof Text ? [] : part));
  if (parts.length < 2) return boxes.some(isStack);
  const isBroken = children.some((child) => !(child instanceof Text) && child.element.localName === "br");
  const standsAlone = (/** @type {ViewNode} */ part) =>
    isBlock(part) && !boxes.some((other) => other !== part && shareRow(part.box, other.box));
  return isBroken || boxes.some((part) => standsAlone(part) || isStack(part));
}

/**
 * Whether an inline element is a word of its own, though no white space says so. A narrow box is likely to be one letter
 * of an animated word, but a number that is raised or spaced must not join the one beside it.
 * @param {Pick<ViewNode, "element" | "display" | "box" | "style">} node
 */
export function standsOff({ element, display, box, style }) {
  if (display.startsWith("inline-") && box.width > box.height) return true;
  if (!(element.firstChild instanceof Text) || !/^\d|\d$/.test(element.firstChild.data)) return false;
  const { verticalAlign, marginLeft, paddingLeft, marginRight } = style;
  return (
    verticalAlign === "super" ||
    [marginLeft, paddingLeft, marginRight].some((gap) => parseFloat(gap) >= NARROWEST_SPACE)
  );
}

/**
 * Unlike a toolbar over the page's content.
 * @param {Element} box
 */
const hasLikeHeight = (box) =>
  [box.previousElementSibling, box.nextElementSibling].some(
    (other) => other && Math.abs(other.clientHeight - box.clientHeight) <= box.clientHeight / 2,
  );

/**
 * Whether blocks make a table's row of the element, without any markup that says so.
 * @param {Element} element
 * @param {ViewNode[]} blocks its children
 */
export const looksLikeRow = (element, blocks) =>
  blocks.length >= FEWEST_COLUMNS &&
  !blocks.every(isStack) &&
  blocks.every(({ box }, at) => at === 0 || shareRow(blocks[at - 1].box, box)) &&
  [element, element.parentElement].some((box) => box && isRepeated(box, "*") && hasLikeHeight(box));

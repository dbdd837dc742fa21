// What a view node's place on the screen says about how it is read.
import { canScroll } from "../dom/boxes.js";
import { declaredRole } from "../dom/roles.js";

/** @typedef {import("./view_tree.js").ViewNode} ViewNode */

const TALLEST_ROW_OF_BLOCKS = 64;
const SMALLEST_PANE = 30;

/** @param {{ display: string }} styled */
export const isBlock = ({ display }) => !/^(inline|contents|ruby|math)/.test(display);

/** @param {ViewNode | Text} node */
export const isCell = (node) =>
  !(node instanceof Text) &&
  (node.display === "table-cell" || /^(cell|gridcell|columnheader|rowheader)$/.test(declaredRole(node.element)));

/** @param {ViewNode} node */
export const isPane = ({ element, display, style, box }) =>
  display !== "inline" &&
  Math.min(box.width, box.height) >= SMALLEST_PANE &&
  /auto|scroll/.test(style.overflow) &&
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
 * Such a box is a word of its own. A narrower one is likely to be one letter of an animated word.
 * @param {ViewNode} node
 */
export const isWideInlineBox = ({ display, box }) => display.startsWith("inline-") && box.width > box.height;

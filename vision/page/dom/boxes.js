// Rectangles in this frame's viewport, and the boxes that scroll.
import { selfAndAncestors } from "./tree.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */
/** @typedef {[x: number, y: number]} Point */

/** @returns {Box} */
export const viewportBox = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

/** @param {Box} box */
export const areaOf = (box) => Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);

/** @param {Box} box */
export const plainBox = ({ left, top, right, bottom }) => ({ left, top, right, bottom });

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {Box}
 */
export const overlap = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/**
 * @param {Box} a
 * @param {Box} b
 */
export const touches = (a, b) =>
  Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) && Math.min(a.right, b.right) > Math.max(a.left, b.left);

/**
 * @param {Box} outer
 * @param {Box} inner
 */
export const encloses = (outer, inner) =>
  inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right && inner.bottom <= outer.bottom;

/** One for all measuring, as each live range slows the page's own changes until it is collected. */
const ruler = new Range();

/** @param {Node} node */
export function boxOf(node) {
  if (node instanceof Element) return node.getBoundingClientRect();
  ruler.selectNodeContents(node);
  return ruler.getBoundingClientRect();
}

/**
 * Good until the next measuring.
 * @param {Text} text
 * @param {number} from
 * @param {number} to either may lie past the text's end
 */
export function rangeIn(text, from, to) {
  ruler.setStart(text, Math.min(from, text.length));
  ruler.setEnd(text, Math.min(to, text.length));
  return ruler;
}

/**
 * Whether the element's overflow style applies to itself, and not to the viewport.
 * @param {Element} element
 */
export const ownsOverflow = (element) =>
  element !== document.documentElement &&
  (element !== document.body || getComputedStyle(document.documentElement).overflow !== "visible");

export const pageScroller = () => document.scrollingElement ?? document.documentElement;

/** @typedef {{ up: number, down: number, left: number, right: number }} RemainingScroll */

/**
 * How many pixels a person could scroll the element each way.
 * @param {Element} element
 * @returns {RemainingScroll}
 */
export function remainingScroll(element) {
  const isPage = element === pageScroller();
  const style = getComputedStyle(element);
  if (!isPage && style.overflow === "visible") return { up: 0, down: 0, left: 0, right: 0 };
  const scrolls = (/** @type {string} */ overflow) => isPage || (/auto|scroll/.test(overflow) && ownsOverflow(element));
  /**
   * Offsets are negative where content starts at the far end, as in right-to-left text and reversed columns.
   * @param {number} range
   * @param {number} offset
   * @param {boolean} reversed
   */
  const split = (range, offset, reversed) => {
    const before = range > 1 ? Math.round(reversed || offset < 0 ? range + offset : offset) : 0;
    return [before, range - before > 1 ? range - before : 0];
  };
  const height = scrolls(style.overflowY) ? element.scrollHeight - element.clientHeight : 0;
  const width = scrolls(style.overflowX) ? element.scrollWidth - element.clientWidth : 0;
  const [up, down] = split(height, element.scrollTop, !isPage && style.flexDirection === "column-reverse");
  const [left, right] = split(width, element.scrollLeft, style.direction === "rtl");
  // Bringing an element into view also scrolls boxes that hide their overflow, and there has to be a way back.
  return { up: style.overflowY === "hidden" ? Math.max(up, Math.round(element.scrollTop)) : up, down, left, right };
}

/** @param {Element} element */
export const canScroll = (element) => Object.values(remainingScroll(element)).some((pixels) => pixels > 0);

/**
 * The outermost ancestor that stays in place when the page scrolls.
 * @param {Element | null} element
 */
export const fixedLayerOf = (element) =>
  [...selfAndAncestors(element)].findLast((ancestor) => getComputedStyle(ancestor).position === "fixed");

// Lists, grids and editors that hold only the rows or columns near their view.
import { boxOf, pageScroller } from "../dom/boxes.js";
import { childrenOf, closest, parentOf } from "../dom/tree.js";

/** The names of a scroller's measures along each axis. */
export const AXES = /** @type {const} */ ({
  down: { start: "top", end: "bottom", offset: "scrollTop", view: "clientHeight", whole: "scrollHeight" },
  across: { start: "left", end: "right", offset: "scrollLeft", view: "clientWidth", whole: "scrollWidth" },
});
/** @typedef {(typeof AXES)[keyof typeof AXES]} Axis */

/** One that holds more has all its rows. */
const MOST_NODES = 6000;

/**
 * The longest stretch of the scroller that has no text, as offsets into it. Nothing unless that is more than a screenful,
 * and there is some text.
 * @param {Element} scroller
 * @param {Axis} axis
 */
export function gapIn(scroller, axis) {
  const [whole, view] = [scroller[axis.whole], scroller[axis.view]];
  if (whole < 2 * view || view === 0) return undefined;
  const origin = (scroller === pageScroller() ? 0 : boxOf(scroller)[axis.start]) - scroller[axis.offset];
  /** @type {{ text: Text, from: number, to: number }[]} */
  const spans = [];
  let budget = MOST_NODES;
  const visit = (/** @type {Element} */ parent) => {
    for (const node of childrenOf(parent)) {
      if (budget-- <= 0) return;
      if (node instanceof Element) visit(node);
      if (!(node instanceof Text) || !/\S/.test(node.data)) continue;
      const box = boxOf(node);
      if (box.height > 0) spans.push({ text: node, from: box[axis.start] - origin, to: box[axis.end] - origin });
    }
  };
  visit(scroller);
  if (budget <= 0 || spans.length < 2) return undefined;

  spans.sort((a, b) => a.from - b.from);
  let [gap, reached] = [{ from: 0, to: 0, neighbours: /** @type {Text[]} */ ([]) }, 0];
  [...spans, { from: whole, to: whole }].forEach(({ from, to }, at) => {
    if (from - reached > gap.to - gap.from)
      gap = { from: reached, to: from, neighbours: [spans[at - 1]?.text ?? [], spans[at]?.text ?? []].flat() };
    reached = Math.max(reached, to);
  });
  const filled = spans.reduce((sum, { from, to }) => sum + to - from, 0);
  return gap.to - gap.from > view ? { ...gap, isFull: filled >= view / 5 } : undefined;
}

/**
 * Whether the scroller surely is one: its rows stop short of its end, or are placed by coordinates beside a gap.
 * @param {Element} scroller
 */
export function isVirtual(scroller) {
  const gap = gapIn(scroller, AXES.down);
  const isPlaced = (/** @type {Element} */ box) => {
    const { position, transform } = getComputedStyle(box);
    return box === scroller || position === "absolute" || transform !== "none";
  };
  const isInPlacedRow = (/** @type {Text} */ text) => closest(parentOf(text), isPlaced) !== scroller;
  return Boolean(gap?.isFull && (gap.neighbours.length < 2 || gap.neighbours.some(isInPlacedRow)));
}

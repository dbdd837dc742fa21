// Moves the page or one of its panes.
import {
  areaOf,
  boxOf,
  canScroll,
  fixedLayerOf,
  overlap,
  pageScroller,
  remainingScroll,
  viewportBox,
} from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { surfaceOf } from "../dom/hit_test.js";
import { elementAt, selfAndAncestors } from "../dom/tree.js";
import { panesInView } from "../observation/observe.js";

/** @typedef {keyof import("../dom/boxes.js").RemainingScroll} Direction */

/** A pane that takes this share of the view is what a person means by the page. */
const MAIN_PANE_SHARE = 0.4;
export const SWEEP_LIMIT_MS = 4000;

/** @param {Element} element */
const shareOfView = (element) => areaOf(overlap(boxOf(element), viewportBox())) / areaOf(viewportBox());

/**
 * @param {Element} scroller
 * @param {Direction} direction
 */
function hasAxis(scroller, direction) {
  const { up, down, left, right } = remainingScroll(scroller);
  return (isVertical(direction) ? up + down : left + right) > 0;
}

/** @param {Direction} direction */
const isVertical = (direction) => direction === "up" || direction === "down";

/**
 * @param {Element} scroller
 * @param {Direction} direction
 */
const scrollOffset = (scroller, direction) => (isVertical(direction) ? scroller.scrollTop : scroller.scrollLeft);

/**
 * @param {Element} scroller
 * @param {Direction} direction
 * @param {number} amount
 * @param {number} start the offset that the amount counts from
 */
export function moveScroller(scroller, direction, amount, start) {
  const signed = direction === "up" || direction === "left" ? -amount : amount;
  scroller.scrollTo({ [isVertical(direction) ? "top" : "left"]: start + signed, behavior: "instant" });
  return {
    moved: Math.round(Math.abs(scrollOffset(scroller, direction) - start)),
    left: remainingScroll(scroller)[direction],
    isPane: scroller !== pageScroller(),
  };
}

/**
 * The nearest box that holds the element and scrolls along that axis.
 * @param {Element} element
 * @param {Direction} direction
 */
export const nearestScroller = (element, direction) =>
  [...selfAndAncestors(element), pageScroller()].find(
    (holder) => holder.localName !== "input" && hasAxis(holder, direction),
  );

/**
 * @param {Element | undefined} scroller
 * @param {Direction} direction
 */
const describeScroller = (scroller, direction) =>
  scroller
    ? {
        handle: handleOf(scroller),
        offset: scrollOffset(scroller, direction),
        room: remainingScroll(scroller)[direction],
      }
    : null;

/**
 * @param {Element} element
 * @param {Direction} direction
 */
export const scrollerAround = (element, direction) => describeScroller(nearestScroller(element, direction), direction);

/**
 * What a person would take for the page: an open dialog, the main pane, or the document.
 * @param {Direction} direction
 */
export function scrollerOfView(direction) {
  const centre = elementAt(innerWidth / 2, innerHeight / 2);
  const underCentre = [...selfAndAncestors(centre)].filter(
    (element) =>
      element !== pageScroller() &&
      canScroll(element) &&
      (shareOfView(element) >= MAIN_PANE_SHARE || fixedLayerOf(element)),
  );
  const panes = panesInView.filter((pane) => pane.isConnected).sort((a, b) => shareOfView(b) - shareOfView(a));
  // A drawer at the side has only its backdrop under the centre.
  const overPage = fixedLayerOf(centre) ? panes.filter((pane) => fixedLayerOf(pane)) : [];
  const candidates = [...underCentre, ...overPage, pageScroller(), ...panes].filter((scroller) =>
    hasAxis(scroller, direction),
  );
  const withRoom = fixedLayerOf(candidates[0] ?? null)
    ? undefined
    : candidates.slice(0, underCentre.length + 1).find((scroller) => remainingScroll(scroller)[direction] > 0);
  return describeScroller(withRoom ?? candidates[0], direction);
}

/** @param {Element} element */
export function bringIntoView(element) {
  (surfaceOf(element) ?? element).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
}

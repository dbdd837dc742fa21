// Moves the page or one of its panes.
import { framesDrawn } from "./aim.js";
import { areaOf, boxOf, canScroll, fixedLayerOf, overlap, pageScroller, roomIn, viewportBox } from "./boxes.js";
import { surfaceOf } from "./hit_test.js";
import { panesInView } from "./observe.js";
import { elementAt, selfAndAncestors } from "./tree.js";

/** @typedef {keyof import("./boxes.js").Room} Direction */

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
  const { up, down, left, right } = roomIn(scroller);
  return (direction === "up" || direction === "down" ? up + down : left + right) > 0;
}

/**
 * @param {Element | undefined} scroller
 * @param {Direction} direction
 * @param {number} amount
 */
function move(scroller, direction, amount) {
  if (!scroller) return null;
  const before = roomIn(scroller)[direction];
  const signed = direction === "up" || direction === "left" ? -amount : amount;
  scroller.scrollBy({ [direction === "up" || direction === "down" ? "top" : "left"]: signed, behavior: "instant" });
  const left = roomIn(scroller)[direction];
  return { moved: before - left, left, isPane: scroller !== pageScroller() };
}

/**
 * Scrolls the nearest box that holds the element. Null if none in this document can scroll that way.
 * @param {Element} element
 * @param {Direction} direction
 * @param {number} amount
 */
export function scrollAround(element, direction, amount) {
  const holders = [...selfAndAncestors(element), pageScroller()];
  return move(
    holders.find((holder) => holder.localName !== "input" && hasAxis(holder, direction)),
    direction,
    amount,
  );
}

/**
 * Scrolls what a person would take for the page: an open dialog, the main pane, or the document.
 * @param {Direction} direction
 * @param {number} amount
 */
export function scrollView(direction, amount) {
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
    : candidates.slice(0, underCentre.length + 1).find((scroller) => roomIn(scroller)[direction] > 0);
  return move(withRoom ?? candidates[0], direction, amount);
}

/** @param {Element} element */
export function bringIntoView(element) {
  (surfaceOf(element) ?? element).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
}

/**
 * Pages through a list that holds only the rows near its view, until `isFound`. Otherwise it is put back.
 * @param {Element} pane
 * @param {() => boolean} isFound
 */
export async function sweep(pane, isFound, deadline = performance.now() + SWEEP_LIMIT_MS) {
  const before = pane.scrollTop;
  for (let top = 0; performance.now() < deadline; top += pane.clientHeight) {
    pane.scrollTo({ top, behavior: "instant" });
    await framesDrawn(1);
    if (isFound()) return true;
    if (roomIn(pane).down === 0) break;
  }
  pane.scrollTo({ top: before, behavior: "instant" });
  await framesDrawn(1);
  return false;
}

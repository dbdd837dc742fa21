// Brings an element under the pointer, and keeps a click from landing on anything else.
import { framesDrawn } from "../../../cdp/page/drawing.js";
import { overlap, viewportBox } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { coverOf, obstacleAt, pointsOn, reaches, surfaceOf } from "../dom/hit_test.js";
import { summaryOf } from "../dom/names.js";
import { isDisabled, isFrame, labelsOf, widgetRole } from "../dom/roles.js";
import { closest, elementAt, fits, isWithin } from "../dom/tree.js";
import { valueOf } from "../dom/values.js";
import { checkedState } from "./fields.js";
import { fileInputOf } from "./files.js";
import { isVisible } from "../layout/visibility.js";

/** @typedef {import("../dom/boxes.js").Point} Point */

const CLICK_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];
const MOST_POINTS = 9;

/**
 * Null if it is hidden.
 * @param {Element} element
 * @param {ScrollLogicalPosition | null} alignment where to scroll it first, if at all
 */
export async function aim(element, alignment) {
  const surface = surfaceOf(element);
  if (!surface) return null;
  if (alignment) {
    surface.scrollIntoView({ block: alignment, inline: alignment, behavior: "instant" });
    // It takes a frame or two to reach the compositor, which routes the mouse between processes.
    await framesDrawn(2);
  }
  const points = pointsOn(element, viewportBox(), window === top ? 1 : MOST_POINTS);
  const cover = points.length === 0 ? coverOf(element, viewportBox()) : null;
  const isInvisible = (/** @type {Element} */ part) => getComputedStyle(part).visibility !== "visible";
  if (points.length === 0 && [element, ...labelsOf(element)].every(isInvisible)) return null;
  // A pane can be filled by its controls.
  if (cover && isWithin(cover, element)) points.push(...centreOf(element));
  return {
    points,
    disabled: isDisabled(element),
    obstacle: cover ? obstacleAt(cover) : null,
    obstacleIsHovered: closest(cover, (part) => fits(part, ":hover") && !isWithin(element, part)) !== null,
  };
}

/**
 * @param {Element} element
 * @returns {Point[]}
 */
function centreOf(element) {
  const { left, top, right, bottom } = overlap(element.getBoundingClientRect(), viewportBox());
  return [[Math.floor((left + right) / 2), Math.floor((top + bottom) / 2)]];
}

/** @param {Element} element */
export const middleOf = (element) => (isVisible(element) ? centreOf(element) : []);

/**
 * For each point, what is on top of the frame there, or null if a click would enter it.
 * @param {Element} frame
 * @param {Point[]} points
 */
export function obstaclesOver(frame, points) {
  /** @type {Map<Element | null, { role: string, name: string }>} */
  const known = new Map([[null, { role: "edge", name: "of the view" }]]);
  return points.map((point) => {
    const hit = elementAt(...point);
    if (hit === frame) return null;
    if (hit && !known.has(hit)) known.set(hit, obstacleAt(hit));
    return known.get(hit);
  });
}

/** @param {Element} element */
export const describeTarget = (element) => ({
  ...summaryOf(element),
  disabled: isDisabled(element),
  checked: checkedState(element) ?? null,
  files: fileInputOf(element).map(valueOf).join(),
});

/**
 * What a click at the point would reach.
 * @param {number} x
 * @param {number} y
 */
export function targetAt(x, y) {
  const hit = elementAt(x, y);
  const element = closest(hit, widgetRole) ?? hit;
  return element && { handle: handleOf(element), isFrame: isFrame(element), ...describeTarget(element) };
}

/** @type {{ stop: AbortController, intruder?: Element | null, decided: boolean } | undefined} */
let guard;

/**
 * The page can change between the hit test and the click, not least because the pointer arrives. So the first real
 * event is tested again, and the whole click is swallowed if it would reach another element.
 * @param {Element} element
 */
export function guardClick(element) {
  releaseGuard();
  const current = (guard = /** @type {NonNullable<typeof guard>} */ ({ stop: new AbortController(), decided: false }));
  const summary = JSON.stringify(summaryOf(element));
  // Some pages draw a control anew in its place as the pointer arrives.
  const isSuccessor = (/** @type {Element} */ other) =>
    !element.isConnected && JSON.stringify(summaryOf(other)) === summary;
  const check = (/** @type {Event} */ event) => {
    if (!event.isTrusted || !(event instanceof MouseEvent)) return;
    if (!current.decided) {
      const hit = elementAt(event.clientX, event.clientY);
      const control = closest(hit, widgetRole) ?? hit;
      if (control && !reaches(hit, element) && !isWithin(hit, element) && !isSuccessor(control)) current.intruder = hit;
      // The compositor has yet to learn where the frame is, and gave the click to the document around it.
      if (hit === element && isFrame(element)) current.intruder = hit;
      current.decided = true;
    }
    if (!current.intruder) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of CLICK_EVENTS) addEventListener(type, check, { capture: true, signal: current.stop.signal });
}

/** Returns what the click would have hit, if it was swallowed. */
export function releaseGuard() {
  const intruder = guard?.intruder;
  guard?.stop.abort();
  guard = undefined;
  return intruder ? obstacleAt(intruder) : null;
}

// What a pointer that travels must know: where it may land, where it may pass, and where its wheel takes hold.
import { framesDrawn } from "../../../cdp/page/drawing.js";
import { boxOf, overlap, pageScroller, remainingScroll, viewportBox } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { isShared, reaches, surfaceOf } from "../dom/hit_test.js";
import { closest, elementAt, fits, isWithin } from "../dom/tree.js";
import { aimedPartOf } from "./aim.js";
import { nearestScroller } from "./scrolling.js";

/** @typedef {import("../dom/boxes.js").Point} Point */

/** These use the wheel themselves, to zoom or to change a value. */
const TAKES_WHEEL = "iframe, frame, embed, object, canvas, svg, svg *, input, select, video, [role=slider]";
/** As shares of the scroller's visible box. */
// prettier-ignore
const GRIPS = [[0.5, 0.5], [0.7, 0.6], [0.3, 0.4], [0.92, 0.5], [0.08, 0.5]];

/**
 * @param {Element} element
 * @param {Point[]} points
 */
export const isReachedAt = (element, points) =>
  points
    .map((point) => elementAt(...point))
    .map((hit) => reaches(hit, aimedPartOf(element)) && !isShared(hit, aimedPartOf(element)));

/**
 * A menu closes when the pointer leaves it, so the way to an item must stay in what now holds both.
 * @param {Element} element
 * @param {Point[]} points
 */
export function staysHoveredAt(element, points) {
  const holder = closest(element, (part) => fits(part, ":hover"));
  const isPage = holder === document.body || holder === document.documentElement;
  return points.map((point) => !holder || isPage || isWithin(elementAt(...point), holder));
}

/** @param {Element} scroller */
const portOf = (scroller) => (scroller === pageScroller() ? viewportBox() : overlap(boxOf(scroller), viewportBox()));

/**
 * The points at which the wheel would move this scroller, and how far it can go.
 * @param {Element} scroller
 * @param {import("./scrolling.js").Direction} direction
 * @param {Point} pointer the first choice
 */
export function wheelGrip(scroller, direction, pointer) {
  const { left, top, right, bottom } = portOf(scroller);
  /** @type {Point[]} */
  const points = GRIPS.map(([across, down]) => [left + (right - left) * across, top + (bottom - top) * down]);
  const grips = (/** @type {Element | null} */ hit) =>
    hit && !fits(hit, TAKES_WHEEL) && nearestScroller(hit, direction) === scroller;
  return {
    points: [pointer, ...points].filter((point) => grips(elementAt(...point))),
    room: remainingScroll(scroller)[direction],
  };
}

/** The compositor scrolls first, and tells the page a frame later. */
export const wheelApplied = () => framesDrawn(2);

/**
 * The scrolling that would bring the element to the middle of its scroller. Null if it is level with the view.
 * @param {Element} element
 */
export function wayTo(element) {
  const surface = surfaceOf(element) ?? element;
  const scroller = nearestScroller(surface, "down");
  if (!scroller) return null;
  const [box, port] = [boxOf(surface), portOf(scroller)];
  if (port.bottom <= port.top || (box.bottom > port.top && box.top < port.bottom)) return null;
  const offset = Math.round((box.top + box.bottom - port.top - port.bottom) / 2);
  return { scroller: handleOf(scroller), direction: offset < 0 ? "up" : "down", amount: Math.abs(offset) };
}

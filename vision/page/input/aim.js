// Brings an element under the pointer.
import { framesDrawn } from "../../../cdp/page/drawing.js";
import { overlap, viewportBox } from "../dom/boxes.js";
import { faceOf, isSpeck } from "../dom/faces.js";
import { handleOf } from "../dom/handles.js";
import { coverOf, obstacleAt, ownBoxes, pointsOn, reaches, surfaceOf } from "../dom/hit_test.js";
import { summaryOf } from "../dom/names.js";
import { isDisabled, isFrame, labelsOf, widgetRole } from "../dom/roles.js";
import { closest, elementAt, fits, isWithin } from "../dom/tree.js";
import { valueOf } from "../dom/values.js";
import { checkedState } from "./fields.js";
import { fileInputOf } from "./files.js";
import { coreOf, gripOf, padUnder, pointsOnPhrase } from "./parts.js";
import { isVisible } from "../layout/visibility.js";

/** @typedef {import("../dom/boxes.js").Point} Point */
/** @typedef {"press" | "pick up" | "drop"} Purpose */

const MOST_POINTS = 9;

/** @type {WeakMap<Element, Element>} */
const aimedParts = new WeakMap();

/**
 * What the points of the last aim at the element reach.
 * @param {Element} element
 */
export const aimedPartOf = (element) => aimedParts.get(element) ?? element;

/**
 * @param {Element} element
 * @param {Purpose} purpose
 * @param {string} phrase
 * @returns {{ part: Element, points: Point[] }}
 */
function bestPart(element, purpose, phrase) {
  const on = (/** @type {Element} */ part) => pointsOn(part, viewportBox(), window === top ? 1 : MOST_POINTS);
  const taker = (phrase && padUnder(element)) || element;
  const onPhrase = (phrase ? pointsOnPhrase(element, phrase) : []).filter((at) => reaches(elementAt(...at), taker));
  if (onPhrase.length > 0) return { part: taker, points: onPhrase };
  const inner = purpose === "press" ? coreOf(element) : purpose === "pick up" ? gripOf(element) : undefined;
  const face = purpose === "drop" ? undefined : faceOf(element);
  const parts = face && isSpeck(element) ? [face] : [inner ?? [], element, face ?? []].flat();
  for (const part of parts) {
    const points = on(part);
    if (points.length > 0) return { part, points };
  }
  return { part: (isSpeck(element) && face) || element, points: [] };
}

/**
 * Null if it is hidden.
 * @param {Element} element
 * @param {ScrollLogicalPosition | null} alignment where to scroll it first, if at all
 * @param {Purpose} purpose
 * @param {string} phrase the words by which it was named, if any
 */
export async function aim(element, alignment, purpose, phrase) {
  const surface = (isSpeck(element) && faceOf(element)) || surfaceOf(element);
  if (!surface) return null;
  if (alignment) {
    surface.scrollIntoView({ block: alignment, inline: alignment, behavior: "instant" });
    // It takes a frame or two to reach the compositor, which routes the mouse between processes.
    await framesDrawn(2);
  }
  const { part, points } = bestPart(element, purpose, phrase);
  const cover = points.length === 0 ? coverOf(part, viewportBox()) : null;
  const isInvisible = (/** @type {Element} */ each) => getComputedStyle(each).visibility !== "visible";
  if (points.length === 0 && [element, ...labelsOf(element)].every(isInvisible)) return null;
  // A pane can be filled by its controls.
  const isFilled = cover !== null && isWithin(cover, element);
  if (isFilled) points.push(...centreOf(element));
  aimedParts.set(element, (isFilled && elementAt(...points[0])) || part);
  return {
    points,
    disabled: isDisabled(element),
    obstacle: cover ? obstacleAt(cover) : null,
    obstacleIsHovered: closest(cover, (each) => fits(each, ":hover") && !isWithin(element, each)) !== null,
  };
}

/**
 * Whether it is still where it was aimed at, whatever may have come up over it.
 * @param {Element} element
 * @param {Point} point
 */
export function liesAt(element, [x, y]) {
  const part = aimedPartOf(element).isConnected ? aimedPartOf(element) : element;
  const holds = (/** @type {import("../dom/boxes.js").Box} */ box) =>
    x >= Math.floor(box.left) && x < box.right && y >= Math.floor(box.top) && y < box.bottom;
  return ownBoxes(part).some(holds) || reaches(elementAt(x, y), part);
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

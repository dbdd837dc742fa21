// Where a click would reach an element, and what is in the way if nowhere.
import { isRendered } from "../layout/visibility.js";
import { areaOf, boxOf, fixedLayerOf, overlap } from "./boxes.js";
import { boxesOfArea, imageOf } from "./image_maps.js";
import { listens } from "./listeners.js";
import { summaryOf } from "./names.js";
import { isDialog, labelsOf, widgetRole } from "./roles.js";
import { childrenOf, closest, elementAt, fits, selfAndAncestors } from "./tree.js";

/** @typedef {import("./boxes.js").Box} Box */
/** @typedef {import("./boxes.js").Point} Point */

/** As shares of a box: the centre, then ever nearer to its edges. */
// prettier-ignore
const SAMPLES = [
  [0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.15], [0.5, 0.85],
  [0.04, 0.1], [0.96, 0.1], [0.04, 0.9], [0.96, 0.9],
];
const MOST_BOXES = 6;

/**
 * Whether a click on `hit` is a click on the element, and not on another control inside it.
 * @param {Element | null} hit
 * @param {Element} element
 */
export function reaches(hit, element) {
  for (const current of selfAndAncestors(hit)) {
    if (current === element || (current instanceof HTMLLabelElement && current.control === element)) return true;
    if (widgetRole(current)) return false;
  }
  return false;
}

/**
 * The boxes in which the element takes clicks: each line of a wrapped link, or the children of an empty box.
 * @param {Element} element
 * @returns {Box[]}
 */
export function ownBoxes(element) {
  if (element instanceof HTMLAreaElement) return boxesOfArea(element);
  const boxes = [...element.getClientRects()].filter((box) => areaOf(box) > 1);
  if (boxes.length > 0) return boxes;
  return [...childrenOf(element)].flatMap((child) =>
    child instanceof Element ? ownBoxes(child) : [boxOf(child)].filter((box) => areaOf(box) > 1),
  );
}

/**
 * What is drawn for the element: an input that is hidden is clicked through its label.
 * @param {Element} element
 */
export function surfaceOf(element) {
  if (element instanceof HTMLAreaElement) return imageOf(element) ?? undefined;
  return ownBoxes(element).length > 0 ? element : labelsOf(element).find((label) => ownBoxes(label).length > 0);
}

/** @param {Element} element */
export const worksThroughLabel = (element) =>
  fits(element, "input:is([type=checkbox], [type=radio], [type=file], [type=submit], [type=button])");

/**
 * True of the links in a menu that waits for a hover. Every hit test on them would fail.
 * @param {Element} element
 * @returns {boolean}
 */
const isWhollyHidden = (element) =>
  [null, "::before", "::after"].every((part) => getComputedStyle(element, part).visibility === "hidden") &&
  !fits(element, "input, area") &&
  [...childrenOf(element)].every((child) => !(child instanceof Element) || isWhollyHidden(child));

/**
 * Whole-pixel points inside the clip that might reach the element, the likeliest first.
 * @param {Element} element
 * @param {Box} clip
 * @returns {Generator<Point>}
 */
function* samplesOn(element, clip) {
  const labels = () => (worksThroughLabel(element) ? labelsOf(element) : []);
  for (const parts of [() => [element], labels]) {
    const boxes = parts()
      .flatMap(ownBoxes)
      .map((box) => overlap(box, clip));
    const visible = boxes.filter((box) => areaOf(box) > 0).slice(0, MOST_BOXES);
    for (const [across, down] of SAMPLES) {
      for (const { left, top, right, bottom } of visible) {
        yield [Math.floor(left + (right - left) * across), Math.floor(top + (bottom - top) * down)];
      }
    }
  }
}

/**
 * Whether something between the hit and the element would also react to the click, as a card's own icons do.
 * @param {Element | null} hit
 * @param {Element} element
 */
export function isShared(hit, element) {
  const reacts = (/** @type {Element} */ part) =>
    listens(part) || part.hasAttribute("onclick") || (part instanceof HTMLLabelElement && part.control);
  return !widgetRole(element) && closest(hit, (part) => part === element || reacts(part)) !== element;
}

/**
 * @param {Element} element
 * @param {Box} clip
 * @param {number} most
 */
export function pointsOn(element, clip, most) {
  /** @type {Point[]} */
  const own = [];
  /** @type {Point[]} */
  const shared = [];
  if (!isRendered(element) && isWhollyHidden(element)) return own;
  for (const point of samplesOn(element, clip)) {
    const hit = elementAt(...point);
    if (reaches(hit, element)) (isShared(hit, element) ? shared : own).push(point);
    if (own.length >= most) break;
  }
  return [...own, ...shared].slice(0, most);
}

/**
 * The element that takes the clicks meant for this one.
 * @param {Element} element
 * @param {Box} clip
 */
export function coverOf(element, clip) {
  for (const point of samplesOn(element, clip)) return elementAt(...point);
  return null;
}

/**
 * Names the whole of what a hit belongs to: "Accept" tells less than the banner that it is in.
 * @param {Element} hit
 */
export const obstacleAt = (hit) =>
  summaryOf(closest(hit, isDialog) ?? fixedLayerOf(hit) ?? closest(hit, widgetRole) ?? hit);

// Where a control can be clicked: at a point in view, or once it has been scrolled to.
import { areaOf, overlap } from "../dom/boxes.js";
import { isHiddenInput } from "../dom/hidden_inputs.js";
import { coverOf, pointsOn, surfaceOf, worksThroughLabel } from "../dom/hit_test.js";
import { isDisabled, isNativeField } from "../dom/roles.js";
import { isWithin } from "../dom/tree.js";
import { ScrollReach } from "./nearby.js";

/** @typedef {import("../dom/boxes.js").Box} Box */
/** @typedef {import("../dom/boxes.js").Point} Point */
/**
 * @typedef {object} Places
 * @property {(element: Element, clip: Box) => boolean} reaches
 * @property {(element: Element, clip: Box) => Point[] | undefined} pointsFor none out of view, and nothing if it is unusable
 */

/**
 * @param {Box} box
 * @returns {Point}
 */
export const middleOf = ({ left, top, right, bottom }) => [
  Math.floor((left + right) / 2),
  Math.floor((top + bottom) / 2),
];

/** @implements {Places} */
export class PlacesInView {
  /** @type {Map<Element, Element>} for each control that is in view and cannot be reached, what is on top of it */
  covers = new Map();
  /** @type {Map<Element, { clip: Box, points: Point[] }>} hit tests are the dearest part of a reading */
  #tested = new Map();

  /** @param {number} mostPoints for each control; a frame needs spares, as its parents may cover some */
  constructor(mostPoints) {
    this.mostPoints = mostPoints;
  }

  /**
   * @param {Element} element
   * @param {Box} clip
   */
  #pointsOn(element, clip) {
    const known = this.#tested.get(element);
    if (known && (known.points.length > 0 || known.clip === clip)) return known.points;
    const points = pointsOn(element, clip, this.mostPoints);
    this.#tested.set(element, { clip, points });
    return points;
  }

  /** @type {Places["reaches"]} */
  reaches = (element, clip) => this.#pointsOn(element, clip).length > 0;

  /** @type {Places["pointsFor"]} */
  pointsFor(element, clip) {
    const points = this.#pointsOn(element, clip);
    if (points.length > 0) return points;
    const cover =
      element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && coverOf(element, clip);
    if (cover && isWithin(element, cover)) {
      // Style sheets let clicks fall through a disabled button. It is in plain view all the same.
      const isGreyedOut = isDisabled(element) && getComputedStyle(element).pointerEvents === "none";
      if (isGreyedOut) return [middleOf(overlap(element.getBoundingClientRect(), clip))];
    } else if (cover && !isWithin(cover, element)) {
      this.covers.set(element, cover);
    }
    return undefined;
  }
}

/**
 * No hit test can tell this out of view: a hidden field may be a trap for bots, and a faded menu lets clicks through.
 * @param {Element} element
 */
const isPutAway = (element) =>
  (isNativeField(element) && isHiddenInput(element)) ||
  (!worksThroughLabel(element) &&
    getComputedStyle(element).pointerEvents === "none" &&
    !element.checkVisibility({ opacityProperty: true }));

/** @implements {Places} */
export class PlacesOutOfView {
  #reach = new ScrollReach();

  /**
   * @param {Box} view
   * @param {(element: Element) => boolean} isCovered
   */
  constructor(view, isCovered) {
    this.view = view;
    this.isCovered = isCovered;
  }

  /**
   * @param {Element} element
   * @param {Box} [clip]
   */
  reaches(element, clip) {
    const surface = surfaceOf(element);
    if (!surface || (clip && areaOf(clip) <= 1) || isPutAway(element)) return false;
    return this.#reach.includes(surface) && !this.isCovered(element);
  }

  /**
   * @param {Element} element
   * @param {Box} [clip]
   */
  pointsFor(element, clip) {
    // One that is placed far from its parent can be in view after all.
    return this.reaches(element, clip) ? pointsOn(element, this.view, 1) : undefined;
  }
}

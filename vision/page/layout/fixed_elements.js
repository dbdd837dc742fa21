// Finds elements that are in view although their parents are not, so that a walk which prunes by box still meets them.
import { areaOf, touches } from "../dom/boxes.js";
import { allMatching, strays } from "../dom/queries.js";
import { sheetSelectors } from "../dom/style_rules.js";
import { elementAt, selfAndAncestors } from "../dom/tree.js";

/** @typedef {import("../dom/boxes.js").Box} Box */

/** Columns and rows. Both have a point in the middle, and a hit test costs time in step with the page's size. */
export const GRIDS = { sparse: [3, 1], full: [5, 3] };
/** A simple selector alone lets the browser skip whole subtrees, which pays unless there are many. */
const MOST_SEPARATE_QUERIES = 12;

/**
 * What lies at the points of a coarse grid.
 * @param {Box} view
 * @param {number[]} grid one of GRIDS
 */
export function sampleView(view, [columns, rows]) {
  const { left, top, right, bottom } = view;
  /** @type {Element[]} */
  const hits = [];
  for (let row = 0.5; row < rows && areaOf(view) > 0; row++) {
    for (let column = 0.5; column < columns; column++) {
      const hit = elementAt(left + ((right - left) * column) / columns, top + ((bottom - top) * row) / rows);
      if (hit) hits.push(hit);
    }
  }
  return hits;
}

/**
 * The fixed elements in view, and what a grid hits.
 * @param {Box} view
 */
export function findLayers(view) {
  const { fixed: selectors, isPartial } = sheetSelectors();
  // The full grid finds the larger boxes that another site's sheet has fixed.
  const hits = sampleView(view, isPartial ? GRIDS.full : GRIDS.sparse);
  const queries = selectors.length > MOST_SEPARATE_QUERIES ? [selectors.join()] : selectors;
  const candidates = [...strays("layers"), ...queries.flatMap(allMatching)];
  // The browser keeps this list until the document changes.
  candidates.push(...document.getElementsByTagName("dialog"));
  const inView = candidates.filter((candidate) => touches(candidate.getBoundingClientRect(), view));
  return { layers: [...hits, ...inView], fullSample: isPartial ? hits : undefined };
}

/**
 * Maps each element, and each of its ancestors, to its children that lead to one.
 * @param {Element[]} elements
 */
export function pathsTo(elements) {
  /** @type {Map<Element, Set<Element>>} */
  const paths = new Map();
  for (const found of elements) {
    let below = null;
    for (const element of selfAndAncestors(found)) {
      const known = paths.get(element);
      const children = known ?? new Set();
      if (below) children.add(below);
      if (known) break;
      paths.set(element, children);
      below = element;
    }
  }
  return paths;
}

// Whether a layer over the whole view would still be in the way once an element had been scrolled to.
import { areaOf, boxOf, canScroll, encloses, overlap, pageScroller, viewportBox } from "../dom/boxes.js";
import { isDialog } from "../dom/roles.js";
import { isWithin, selfAndAncestors } from "../dom/tree.js";

/** @param {Element} element */
function isLayer(element) {
  const { position } = getComputedStyle(element);
  if (position !== "absolute") return position === "fixed";
  return isDialog(element) || areaOf(overlap(boxOf(element), viewportBox())) > areaOf(viewportBox()) / 2;
}

/**
 * An absolute layer scrolls away with the page, if the page scrolls and the layer ends.
 * @param {Element} layer
 * @param {Element} element
 */
const staysOver = (layer, element) =>
  !isWithin(element, layer) &&
  (getComputedStyle(layer).position === "fixed" ||
    isDialog(layer) ||
    !canScroll(pageScroller()) ||
    encloses(boxOf(layer), boxOf(element)));

/**
 * @param {Element[]} hits from all over the view
 * @returns {(element: Element) => boolean}
 */
export function overlayTest(hits) {
  const modal = hits.map((hit) => hit.closest(":modal")).find(Boolean);
  if (modal) return (element) => !isWithin(element, modal);
  /** @type {Element[][]} */
  const stacks = [];
  for (const hit of new Set(hits)) {
    const layers = [...selfAndAncestors(hit)].filter(isLayer);
    if (layers.length === 0) return () => false;
    stacks.push(layers);
  }
  return (element) => stacks.length > 0 && stacks.every((layers) => layers.some((layer) => staysOver(layer, element)));
}

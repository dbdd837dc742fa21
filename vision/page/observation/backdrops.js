// Whether text in view lies behind a modal layer, whatever the markup calls that layer.
import { areaOf, overlap } from "../dom/boxes.js";
import { closest, fits, isWithin } from "../dom/tree.js";
import { colourOf } from "../layout/contrast.js";
import { middleOf } from "./places.js";

/** @typedef {import("../dom/boxes.js").Box} Box */
/** @typedef {import("../layout/view_tree.js").ViewNode} ViewNode */

/** Of the view. */
const SMALLEST_BACKDROP = 0.5;
/** A fainter layer only catches the clicks beside a menu. */
const FAINTEST_BACKDROP = 0.1;
const OPAQUE = 0.95;

/** @param {CSSStyleDeclaration} style */
const opacityOf = (style) =>
  Math.max(
    colourOf(style.backgroundColor)[3] * Number(style.opacity),
    style.backdropFilter === "none" ? 0 : FAINTEST_BACKDROP,
  );

/**
 * A tint that belongs to one box of the page, as over a picture with a title, is no modal.
 * @param {ViewNode} node
 */
function hidesWhatIsUnder({ element, position, style }) {
  const isLocal = position === "absolute" && element instanceof HTMLElement && element.offsetParent !== document.body;
  if (isLocal) return opacityOf(style) >= OPAQUE;
  const drawn = getComputedStyle(element, "::before");
  const isDrawn =
    drawn.content !== "none" && /absolute|fixed/.test(drawn.position) && parseFloat(drawn.width) >= innerWidth / 2;
  return Math.max(opacityOf(style), isDrawn ? opacityOf(drawn) : 0) >= FAINTEST_BACKDROP;
}

/**
 * @param {ViewNode} node
 * @param {Box} view
 * @param {ViewNode[]} found
 */
function backdropsIn(node, view, found = []) {
  const { element, position, box, clip, style } = node;
  if (node.isFaded) return found;
  if (position === "fixed" || position === "absolute") {
    const isLarge = areaOf(overlap(box, clip)) >= areaOf(view) * SMALLEST_BACKDROP;
    if (fits(element, ":modal") || (isLarge && style.visibility === "visible" && hidesWhatIsUnder(node)))
      found.push(node);
  }
  for (const child of node.children) if (!(child instanceof Text)) backdropsIn(child, view, found);
  return found;
}

/**
 * @param {ViewNode} node
 * @param {Element} backdrop
 */
function liesUnder({ element, box, clip, style }, backdrop) {
  if (fits(element, "[inert], [inert] *"))
    return !fits(backdrop, "[inert], [inert] *") && getComputedStyle(backdrop).position === "fixed";
  // Hit tests cannot tell where such text lies, unless a modal has switched them off for the whole page.
  if (style.pointerEvents === "none" && getComputedStyle(document.body).pointerEvents !== "none") return false;
  const root = /** @type {Document | ShadowRoot} */ (backdrop.getRootNode());
  const stack = root.elementsFromPoint(...middleOf(overlap(box, clip)));
  const isItsOwn = (/** @type {Element} */ hit) => isWithin(hit, element) || isWithin(element, hit);
  return stack.includes(backdrop) && !stack.slice(0, stack.indexOf(backdrop)).some(isItsOwn);
}

export class Backdrops {
  /** @type {Element | undefined} one that was found to hide text */
  cover;
  /** @type {{ backdrop: ViewNode, verdicts: Map<Element | null, boolean> }[]} each positioned box lies on one side */
  #layers;
  /** @type {Element | undefined} */
  #modal;

  /**
   * @param {ViewNode} root
   * @param {Box} view
   */
  constructor(root, view) {
    const found = backdropsIn(root, view);
    // All but the topmost are inert, and so let hit tests through.
    this.#modal = found.find(({ element, box }) => {
      const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
      return fits(element, ":modal") && root.elementsFromPoint(...middleOf(overlap(box, view))).includes(element);
    })?.element;
    this.#layers = found.map((backdrop) => ({ backdrop, verdicts: new Map() }));
  }

  /** @param {ViewNode} node that has text of its own */
  covers(node) {
    const cover = this.#layers.length > 0 ? this.#coverOf(node) : undefined;
    this.cover ??= cover;
    return cover !== undefined;
  }

  /** @param {ViewNode} node */
  #coverOf(node) {
    const { element, box, clip } = node;
    if (this.#modal)
      return closest(element, (layer) => layer === this.#modal || fits(layer, ":popover-open"))
        ? undefined
        : this.#modal;
    return this.#layers.find(({ backdrop, verdicts }) => {
      const visible = overlap(box, clip);
      if (areaOf(overlap(visible, backdrop.box)) <= areaOf(visible) * 0.9) return false;
      if (isWithin(element, backdrop.element)) return false;
      const holder = closest(element, (part) => getComputedStyle(part).position !== "static");
      if (verdicts.get(holder)) return true;
      verdicts.set(holder, liesUnder(node, backdrop.element));
      return verdicts.get(holder);
    })?.backdrop.element;
  }
}

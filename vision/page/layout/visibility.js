// The one rule for what is visible, in three degrees of which each asks more than the one before.
//
// - Rendered: no style takes it out of the page.
// - Visible: it also has a box. This is Playwright's sense, and enough for finding an element again.
// - Shown: a person could make it out, so it is not transparent, clipped away, tiny or without contrast. Only such
//   text is read: the rest costs tokens, and is where pages hide orders for models.
//
// What covers an element is no part of this. It keeps a click from landing, which dom/hit_test.js decides.
import { areaOf, boxOf, touches } from "../dom/boxes.js";
import { surfaceOf } from "../dom/hit_test.js";
import { childNodesOf } from "../dom/markup_tree.js";
import { labelsOf } from "../dom/roles.js";
import { closest, fits } from "../dom/tree.js";
import { colourOf, lacksContrast } from "./contrast.js";

/** @typedef {import("./view_tree.js").ViewNode} ViewNode */

export const SMALLEST_FONT_PX = 4;
export const FAINTEST = 0.06;

/** @param {Element} element */
export const isRendered = (element) => element.checkVisibility({ visibilityProperty: true });

/**
 * It may be transparent, clipped or out of view.
 * @param {Node} node
 * @returns {boolean}
 */
export function isVisible(node) {
  if (node instanceof Text) return areaOf(boxOf(node)) > 0;
  if (!(node instanceof Element)) return false;
  if (getComputedStyle(node).display === "contents") return [...childNodesOf(node)].some(isVisible);
  return isRendered(node) && areaOf(boxOf(node)) > 0;
}

/**
 * The same for the target of an action, which its children, its label or its image map may stand in for.
 * @param {Element} element
 */
export const hasVisibleSurface = (element) =>
  surfaceOf(element) !== undefined &&
  [element, ...labelsOf(element)].some((part) => getComputedStyle(part).visibility === "visible") &&
  !fits(element, "[inert], [inert] *");

/** @param {CSSStyleDeclaration} style */
export const isTransparent = (style) => Number(style.opacity) < FAINTEST || style.filter.includes("opacity(0)");

/**
 * The usual ways to leave text to screen readers, or to fold it up.
 * @param {CSSStyleDeclaration} style
 */
export const isClippedAway = (style) =>
  (/^rect\(([01]px,? ?){4}\)$/.test(style.clip) && /absolute|fixed/.test(style.position)) ||
  /^(inset\((50%|([^(]* )?100%.*)\)$|circle\(0(px|%)?[ )])/.test(style.clipPath);

/**
 * One without a box of its own is shown if its content could be.
 * @param {ViewNode} node
 */
export const isShown = ({ isFaded, style, box, clip }) =>
  !isFaded && (areaOf(box) > 0 ? touches(box, clip) : areaOf(clip) > 1) && style.visibility === "visible";

/**
 * Whether the element's font and colours let its own text be read.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function isLegible(element, style) {
  if (style.visibility !== "visible") return false;
  if (element instanceof SVGElement) return style.stroke !== "none" || !/^(none|rgba\(.*, 0\))$/.test(style.fill);
  if (parseFloat(style.fontSize) < SMALLEST_FONT_PX) return false;
  const ink = colourOf(style.webkitTextFillColor);
  if (ink[3] >= FAINTEST && !lacksContrast(element, ink)) return true;
  return (
    style.textShadow !== "none" ||
    parseFloat(style.webkitTextStrokeWidth) > 0 ||
    closest(element, (layer) => getComputedStyle(layer).backgroundClip.includes("text")) !== null
  );
}

/**
 * Whether text that lies in the node's clip is shown.
 * @param {ViewNode} node
 */
export const showsText = (node) =>
  !node.isFaded &&
  !node.isSecret &&
  areaOf(node.innerClip) > 1 &&
  (node.isLegible ??= isLegible(node.element, node.style));

/**
 * The box of a text node, if it is shown.
 * @param {Text} text
 * @param {ViewNode} parent
 */
export function shownBoxOf(text, parent) {
  const box = showsText(parent) ? boxOf(text) : undefined;
  return box && touches(box, parent.innerClip) && box.height >= SMALLEST_FONT_PX ? box : undefined;
}

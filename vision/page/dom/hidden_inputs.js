// Code editors, terminals and some widgets read keys from a field that they keep out of sight, and draw the text.
import { hasEditContext, isNativeField } from "./roles.js";
import { closest, parentOf } from "./tree.js";

/** In pixels. A taller transparent field is laid over its own text, and holds all of it. */
const TALLEST_HIDDEN = 48;
const SMALLEST_SURFACE = { width: 40, height: 12 };

/** @type {WeakSet<Element>} */
const knownEditors = new WeakSet();

/** @param {Element} element */
const isSpeck = (element) => Math.min(element.clientWidth, element.clientHeight) <= 2;

/** @param {Element} field */
export function isHiddenInput(field) {
  if (hasEditContext(field)) return true;
  if (!isNativeField(field)) return false;
  const holder = parentOf(field);
  const { clip, clipPath } = getComputedStyle(field);
  return (
    isSpeck(field) ||
    clip !== "auto" ||
    clipPath === "inset(50%)" ||
    (holder !== null && isSpeck(holder) && /hidden|clip/.test(getComputedStyle(holder).overflow)) ||
    (!field.checkVisibility({ opacityProperty: true }) && field.clientHeight < TALLEST_HIDDEN)
  );
}

/**
 * What is drawn for a hidden input.
 * @param {Element} field
 */
export const surfaceOfHidden = (field) =>
  closest(parentOf(field), (part) => {
    const { width, height } = part.getBoundingClientRect();
    return width >= SMALLEST_SURFACE.width && height >= SMALLEST_SURFACE.height;
  }) ?? field;

/**
 * In the order of the markup, which for recycled lines is not that of the text.
 * @param {Element} field
 */
export function drawnFor(field) {
  const surface = surfaceOfHidden(field);
  return surface instanceof HTMLElement ? surface.innerText.replaceAll("\u00A0", " ") : "";
}

/** @param {Element} field a hidden input that listens for `cut`, which no script can see */
export function markEditor(field) {
  knownEditors.add(field);
}

/**
 * Whether a document stands behind the hidden input. Behind any other there may be a shell.
 * @param {Element} field
 */
export const feedsEditor = (field) =>
  knownEditors.has(field) || hasEditContext(field) || (field.ariaMultiLine === "true" && isHiddenInput(field));

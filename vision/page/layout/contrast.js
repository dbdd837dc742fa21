// Whether text has the colour of what lies under it. In doubt it has not: losing real text is the worse mistake.
import { areaOf, boxOf } from "../dom/boxes.js";
import { fits, parentOf, selfAndAncestors } from "../dom/tree.js";

/** Red, green and blue up to 255, and alpha up to 1. @typedef {number[]} Colour */

const LEAST_DIFFERENCE = 8;
const NEIGHBOURS_SEARCHED = 6;
const PICTURES = "img, video, canvas, svg, iframe, object, embed";

/** @type {Map<string, Colour>} */
const paintedColours = new Map();

/**
 * @param {string} computed
 * @returns {Colour}
 */
export function colourOf(computed) {
  if (computed.startsWith("rgb")) return [...(computed.match(/[\d.]+/g) ?? []).map(Number), 1].slice(0, 4);
  // Other colour spaces stay as they were written, and a canvas converts them.
  if (!paintedColours.has(computed)) {
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!context) return [NaN, NaN, NaN, 1];
    context.fillStyle = computed;
    context.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
    paintedColours.set(computed, [red, green, blue, alpha / 255]);
  }
  return /** @type {Colour} */ (paintedColours.get(computed));
}

/**
 * @param {Colour} foreground
 * @param {Colour} background
 */
const showsOn = (foreground, background) =>
  [0, 1, 2].some((i) => !(Math.abs(background[i] - foreground[i]) * background[3] < LEAST_DIFFERENCE));

/**
 * Whether the layer paints anything that contrasts with the foreground.
 * @param {Element} layer
 * @param {Colour} foreground
 */
function contrastsWith(layer, foreground) {
  const style = getComputedStyle(layer);
  return (
    showsOn(foreground, colourOf(style.backgroundColor)) ||
    style.backgroundImage !== "none" ||
    style.mixBlendMode !== "normal" ||
    style.boxShadow.includes("inset") ||
    fits(layer, PICTURES)
  );
}

/** @param {Element} layer */
const hasPositionedPseudo = (layer) =>
  ["::before", "::after"].some((pseudo) => /absolute|fixed/.test(getComputedStyle(layer, pseudo).position));

/**
 * Whether the element or one inside it contrasts with the foreground at the point. A hit test would miss what is out of view, and
 * the many backdrops that let clicks through.
 * @param {Element} element
 * @param {DOMPoint} point
 * @param {Colour} foreground
 * @returns {boolean}
 */
function liesUnder(element, point, foreground) {
  const box = boxOf(element);
  const holdsPoint = point.x >= box.left && point.x < box.right && point.y >= box.top && point.y < box.bottom;
  if (holdsPoint && (contrastsWith(element, foreground) || hasPositionedPseudo(element))) return true;
  if (!holdsPoint && areaOf(box) > 0) return false;
  return [...nearestOf(element.firstElementChild, "nextElementSibling")].some((child) =>
    liesUnder(child, point, foreground),
  );
}

/**
 * @param {Element | null} first
 * @param {"nextElementSibling" | "previousElementSibling"} direction
 */
function* nearestOf(first, direction) {
  for (let left = NEIGHBOURS_SEARCHED, next = first; next && left > 0; next = next[direction], left--) yield next;
}

/** @type {Map<Element | null, Colour[]>} for the current call only, since neighbours share their ancestors */
const backgrounds = new Map();

/**
 * The background colours under the element, down to the first opaque one or the white of the canvas.
 * @param {Element | null} element
 * @returns {Colour[]}
 */
function backgroundsUnder(element) {
  if (!element) return [[255, 255, 255, 1]];
  if (backgrounds.size === 0) queueMicrotask(() => backgrounds.clear());
  let found = backgrounds.get(element);
  if (!found) {
    const computed = getComputedStyle(element).backgroundColor;
    const own = computed === "rgba(0, 0, 0, 0)" ? [] : [colourOf(computed)];
    found = own[0]?.[3] === 1 ? own : [...own, ...backgroundsUnder(parentOf(element))];
    backgrounds.set(element, found);
  }
  return found;
}

/**
 * @param {Element} element
 * @param {Colour} foreground
 */
export function lacksContrast(element, foreground) {
  if (backgroundsUnder(element).some((background) => showsOn(foreground, background))) return false;
  const layers = [];
  let isOnCanvas = true;
  for (const layer of selfAndAncestors(element)) {
    if (contrastsWith(layer, foreground)) return false;
    layers.push(layer);
    isOnCanvas = colourOf(getComputedStyle(layer).backgroundColor)[3] < 1;
    if (!isOnCanvas) break;
  }
  const mayBeDark = () =>
    /dark/.test(getComputedStyle(document.documentElement).colorScheme) ||
    document.querySelector("meta[name=color-scheme][content*=dark]");
  if (isOnCanvas && mayBeDark()) return false;

  const { left, top, width, height } = boxOf(element);
  const centre = new DOMPoint(left + width / 2, top + height / 2);
  const neighbours = layers.flatMap((layer) => [
    ...nearestOf(layer.previousElementSibling, "previousElementSibling"),
    ...nearestOf(layer.nextElementSibling, "nextElementSibling"),
  ]);
  if (layers.some(hasPositionedPseudo) || neighbours.some((other) => liesUnder(other, centre, foreground)))
    return false;
  const stack = document.elementsFromPoint(centre.x, centre.y);
  const floor = stack.indexOf(layers[layers.length - 1]);
  return !stack.slice(0, Math.max(0, floor)).some((layer) => contrastsWith(layer, foreground));
}

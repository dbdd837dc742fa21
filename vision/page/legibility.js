// Which text a person could read. The rest is left out: it costs tokens, and is where pages hide orders for models.
import { boxOf, encloses, touches } from "./boxes.js";
import { lineOf } from "./tree.js";

/** @typedef {import("./boxes.js").Box} Box */

const SMALLEST_FONT_PX = 4;
const FAINTEST = 0.06;
const LONG_TEXT = 600;
/** Kept on either side of a cut, so that a secret at the edge is still whole when it is redacted. */
const CUT_MARGIN = 120;
/** Tag characters and zero-width marks draw nothing. Joiners stay, as scripts and emoji need them. */
const UNDRAWN = /[\u{E0000}-\u{E007F}\u200B\u2060-\u2064\uFEFF\u00AD]/gu;

/** Our own marks, among the characters that page text is cleared of. The program draws them after redacting. */
export const MARKS = { heading: "\u2061", bullet: "\u2062", border: "\u2063" };

/** @param {CSSStyleDeclaration} style */
export const isTransparent = (style) => Number(style.opacity) < FAINTEST;

/** @param {string} colour as computed; other colour spaces than sRGB give no channels */
const channelsOf = (colour) => (colour.startsWith("rgb") ? (colour.match(/[\d.]+/g) ?? []).map(Number) : []);

/**
 * Whether text of this colour would vanish on the first of the layers that paints anything.
 * @param {number[]} ink
 * @param {Iterable<Element>} layers from the top down
 */
function blendsInto(ink, layers) {
  const isSame = (/** @type {number[]} */ paper) => [0, 1, 2].every((i) => Math.abs(paper[i] - ink[i]) < 8);
  for (const layer of layers) {
    const style = getComputedStyle(layer);
    if (style.backgroundImage !== "none" || layer.matches("img, video, canvas, svg, iframe")) return false;
    const paper = channelsOf(style.backgroundColor);
    if (paper[3] !== 0) return isSame(paper);
  }
  return !getComputedStyle(document.documentElement).colorScheme.includes("dark") && isSame([255, 255, 255]);
}

/**
 * @param {Element} element
 * @param {number[]} ink
 */
function isCamouflaged(element, ink) {
  if (!blendsInto(ink, lineOf(element))) return false;
  // What lies under the text need not be an ancestor: a sibling picture, or a box drawn by a pseudo-element.
  const { left, top, width, height } = element.getBoundingClientRect();
  const stack = document.elementsFromPoint(left + width / 2, top + height / 2);
  const paintsPseudo = (/** @type {Element} */ layer) =>
    ["::before", "::after"].some((pseudo) => getComputedStyle(layer, pseudo).position === "absolute");
  return ![...stack, element].some(paintsPseudo) && blendsInto(ink, stack.length > 0 ? stack : lineOf(element));
}

/**
 * Whether the element's own text can be read, leaving aside where it is and the opacity of its ancestors.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function isLegible(element, style) {
  if (style.visibility !== "visible") return false;
  if (element instanceof SVGElement) return true;
  if (parseFloat(style.fontSize) < SMALLEST_FONT_PX) return false;
  const ink = channelsOf(style.color);
  if (ink.length === 0 || style.textShadow !== "none" || style.backgroundClip === "text") return true;
  return !(ink[3] < FAINTEST) && !isCamouflaged(element, ink);
}

/** @param {string} text */
export const drawnText = (text) => text.replace(UNDRAWN, "");

/**
 * The first offset whose character lies below `y`.
 * @param {Text} text
 * @param {number} y
 */
function offsetBelow(text, y) {
  const range = new Range();
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    range.setStart(text, middle);
    // Several characters, since collapsed white space has no box.
    range.setEnd(text, Math.min(text.length, middle + 20));
    if (range.getBoundingClientRect().bottom > y) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The part of a text node that lies in the clip.
 * @param {Text} text
 * @param {Box} clip
 */
export function textInView(text, clip) {
  const box = boxOf(text);
  if (!touches(box, clip)) return "";
  if (text.length <= LONG_TEXT || encloses(clip, box)) return drawnText(text.data);
  const from = Math.max(0, offsetBelow(text, clip.top) - CUT_MARGIN);
  const to = offsetBelow(text, clip.bottom) + CUT_MARGIN;
  let part = text.data.slice(from, to);
  if (from > 0) part = part.replace(/^\S{0,80}/, "…");
  if (to < text.length) part = part.replace(/\S{0,80}$/, "…");
  return drawnText(part);
}

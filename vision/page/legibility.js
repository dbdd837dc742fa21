// Which text a person could read. The rest is left out: it costs tokens, and is where pages hide orders for models.
import { boxOf, encloses, touches } from "./boxes.js";
import { colourOf, isCamouflaged } from "./camouflage.js";
import { closest } from "./tree.js";

/** @typedef {import("./boxes.js").Box} Box */

const SMALLEST_FONT_PX = 4;
const FAINTEST = 0.06;
const LONG_TEXT = 600;
/** Sent beyond the view on either side. The program drops most of it after redacting, and any cut secret with it. */
const CUT_MARGIN = 240;
/** Tag characters and zero-width marks draw nothing. Joiners stay, as scripts and emoji need them. */
const UNDRAWN = /[\u{E0000}-\u{E007F}\u200B\u2060-\u2064\uFEFF\u00AD]/gu;

/** Our own marks, among the characters that page text is cleared of. The program draws them after redacting. */
export const MARKS = { heading: "\u2061", bullet: "\u2062", border: "\u2063", cutBefore: "\u2060", cutAfter: "\u2064" };

/** @param {CSSStyleDeclaration} style */
export const isTransparent = (style) => Number(style.opacity) < FAINTEST || style.filter.includes("opacity(0)");

/**
 * Whether the element's own text can be read, leaving aside where it is and the opacity of its ancestors.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function isLegible(element, style) {
  if (style.visibility !== "visible") return false;
  if (element instanceof SVGElement) return style.stroke !== "none" || !/^(none|rgba\(.*, 0\))$/.test(style.fill);
  if (parseFloat(style.fontSize) < SMALLEST_FONT_PX) return false;
  const ink = colourOf(style.webkitTextFillColor);
  if (ink[3] >= FAINTEST && !isCamouflaged(element, ink)) return true;
  return (
    style.textShadow !== "none" ||
    parseFloat(style.webkitTextStrokeWidth) > 0 ||
    closest(element, (layer) => getComputedStyle(layer).backgroundClip.includes("text")) !== null
  );
}

/** @param {string} text */
export const drawnText = (text) => text.replace(UNDRAWN, "").replace(/[\u2028\u2029]/g, " ");

/**
 * Marks struck text as Markdown does, since an old price must not read as the price.
 * @param {string} text
 * @param {CSSStyleDeclaration} style
 */
export const withStrike = (text, style) =>
  style.textDecorationLine.includes("line-through") ? text.replace(/\S(.*\S)?/s, "~~$&~~") : text;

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
  if (!touches(box, clip) || box.height < SMALLEST_FONT_PX) return "";
  if (text.length <= LONG_TEXT || encloses(clip, box)) return drawnText(text.data);
  const from = Math.max(0, offsetBelow(text, clip.top) - CUT_MARGIN);
  const to = offsetBelow(text, clip.bottom) + CUT_MARGIN;
  return (
    (from > 0 ? MARKS.cutBefore : "") + drawnText(text.data.slice(from, to)) + (to < text.length ? MARKS.cutAfter : "")
  );
}

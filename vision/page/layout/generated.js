// Text that a style sheet writes before or after an element, such as the sign of a diff's line or a currency.
import { generatedText } from "../dom/names.js";
import { mayGenerateText } from "../dom/style_rules.js";
import { drawnText } from "../text/marks.js";
import { colourOf, lacksContrast } from "./contrast.js";
import { FAINTEST, isClippedAway, isShown, isTransparent, showsText, SMALLEST_FONT_PX } from "./visibility.js";

/** Words, numbers and signs. A lone letter is an icon in some font, and other marks are ornaments. */
const MEANINGFUL = /\p{L}{2}|[\p{N}\p{Sc}+\-−±%*✓✔✗✘☑☐☒★☆▲▼↑↓]/u;

const NOTHING = ["", ""];

/** @param {CSSStyleDeclaration} style */
const isPutAway = (style) =>
  isTransparent(style) ||
  isClippedAway(style) ||
  parseFloat(style.fontSize) < SMALLEST_FONT_PX ||
  colourOf(style.webkitTextFillColor)[3] < FAINTEST ||
  style.color === style.backgroundColor ||
  style.scale === "0" ||
  style.transform.startsWith("matrix(0, 0, 0, 0") ||
  parseFloat(style.left) < -innerWidth ||
  (style.overflow !== "visible" && Math.min(parseFloat(style.width), parseFloat(style.height)) <= 1);

/**
 * @param {Element} element
 * @param {"::before" | "::after"} pseudo
 */
function wordsAt(element, pseudo) {
  const text = generatedText(element, pseudo);
  if (!MEANINGFUL.test(text)) return "";
  const style = getComputedStyle(element, pseudo);
  const hasBackground = colourOf(style.backgroundColor)[3] > 0 || style.backgroundImage !== "none";
  const counts = !isPutAway(style) && (hasBackground || !lacksContrast(element, colourOf(style.color)));
  return counts ? drawnText(text).replace(/\p{Co}/gu, "") : "";
}

/**
 * What stands before and after the element, if it carries meaning and is as readable as the element's own text.
 * @param {Element} element
 */
export const generatedWords = (element) =>
  mayGenerateText(element) ? [wordsAt(element, "::before"), wordsAt(element, "::after")] : NOTHING;

/**
 * The same, where the element's own text would be shown.
 * @param {import("./view_tree.js").ViewNode} node
 */
export function shownGeneratedWords(node) {
  const words = generatedWords(node.element);
  return (words[0] || words[1]) && isShown(node) && showsText(node) ? words : NOTHING;
}

/** @type {WeakMap<Element, number>} for the current call only; each item's number follows from that of the one before */
let itemNumbers = new WeakMap();

/**
 * Nothing unless the element is an item of an ordered list.
 * @param {Element} item
 */
export function numberOf(item) {
  const list = item.parentElement;
  if (!(item instanceof HTMLLIElement && list instanceof HTMLOListElement)) return undefined;
  if (!itemNumbers.has(item)) {
    const items = [...list.children].filter((child) => child instanceof HTMLLIElement);
    const step = list.reversed ? -1 : 1;
    let number = (list.reversed && !list.hasAttribute("start") ? items.length : list.start) - step;
    for (const each of items) itemNumbers.set(each, (number = each.value || number + step));
    queueMicrotask(() => (itemNumbers = new WeakMap()));
  }
  return itemNumbers.get(item);
}

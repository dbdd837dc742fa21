// The whole document as compact Markdown.
import { areaOf, boxOf, touches, viewportBox } from "./boxes.js";
import { handleOf } from "./handles.js";
import { isBlock } from "./layout.js";
import { drawnText, isLegible, isTransparent, MARKS, withStrike } from "./legibility.js";
import { nameOf } from "./names.js";
import { declaredRole, isFrame, isNativeToggle, takesText } from "./roles.js";
import { childrenOf, collapse, fits } from "./tree.js";
import { isPrivate, valueOf } from "./values.js";

/** Stand for a space that must survive, and on both sides of a frame's handle. Page text is cleared of them. */
const HARD_SPACE = "\u0001";
const FRAME_MARK = "\u0002";
/** How far off the page, in pixels, text is put to hide it. */
const PARKING_DISTANCE = 500;
/** Many more would take so long that the page counts as frozen. */
const MOST_CONVERTED = 150_000;

let elementsLeft = MOST_CONVERTED;

/** @param {string} text */
const pageText = (text) => drawnText(text).replaceAll(HARD_SPACE, "").replaceAll(FRAME_MARK, "");

/** @param {Element} element */
const isRow = (element) => element.localName === "tr" || declaredRole(element) === "row";

/** @param {Element} element */
function fieldText(element) {
  if (isNativeToggle(element)) return element.checked ? " [x] " : " [ ] ";
  if (!takesText(element) && !(element instanceof HTMLSelectElement)) return ` ${pageText(nameOf(element))} `;
  return ` [${pageText(nameOf(element))}: ${isPrivate(element) ? "withheld" : pageText(valueOf(element))}] `;
}

/**
 * @param {Element} row
 * @param {boolean} links
 */
function rowText(row, links) {
  const cells = [...childrenOf(row)].filter((cell) => cell instanceof Element).filter((cell) => cell.checkVisibility());
  const texts = cells.map((cell) => {
    const text = collapse(convert(cell, links)).replaceAll("|", "\\|");
    return text + ` ${MARKS.border}`.repeat(Math.min(cell instanceof HTMLTableCellElement ? cell.colSpan - 1 : 0, 50));
  });
  const isHeader = cells.length > 0 && cells.every((cell) => fits(cell, "th, [role=columnheader]"));
  const line = (/** @type {string[]} */ parts) => ["\n", ...parts, "\n"].join(` ${MARKS.border} `);
  return line(texts) + (isHeader ? line(texts.map(() => MARKS.bullet)) : "");
}

/** @type {WeakMap<Element, number>} each item's number follows from that of the one before */
const itemNumbers = new WeakMap();

/** @param {HTMLLIElement} item */
function bulletOf(item) {
  const list = item.parentElement;
  if (!(list instanceof HTMLOListElement) || list.reversed) return MARKS.bullet;
  const before = item.previousElementSibling && itemNumbers.get(item.previousElementSibling);
  const number = item.value || (before ?? list.start - 1) + 1;
  itemNumbers.set(item, number);
  return `${number}.`;
}

/**
 * Whether no scrolling would show the element.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function isHiddenForGood(element, style) {
  if (style.display === "none" || style.contentVisibility === "hidden") return true;
  if (isTransparent(style)) {
    // Many pages fade their sections in as they come into view.
    const fades = parseFloat(style.transitionDuration) > 0 || style.animationName !== "none";
    return !fades || touches(boxOf(element), viewportBox());
  }
  const isPlaced = style.position === "absolute" || style.position === "fixed";
  const clips = /hidden|clip/.test(style.overflow) && isBlock(style) && !fits(element, "html, body");
  if (!isPlaced && !clips) return false;
  if (/^rect\(([01]px,? ?){4}\)$/.test(style.clip) || parseFloat(style.textIndent) < -PARKING_DISTANCE) return true;
  const box = boxOf(element);
  if (clips && Math.min(box.width, box.height) <= 1) return true;
  const isOnPage =
    style.position === "fixed" || (element instanceof HTMLElement && element.offsetParent === document.body);
  return isPlaced && isOnPage && Math.min(box.right + scrollX, box.bottom + scrollY) < -PARKING_DISTANCE;
}

/**
 * @param {Element} element
 * @param {string} inner
 * @param {boolean} links
 */
function decorate(element, inner, links) {
  const level = /^h([1-6])$/.exec(element.localName)?.[1];
  if (level) return `${MARKS.heading.repeat(Number(level))} ${collapse(inner)}`;
  if (element.localName === "pre") return `\`\`\`\n${inner}\n\`\`\``;
  if (element instanceof HTMLLIElement && inner.trim() !== "")
    return `${bulletOf(element)} ${inner.trim().replace(/\n\s*/g, `\n${HARD_SPACE.repeat(2)}`)}`;
  if (links && element instanceof HTMLAnchorElement && /^(https?|mailto|tel):/.test(element.href)) {
    return `[${collapse(inner) || pageText(nameOf(element))}](${element.href})`;
  }
  return inner;
}

/**
 * @param {Element} element
 * @param {boolean} links
 * @returns {string}
 */
function convert(element, links) {
  if (--elementsLeft < 0) return "";
  const style = getComputedStyle(element);
  if (isHiddenForGood(element, style)) return "";
  const isDrawn = style.visibility === "visible";
  if (isFrame(element))
    return isDrawn && areaOf(boxOf(element)) > 1 ? `\n${FRAME_MARK}${handleOf(element)}${FRAME_MARK}\n` : "";
  if (element.localName === "br") return "\n";
  if (element instanceof HTMLImageElement) return isDrawn && element.alt ? ` ![${pageText(element.alt)}] ` : "";
  if (fits(element, "input, select, textarea") || isPrivate(element)) return isDrawn ? fieldText(element) : "";
  // A table that holds tables is layout.
  if (isRow(element) && !element.querySelector("table")) return rowText(element, links);

  const keepsSpaces = style.whiteSpace.startsWith("pre");
  /** @type {boolean | undefined} */
  let legible;
  let inner = "";
  for (const child of childrenOf(element)) {
    if (child instanceof Element) {
      inner += convert(child, links);
    } else if (child instanceof Text && (child.data.trim() === "" || (legible ??= isLegible(element, style)))) {
      const text = withStrike(pageText(child.data), style);
      inner += keepsSpaces ? text.replaceAll(" ", HARD_SPACE) : text.replace(/\s+/g, " ");
    }
  }
  const text = decorate(element, inner, links);
  if (isBlock(style)) return `\n${text}\n`;
  return style.display.startsWith("inline-") && text.length > 1 ? ` ${text} ` : text;
}

/**
 * Text, and in its place the handle of each frame.
 * @param {boolean} links whether to give the addresses of links
 * @returns {(string | number)[]}
 */
export function markdown(links) {
  elementsLeft = MOST_CONVERTED;
  let text = document.documentElement ? convert(document.documentElement, links) : "";
  if (elementsLeft < 0) text += "\n(The rest of the page is too much to read. find_text searches all of it.)";
  const lines = text.split("\n").map(collapse).filter(Boolean);
  const pieces = lines.join("\n").replaceAll(HARD_SPACE, " ").split(FRAME_MARK);
  return pieces.map((piece, position) => (position % 2 === 1 ? Number(piece) : piece));
}

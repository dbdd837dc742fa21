// The whole document as compact Markdown.
import { areaOf, boxOf } from "./boxes.js";
import { handleOf } from "./handles.js";
import { drawnText, isLegible, MARKS } from "./legibility.js";
import { nameOf } from "./names.js";
import { declaredRole, isFrame, takesText } from "./roles.js";
import { childrenOf, collapse } from "./tree.js";
import { isPrivate, valueOf } from "./values.js";

/** Stand for a space that must survive, and on both sides of a frame's handle. Page text is cleared of them. */
const HARD_SPACE = "\u0001";
const FRAME_MARK = "\u0002";

/** @param {string} text */
const pageText = (text) => drawnText(text).replaceAll(HARD_SPACE, "").replaceAll(FRAME_MARK, "");

/** @param {Element} element */
const isRow = (element) => element.localName === "tr" || declaredRole(element) === "row";

/** @param {Element} element */
function fieldText(element) {
  const isToggle = element instanceof HTMLInputElement && /checkbox|radio/.test(element.type);
  if (isToggle) return element.checked ? " [x] " : " [ ] ";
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
  const isHeader = cells.length > 0 && cells.every((cell) => cell.matches("th, [role=columnheader]"));
  const line = (/** @type {string[]} */ parts) => ["\n", ...parts, "\n"].join(` ${MARKS.border} `);
  return line(texts) + (isHeader ? line(texts.map(() => MARKS.bullet)) : "");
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
  if (element.localName === "li")
    return `${MARKS.bullet} ${inner.trim().replace(/\n\s*/g, `\n${HARD_SPACE.repeat(2)}`)}`;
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
  const style = getComputedStyle(element);
  if (style.display === "none" || style.contentVisibility === "hidden" || style.opacity === "0") return "";
  const box = style.position === "static" ? undefined : boxOf(element);
  const isParked =
    box &&
    (box.right + scrollX < -500 || box.bottom + scrollY < -500) &&
    style.position === "absolute" &&
    element instanceof HTMLElement &&
    element.offsetParent === document.body;
  if (isParked || (box && areaOf(box) <= 1 && style.overflow === "hidden")) return "";
  if (isFrame(element)) return areaOf(boxOf(element)) > 1 ? `\n${FRAME_MARK}${handleOf(element)}${FRAME_MARK}\n` : "";
  if (element.localName === "br") return "\n";
  if (element instanceof HTMLImageElement) return element.alt ? ` ![${pageText(element.alt)}] ` : "";
  if (element.matches("input, select, textarea") || isPrivate(element)) return fieldText(element);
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
      const text = pageText(child.data);
      inner += keepsSpaces ? text.replaceAll(" ", HARD_SPACE) : text.replace(/\s+/g, " ");
    }
  }
  const text = decorate(element, inner, links);
  return /^(inline|contents|ruby|math)/.test(style.display) ? text : `\n${text}\n`;
}

/**
 * Text, and in its place the handle of each frame.
 * @param {boolean} links whether to give the addresses of links
 * @returns {(string | number)[]}
 */
export function markdown(links) {
  const text = document.documentElement ? convert(document.documentElement, links) : "";
  const lines = text.split("\n").map(collapse).filter(Boolean);
  const pieces = lines.join("\n").replaceAll(HARD_SPACE, " ").split(FRAME_MARK);
  return pieces.map((piece, position) => (position % 2 === 1 ? Number(piece) : piece));
}

// What a canvas offers to screen readers in place of its drawing, such as the table behind a drawn grid.
import { collapse, fits } from "../dom/tree.js";
import { drawnText, MARKS } from "../text/marks.js";

const ROW = "tr, [role=row]";
const LINE = "p, div, li, h1, h2, h3, h4, h5, h6, caption, button, a";
const NOT_TEXT = "script, style, template, textarea, select, [hidden], [aria-hidden=true]";
/** These are for browsers without a canvas, and say nothing of the drawing. */
const APOLOGY = /\b(browser|canvas)\b.*\b(support|upgrade|required)|\bsupport.*\bcanvas/i;
const MOST_LINES = 100;

/**
 * @param {Node} node
 * @returns {string}
 */
function textOf(node) {
  if (node instanceof Text) return drawnText(node.data).replace(/\s+/g, " ");
  if (!(node instanceof Element) || fits(node, NOT_TEXT)) return "";
  if (fits(node, ROW))
    return `\n${Array.from(node.children, (cell) => `${MARKS.border} ${collapse(textOf(cell))} `).join("")}\n`;
  const text = Array.from(node.childNodes, textOf).join("");
  return fits(node, LINE) ? `\n${text}\n` : text;
}

/** @param {Element} element */
export function fallbackLines(element) {
  if (!(element instanceof HTMLCanvasElement) || !element.firstChild) return [];
  const text = Array.from(element.childNodes, textOf).join("");
  const lines = text.split("\n").map(collapse).filter(Boolean);
  if (lines.length === 1 && APOLOGY.test(lines[0])) return [];
  return lines.length > MOST_LINES
    ? [...lines.slice(0, MOST_LINES), `(${lines.length - MOST_LINES} more lines)`]
    : lines;
}

// Which column a cell is in, where cells span rows or columns.
import { boxOf } from "../dom/boxes.js";
import { fits } from "../dom/tree.js";

export const CELL = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
/** Stands in a row for the cell that reaches down into it. */
export const DITTO = "↑";
const LONGEST_SPAN = 50;

/**
 * How many further columns the cell takes.
 * @param {Element} cell
 */
export const furtherColumnsOf = (cell) =>
  cell instanceof HTMLTableCellElement ? Math.min(cell.colSpan - 1, LONGEST_SPAN) : 0;

/**
 * How many columns just before the cell are taken by cells of earlier rows.
 * @param {Element} cell
 */
export function spannedColumnsBefore(cell) {
  const row = cell.parentElement;
  const first = row?.parentElement?.firstElementChild;
  if (!(cell instanceof HTMLTableCellElement) || !row || !first || row.childElementCount >= first.childElementCount)
    return 0;
  const own = boxOf(cell);
  const before = cell.previousElementSibling && boxOf(cell.previousElementSibling);
  const isRightToLeft = getComputedStyle(row).direction === "rtl";
  const liesBetween = (/** @type {DOMRect} */ { left }) =>
    isRightToLeft
      ? left > own.left && (!before || left < before.left)
      : left < own.left && (!before || left > before.left);
  let columns = 0;
  let above = row.previousElementSibling;
  for (let distance = 1; above && distance < LONGEST_SPAN; distance++, above = above.previousElementSibling) {
    for (const other of above.children) {
      if (other instanceof HTMLTableCellElement && other.rowSpan > distance && liesBetween(boxOf(other)))
        columns += other.colSpan;
    }
  }
  return columns;
}

/**
 * The header that stands over the cell.
 * @param {Element} cell
 */
export function headerOver(cell) {
  const first = cell.closest("table, [role=table], [role=grid], [role=treegrid]")?.querySelector("tr, [role=row]");
  if (!first || first === cell.parentElement || fits(first, ":has(> td :is(input, select, textarea))"))
    return undefined;
  const { left, width } = boxOf(cell);
  const isOver = (/** @type {DOMRect} */ box) => box.left <= left + width / 2 && box.right > left + width / 2;
  const headers = [...first.children].filter((header) => fits(header, "th, thead td, [role=columnheader]"));
  // A lone header is the table's title.
  return headers.length > 1 ? headers.find((header) => isOver(boxOf(header))) : undefined;
}

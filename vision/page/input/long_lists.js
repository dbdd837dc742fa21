// Lists that hold only the options near their view.
import { framesDrawn } from "../../../cdp/page/drawing.js";
import { boxOf, pageScroller } from "../dom/boxes.js";
import { closest, isWithin } from "../dom/tree.js";
import { describeRow, optionRowsIn } from "./option_rows.js";
import { SWEEP_LIMIT_MS } from "./scrolling.js";

/** @typedef {ReturnType<typeof describeRow> & { offset: number }} PlacedOption */

/** How long the search for an equal label goes on, once the wanted one is found. */
const AFTER_FINDING_MS = 700;
const MOST_FRAMES_TO_FILL = 12;
/** Fewer rows than this are missing from a list that only has padding or a search field. */
const FEWEST_MISSING_ROWS = 3;

/**
 * The box that scrolls the rows, if most of its height is empty. Some take the wheel themselves and hide their overflow.
 * @param {Element[]} rows
 * @param {Element} dropdown
 */
export function sparsePaneOf(rows, dropdown) {
  const scrolls = (/** @type {Element} */ box) =>
    box.scrollHeight > box.clientHeight + 1 && box.clientHeight > 0 && getComputedStyle(box).overflowY !== "visible";
  const pane = closest(rows[0]?.parentElement ?? null, scrolls);
  if (!pane || pane === pageScroller() || (pane !== dropdown && isWithin(dropdown, pane))) return undefined;
  const boxes = rows.map(boxOf);
  const filled = Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top));
  return pane.scrollHeight - filled > FEWEST_MISSING_ROWS * boxes[0].height ? pane : undefined;
}

/**
 * Scrolls, and waits until the page has filled the pane's view.
 * @param {Element} pane
 * @param {number} top
 * @returns {Promise<PlacedOption[]>} in their order on the screen
 */
async function optionsAt(pane, top) {
  pane.scrollTo({ top, behavior: "instant" });
  for (let frame = 1; ; frame++) {
    await framesDrawn(1);
    const rows = optionRowsIn([pane]).map((option) => ({ option, box: boxOf(option.row) }));
    rows.sort((a, b) => a.box.top - b.box.top);
    const port = boxOf(pane);
    const slack = 1.5 * (rows[0]?.box.height ?? 0);
    const isFilled = rows[0]?.box.top <= port.top + slack && rows[rows.length - 1].box.bottom >= port.bottom - slack;
    if (isFilled || frame === MOST_FRAMES_TO_FILL)
      return rows.map(({ option, box }) => ({ ...describeRow(option), offset: box.top - port.top + pane.scrollTop }));
  }
}

/**
 * Pages through the list, and puts it back.
 * @param {Element} pane
 * @param {(label: string) => boolean} isWanted
 */
export async function sweepOptions(pane, isWanted) {
  /** @type {PlacedOption[]} */
  const options = [];
  const start = pane.scrollTop;
  let deadline = performance.now() + SWEEP_LIMIT_MS;
  let isComplete = false;
  for (let top = 0; !isComplete && performance.now() < deadline;) {
    const page = await optionsAt(pane, top);
    // Rows whose heights were only estimated shift a little.
    const overlap = options.slice(-page.length);
    const isListed = (/** @type {PlacedOption} */ option) =>
      overlap.some(({ label, offset }) => label === option.label && Math.abs(offset - option.offset) < 10) ||
      option.offset <= (overlap.at(-1)?.offset ?? -Infinity);
    for (const option of page.filter((each) => !isListed(each)))
      options.push({ ...option, group: option.group || (options.at(-1)?.group ?? "") });
    if (page.some(({ label }) => isWanted(label))) deadline = Math.min(deadline, performance.now() + AFTER_FINDING_MS);
    isComplete = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1;
    top = Math.max(page.at(-1)?.offset ?? 0, pane.scrollTop + pane.clientHeight / 2);
  }
  await optionsAt(pane, start);
  return { options, isComplete };
}

/**
 * The handle of the row that an option of a sweep has once it is in view. Null if the list has changed.
 * @param {Element} pane
 * @param {string} label
 * @param {number} offset
 */
export async function revealOption(pane, label, offset) {
  const distance = (/** @type {PlacedOption} */ option) => Math.abs(option.offset - offset);
  const page = await optionsAt(pane, offset - pane.clientHeight / 3);
  return page.filter((option) => option.label === label).sort((a, b) => distance(a) - distance(b))[0]?.handle ?? null;
}

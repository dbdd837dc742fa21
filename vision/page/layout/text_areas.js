// Where a textarea draws its text, which no script can measure. It is estimated from the lengths of its lines.
import { CUT_MARGIN, drawnText, MARKS } from "../text/marks.js";

const LONGEST_PART = 3000;
/** Of the font's size, for an average character. */
const CHARACTER_WIDTH = 0.55;

/**
 * The offset in the value at which each row starts.
 * @param {HTMLTextAreaElement} area
 */
function rowStarts(area) {
  const { fontSize, whiteSpace } = getComputedStyle(area);
  const columns = Math.max(1, Math.floor(area.clientWidth / (parseFloat(fontSize) * CHARACTER_WIDTH)));
  const row = whiteSpace === "pre" ? /.*\n?/g : new RegExp(`.{0,${columns}}\\n?`, "g");
  return Array.from(area.value.matchAll(row), ({ index }) => index);
}

/**
 * Its value from a little before what is in view, with marks where that cuts it.
 * @param {HTMLTextAreaElement} area
 */
export function partInView(area) {
  const starts = rowStarts(area);
  const from = Math.max(0, starts[Math.floor((starts.length * area.scrollTop) / area.scrollHeight)] - CUT_MARGIN);
  const to = from + LONGEST_PART;
  const [before, after] = [from > 0 ? MARKS.cutBefore : "", to < area.value.length ? MARKS.cutAfter : ""];
  return before + drawnText(area.value.slice(from, to)) + after;
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} offset in its value
 */
export function scrollToOffset(area, offset) {
  const starts = rowStarts(area);
  const row = starts.findLastIndex((start) => start <= offset);
  area.scrollTo({ top: (area.scrollHeight * row) / starts.length - area.clientHeight / 2, behavior: "instant" });
}

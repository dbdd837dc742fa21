// Brings found text into view, selects it, and makes the page show text that it holds back.
import { framesDrawn } from "../../../cdp/page/drawing.js";
import { boxOf, canScroll, fixedLayerOf, touches, viewportBox } from "../dom/boxes.js";
import { inputsByFace } from "../dom/faces.js";
import { handleOf } from "../dom/handles.js";
import { obstacleAt, reaches } from "../dom/hit_test.js";
import { isDialog, isNativeField } from "../dom/roles.js";
import { closest, elementAt, findDeep, focusedElement, isWithin, selfAndAncestors } from "../dom/tree.js";
import { keepFieldSelection, keepSelection } from "../input/caret.js";
import { scrollToOffset } from "../layout/text_areas.js";
import { isVirtual } from "../layout/virtual_lists.js";
import { squeezed } from "./matching.js";
import { allRuns, matchAt, matchesIn, shownTest, startBoxOf } from "./search.js";
import { sweepLists, turnWheel } from "./sweep.js";

/** @typedef {import("./search.js").Match} Match */

const MOST_UNFOLDED = 10;
const FADE_IN_MS = 1000;

/**
 * The one with a hidden input that draws the match.
 * @param {Match | undefined} match
 */
function editorOf(match) {
  const inputs = inputsByFace();
  const face = closest(match?.element ?? null, (box) => inputs.has(box));
  const input = face && inputs.get(face)?.find((each) => !(each instanceof HTMLInputElement));
  return face && input ? { face, input } : undefined;
}

/** @param {Match} match */
function scrollToMatch(match) {
  // An editor that moves its lines by itself would not know of it, and would take each click for one on another line.
  const face = editorOf(match)?.face;
  const steered = [...selfAndAncestors(match.element)]
    .filter((box) => face && isWithin(box, face) && getComputedStyle(box).overflowY === "hidden")
    .map((box) => ({ box, top: box.scrollTop }));
  match.element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  for (const { box, top } of steered) box.scrollTo({ top, behavior: "instant" });
  if (match.element instanceof HTMLTextAreaElement) return scrollToOffset(match.element, match.first.offset);
  // The element can be far taller than the view.
  for (const scroller of [...selfAndAncestors(match.element)].filter(canScroll)) {
    const port = scroller === document.scrollingElement ? viewportBox() : scroller.getBoundingClientRect();
    const { top, bottom } = startBoxOf(match);
    if (top < port.top || bottom > port.bottom)
      scroller.scrollBy({ top: top - (port.top + port.bottom) / 2, behavior: "instant" });
  }
}

/**
 * Whether a match that was scrolled to is shown, or is so once the page has faded it in.
 * @param {Match} match
 */
async function appears({ first: { run } }) {
  for (const deadline = performance.now() + FADE_IN_MS; !shownTest()(run); await framesDrawn(1)) {
    if (performance.now() > deadline) return false;
  }
  return true;
}

/**
 * Has an editor move a match that it draws past its edge. Nothing if that changes which matches there are.
 * @param {string} text
 * @param {number} position among the matches
 */
async function matchWithinEditor(text, position) {
  const match = matchAt(text, position);
  const face = editorOf(match)?.face;
  if (!match || !face) return match;
  const [line, port] = [startBoxOf(match), boxOf(face)];
  const past = Math.max(0, line.bottom - port.bottom) + Math.min(0, line.top - port.top);
  if (past === 0) return match;
  const count = () => matchesIn(text, allRuns()).length;
  const before = count();
  await turnWheel(face, past + 2 * Math.sign(past) * (line.bottom - line.top));
  return count() === before ? matchAt(text, position) : undefined;
}

/**
 * Scrolls to a match, and tells what keeps a person from seeing it there.
 * @param {string} text
 * @param {number} position among the matches
 */
export async function revealText(text, position) {
  const match = await matchWithinEditor(text, position);
  if (!match) return { isInView: false };
  scrollToMatch(match);
  if (!(await appears(match))) return { isInView: false };
  const box = startBoxOf(match);
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const hit = elementAt(x, y);
  const layer = closest(hit, isDialog) ?? fixedLayerOf(hit);
  return {
    isInView: touches(box, viewportBox()),
    points: [[x, y]],
    cover: hit && layer && !isWithin(match.element, layer) ? obstacleAt(hit) : undefined,
    isInLongList: [...selfAndAncestors(match.element)].some((pane) => canScroll(pane) && isVirtual(pane)),
  };
}

/**
 * Selects a match, as a drag over it would. Returns whether the page allows that.
 * @param {string} text
 * @param {number} position among the matches
 */
export function selectText(text, position) {
  const match = matchAt(text, position);
  if (match?.first.run.part === "value" && isNativeField(match.element))
    return keepFieldSelection(match.element, match.first.offset, match.last.offset + 1);
  const selection = getSelection();
  if (!match || !selection || [match.first, match.last].some(({ run }) => run.node instanceof Element)) return false;
  // Keys go to the focus, which may be in a field or another frame.
  const focus = focusedElement();
  if (focus instanceof HTMLElement && !isWithin(match.element, focus)) focus.blur();
  window.focus();
  selection.setBaseAndExtent(match.first.run.node, match.first.offset, match.last.run.node, match.last.offset + 1);
  keepSelection();
  return selection.toString() !== "";
}

/**
 * Where to press to select a match in an editor with a hidden input, which knows nothing of the document's selection.
 * Null if the match is in no such editor.
 * @param {string} text
 * @param {number} position among the matches
 */
export function spanInEditor(text, position) {
  const match = matchAt(text, position);
  const editor = editorOf(match);
  if (!match || !editor) return null;
  const [first, last] = [startBoxOf(match), startBoxOf({ ...match, first: match.last })];
  /** @type {import("../dom/boxes.js").Point[]} */
  const ends = [
    [first.left + 1, (first.top + first.bottom) / 2],
    [last.right - 1, (last.top + last.bottom) / 2],
  ];
  const range = new Range();
  range.setStart(match.first.run.node, match.first.offset);
  range.setEnd(match.last.run.node, match.last.offset + 1);
  return ends.every((end) => reaches(elementAt(...end), editor.face))
    ? { handle: handleOf(editor.input), ends, text: String(range) }
    : null;
}

/**
 * Opens the closed details that hold the text, as the browser's own search does.
 * @param {string} text
 */
function unfold(text) {
  const holdsText = (/** @type {Element} */ details) => squeezed(details.textContent ?? "").includes(squeezed(text));
  const opened = [];
  while (opened.length < MOST_UNFOLDED) {
    const details = findDeep(document.documentElement, "details:not([open])").find(holdsText);
    if (!details) break;
    details.setAttribute("open", "");
    opened.push(details);
  }
  if (opened.length > 0 && matchesIn(text, allRuns()).length > 0) return true;
  for (const details of opened) details.removeAttribute("open");
  return false;
}

/**
 * Scrolls to transparent text, which the page's scripts may then fade in. If they do not, the page is put back.
 * @param {string} text
 */
async function fadeIn(text) {
  const [match] = matchesIn(text, allRuns(), shownTest(true));
  if (!match) return false;
  const places = [...selfAndAncestors(match.element)].map((box) => ({ box, left: box.scrollLeft, top: box.scrollTop }));
  scrollToMatch(match);
  if (await appears(match)) return true;
  for (const { box, left, top } of places) box.scrollTo({ left, top, behavior: "instant" });
  return false;
}

/**
 * Makes the page show text that is folded away, yet to fade in, or in a virtual list.
 * @param {string} text
 * @returns {Promise<import("./sweep.js").Verdict>}
 */
export async function uncoverText(text) {
  if (squeezed(text) === "" || !document.documentElement) return "absent";
  return unfold(text) || (await fadeIn(text)) ? "found" : sweepLists(text);
}

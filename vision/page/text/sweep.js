// Pages through the lists and editors that hold only the rows near their view, in search of text.
import { framesDrawn } from "../../../cdp/page/drawing.js";
import { boxOf, canScroll, pageScroller } from "../dom/boxes.js";
import { inputsByFace } from "../dom/faces.js";
import { closest, descendantsOf, elementAt, isWithin } from "../dom/tree.js";
import { SWEEP_LIMIT_MS } from "../input/scrolling.js";
import { AXES, gapIn } from "../layout/virtual_lists.js";
import { matchesIn, runsBelow } from "./search.js";

/** @typedef {"found" | "absent" | "unfinished"} Verdict */

/** How long a list may take to draw its next rows. */
const MOST_FRAMES_TO_DRAW = 12;
/** An editor's wheel moves it by less than the event says. */
const WHEEL_TO_START = -1e7;

/** @type {WeakMap<Element, { text: string, top: number }>} the same search goes on where it ran out of time */
const bookmarks = new WeakMap();

/**
 * Returns whether the page drew other rows.
 * @param {Element} holder
 * @param {() => void} move
 */
async function redraws(holder, move) {
  const before = holder.textContent;
  move();
  for (let frame = 0; frame < MOST_FRAMES_TO_DRAW; frame++) {
    await framesDrawn(1);
    if (holder.textContent !== before) return true;
  }
  return false;
}

/**
 * @param {Element} pane
 * @param {Partial<ScrollToOptions>} place
 */
const scrollPane = (pane, place) => redraws(pane, () => pane.scrollTo({ ...place, behavior: "instant" }));

/**
 * Whether the pane fills its largest gap when that is scrolled to. An ordinary page leaves it empty.
 * @param {Element} pane
 * @param {import("../layout/virtual_lists.js").Axis} axis
 */
async function fillsGap(pane, axis) {
  const gap = gapIn(pane, axis);
  return gap !== undefined && scrollPane(pane, { [axis.start]: (gap.from + gap.to - pane[axis.view]) / 2 });
}

/**
 * The places from which all of the pane is seen. A sticky header may hide the rows at the edge of the view.
 * @param {Element} pane
 * @param {import("../layout/virtual_lists.js").Axis} axis
 */
function* stopsAlong(pane, axis) {
  for (let offset = 0; ; offset += pane[axis.view] * 0.9) {
    yield offset;
    if (offset + pane[axis.view] >= pane[axis.whole]) return;
  }
}

/**
 * @param {Element} pane which is put back unless the text is found
 * @param {string} text
 * @param {number} deadline
 * @returns {Promise<Verdict>}
 */
async function sweepPane(pane, text, deadline) {
  const start = { left: pane.scrollLeft, top: pane.scrollTop };
  const [goesDown, goesAcross] = [await fillsGap(pane, AXES.down), await fillsGap(pane, AXES.across)];
  const bookmark = bookmarks.get(pane);
  bookmarks.delete(pane);
  /** @type {Verdict} */
  let verdict = "absent";
  for (const top of goesDown ? stopsAlong(pane, AXES.down) : goesAcross ? [start.top] : []) {
    if (bookmark?.text === text && top < bookmark.top) continue;
    if (performance.now() > deadline) {
      bookmarks.set(pane, { text, top });
      verdict = "unfinished";
      break;
    }
    for (const left of goesAcross ? stopsAlong(pane, AXES.across) : [start.left]) {
      await scrollPane(pane, { left, top });
      if (matchesIn(text, runsBelow(pane)).length > 0) return "found";
    }
  }
  if (goesDown || goesAcross) await scrollPane(pane, start);
  else pane.scrollTo({ ...start, behavior: "instant" });
  return verdict;
}

/**
 * The runs of text that stand only once in it, such as the numbers of its lines.
 * @param {Element} face
 */
const landmarksIn = (face) =>
  new Set(
    Array.from(Map.groupBy(runsBelow(face), ({ key }) => key)).flatMap(([key, runs]) => (runs.length === 1 ? key : [])),
  );

/**
 * Returns whether the editor, which moves its lines by itself, drew other ones.
 * @param {Element} face
 * @param {number} deltaY
 */
export function turnWheel(face, deltaY) {
  const { left, top, width, height } = boxOf(face);
  const [clientX, clientY] = [left + width / 2, Math.min(top + height / 2, innerHeight - 1)];
  const hit = elementAt(clientX, clientY);
  const event = new WheelEvent("wheel", { deltaY, clientX, clientY, bubbles: true, cancelable: true, composed: true });
  return redraws(face, () => (hit && isWithin(hit, face) ? hit : face).dispatchEvent(event));
}

/**
 * The editor is left where the search ends.
 * @param {Element} face
 * @param {string} text
 * @param {number} deadline
 * @returns {Promise<Verdict>}
 */
async function sweepEditor(face, text, deadline) {
  const { height } = boxOf(face);
  const turn = (/** @type {number} */ deltaY) => turnWheel(face, deltaY);
  if (bookmarks.get(face)?.text !== text) await turn(WHEEL_TO_START);
  bookmarks.delete(face);
  // Editors differ in how far a turn of the wheel moves them, so it grows while most lines stay.
  for (let stride = height / 2, before = landmarksIn(face); ;) {
    if (matchesIn(text, runsBelow(face)).length > 0) return "found";
    if (performance.now() > deadline) {
      bookmarks.set(face, { text, top: 0 });
      return "unfinished";
    }
    if (!(await turn(stride))) return "absent";
    // Some draw their line numbers a frame before their lines.
    await framesDrawn(1);
    const after = landmarksIn(face);
    const kept = after.intersection(before).size;
    if (kept === 0 && before.size > 0 && stride > height / 2) {
      // It may have passed over some lines.
      await turn(-stride);
      stride /= 2;
    } else {
      if (kept > 0.6 * after.size) stride *= 1.5;
      before = after;
    }
  }
}

/** Some take the wheel themselves, and hide their overflow. */
const longPanes = () =>
  [...descendantsOf(document.documentElement), pageScroller()].filter(
    /** @returns {node is Element} */
    (node) =>
      node instanceof Element &&
      Object.values(AXES).some((axis) => node[axis.view] > 0 && node[axis.whole] >= 2 * node[axis.view]) &&
      (node === pageScroller() || getComputedStyle(node).overflow !== "visible"),
  );

/**
 * @param {string} text
 * @returns {Promise<Verdict>}
 */
export async function sweepLists(text) {
  const deadline = performance.now() + SWEEP_LIMIT_MS;
  const isEditor = (/** @type {Element} */ input) => !(input instanceof HTMLInputElement);
  const faces = [...inputsByFace()].flatMap(([face, inputs]) => (face && inputs.some(isEditor) ? [face] : []));
  const isInEditor = (/** @type {Element} */ pane) => !canScroll(pane) && closest(pane, (box) => faces.includes(box));
  const sweeps = [
    ...longPanes().flatMap((pane) => (isInEditor(pane) ? [] : [() => sweepPane(pane, text, deadline)])),
    ...faces.map((face) => () => sweepEditor(face, text, deadline)),
  ];
  for (const sweep of sweeps) {
    const verdict = await sweep();
    if (verdict !== "absent") return verdict;
  }
  return "absent";
}

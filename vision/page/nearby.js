// The elements just out of view, nearest first.
import { areaOf, ownsOverflow, pageScroller, roomIn, touches, viewportBox } from "./boxes.js";
import { isFrame, widgetRole } from "./roles.js";
import { childrenOf, lineOf } from "./tree.js";

/** @typedef {import("./view_tree.js").Offscreen} Offscreen */

const MOST_VISITED = 600;
export const MOST_NEARBY_CONTROLS = 20;

/**
 * Moves to the run's next element and measures how far it is from view. Nothing at the run's end.
 * @param {Offscreen} run
 */
function headOf(run) {
  while (run.at !== run.end && !(run.nodes[run.at] instanceof Element)) run.at += run.step;
  if (run.at === run.end) return undefined;
  const element = /** @type {Element} */ (run.nodes[run.at]);
  const box = element.getBoundingClientRect();
  const { clip } = run;
  const gap = Math.max(box.top - clip.bottom, clip.top - box.bottom, box.left - clip.right, clip.left - box.right);
  return { run, element, isAbove: box.bottom <= clip.top, distance: areaOf(box) === 0 ? 0 : gap };
}

/** @param {Offscreen[]} runs consumed */
export function findNearby(runs) {
  const heads = runs.flatMap((run) => headOf(run) ?? []).sort((a, b) => b.distance - a.distance);
  const enqueue = (/** @type {Offscreen} */ run) => {
    const head = headOf(run);
    if (head) heads.splice(heads.findLastIndex(({ distance }) => distance >= head.distance) + 1, 0, head);
  };
  /** @type {Element[]} */
  const found = [];
  let controls = 0;
  for (let visited = 0; visited < MOST_VISITED && controls < MOST_NEARBY_CONTROLS; visited++) {
    const nearest = heads.pop();
    if (!nearest) break;
    const { run, element, isAbove } = nearest;
    enqueue({ ...run, at: run.at + run.step });
    if (getComputedStyle(element).display === "none") continue;
    found.push(element);
    const nodes = childrenOf(element);
    if (widgetRole(element) || isFrame(element)) controls++;
    else if (isAbove) enqueue({ nodes, at: nodes.length - 1, end: -1, step: -1, clip: run.clip });
    else enqueue({ nodes, at: 0, end: nodes.length, step: 1, clip: run.clip });
  }
  return found;
}

/**
 * Whether scrolling could bring the element into view, unlike a closed drawer or a link parked off the page.
 * @param {Element} element
 */
export function canBeScrolledTo(element) {
  if (!element.checkVisibility({ visibilityProperty: true }) || element.closest("[inert]")) return false;
  /** @type {import("./boxes.js").Box} */
  let box = element.getBoundingClientRect();
  let isFixed = false;
  /**
   * @param {import("./boxes.js").Box} port
   * @param {import("./boxes.js").Room} room
   */
  const scrollsInto = (port, { up, down, left, right }) =>
    touches(box, { left: port.left - left, top: port.top - up, right: port.right + right, bottom: port.bottom + down });
  for (const ancestor of lineOf(element)) {
    const { overflow, position } = getComputedStyle(ancestor);
    if (ancestor !== element && overflow !== "visible" && ownsOverflow(ancestor)) {
      const port = ancestor.getBoundingClientRect();
      if (areaOf(port) === 0 || !scrollsInto(port, roomIn(ancestor))) return false;
      if (!touches(box, port)) box = port;
    }
    isFixed = position === "fixed";
    if (isFixed) break;
  }
  return scrollsInto(viewportBox(), isFixed ? { up: 0, down: 0, left: 0, right: 0 } : roomIn(pageScroller()));
}

// The elements just out of view, nearest first.
import { areaOf, ownsOverflow, pageScroller, plainBox, remainingScroll, touches, viewportBox } from "../dom/boxes.js";
import { isFrame, widgetRole } from "../dom/roles.js";
import { childrenOf, parentOf } from "../dom/tree.js";
import { isRendered } from "../layout/visibility.js";

/** @typedef {import("../dom/boxes.js").Box} Box */
/** @typedef {import("../layout/view_tree.js").Offscreen} Offscreen */

const MOST_VISITED = 600;
export const MOST_NEARBY_CONTROLS = 12;

/**
 * Moves to the run's next element and measures how far it is from view. Nothing at the run's end.
 * @param {Offscreen} run
 */
function headOf(run) {
  while (run.at !== run.end && !(run.nodes[run.at] instanceof Element)) run.at += run.step;
  if (run.at === run.end) return undefined;
  const element = /** @type {Element} */ (run.nodes[run.at]);
  const box = plainBox(run.box ?? element.getBoundingClientRect());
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
    enqueue({ ...run, at: run.at + run.step, box: undefined });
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
 * A box that clips its content, and the part of the plane that scrolling can bring into it.
 * @typedef {{ port: Box, reach: Box }} Scrollport
 */

/**
 * @param {Box} port
 * @param {import("../dom/boxes.js").RemainingScroll} remaining
 * @returns {Scrollport}
 */
const scrollportOf = (port, { up, down, left, right }) => ({
  port,
  reach: { left: port.left - left, top: port.top - up, right: port.right + right, bottom: port.bottom + down },
});

/** Tells what scrolling could bring into view, unlike a closed drawer or a link parked off the page. */
export class ScrollReach {
  /** @type {Map<Element | null, Scrollport[]>} neighbours share most of their ancestors */
  #scrollports = new Map([[null, [scrollportOf(viewportBox(), remainingScroll(pageScroller()))]]]);

  /** @param {Element} element */
  includes(element) {
    if (!isRendered(element) || element.closest("[inert]")) return false;
    let box = plainBox(element.getBoundingClientRect());
    for (const { port, reach } of this.#scrollportsAround(element, getComputedStyle(element))) {
      if (areaOf(port) === 0 || !touches(box, reach)) return false;
      // Scrolling can move it to any part of the port, of which an outer box may show only a strip.
      if (!touches(box, port) || areaOf(reach) > areaOf(port)) box = port;
    }
    return true;
  }

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @returns {Scrollport[]} the innermost first
   */
  #scrollportsAround(element, style) {
    if (style.position === "fixed") return [{ port: viewportBox(), reach: viewportBox() }];
    const parent = parentOf(element);
    let scrollports = this.#scrollports.get(parent);
    if (!scrollports && parent) {
      const parentStyle = getComputedStyle(parent);
      const clips =
        parentStyle.overflow !== "visible" && !/^(inline|contents)$/.test(parentStyle.display) && ownsOverflow(parent);
      const own = clips ? [scrollportOf(plainBox(parent.getBoundingClientRect()), remainingScroll(parent))] : [];
      scrollports = [...own, ...this.#scrollportsAround(parent, parentStyle)];
      this.#scrollports.set(parent, scrollports);
    }
    return scrollports ?? [];
  }
}

// The part of the page that is out of view, which is read too if it is small.
import { areaOf, canScroll, encloses, pageScroller, remainingScroll, viewportBox } from "../dom/boxes.js";
import { widgetRole } from "../dom/roles.js";
import { parentOf } from "../dom/tree.js";
import { isBlock, isCell, isPane } from "../layout/flow.js";
import { buildPageTree } from "../layout/view_tree.js";
import { isVirtual } from "../layout/virtual_lists.js";

/** @typedef {import("../layout/view_tree.js").ViewNode} ViewNode */
/** @typedef {import("./lines.js").Item} Item */

/** In bytes, for a viewport of 1280x720, as the program counts the view and the rest together. */
const BUDGET = 9500;
/** What a control's line has besides its name. */
const BYTES_FOR_CONTROL = 30;
const MOST_PIXELS = 15_000;
const MOST_ELEMENTS = 1500;

const budget = () => BUDGET * Math.max(1, areaOf(viewportBox()) / (1280 * 720));

/** A page of this size was too much, and is not walked again. */
let hopelessSize = -1;

/**
 * @param {ViewNode} node
 * @param {Element[]} found
 */
function panesIn(node, found = []) {
  if (node.innerClip !== node.clip && isPane(node) && node.element.localName !== "textarea") found.push(node.element);
  for (const child of node.children) if (!(child instanceof Text)) panesIn(child, found);
  return found;
}

/**
 * Gathers the blocks that are in view with all that they hold, and returns whether the node is.
 * @param {ViewNode} node
 * @param {Set<Element | null>} cut those that have children out of view
 * @param {Set<Element>} found
 * @returns {boolean}
 */
function gatherWhole(node, cut, found) {
  const { element, box, clip, innerClip } = node;
  const parts = node.children.flatMap((child) => (child instanceof Text ? [] : child));
  // A row that is partly out of view is read again from its start.
  const inner = parts.some(isCell) ? new Set() : found;
  const isWhole =
    parts.filter((part) => gatherWhole(part, cut, inner)).length === parts.length &&
    (areaOf(box) === 0 || encloses(clip, box)) &&
    !cut.has(element) &&
    !(innerClip !== clip && canScroll(element));
  if (isWhole && isBlock(node) && areaOf(box) > 0) found.add(element);
  return isWhole;
}

/**
 * Less than its lines will take.
 * @param {ViewNode | Text} node
 * @returns {number}
 */
function leastSizeOf(node) {
  if (node instanceof Text) return node.data.trim().length / 2;
  // Only scrolling can tell whether it is a section yet to come, or a message that is put away.
  if (node.mayFadeIn) return Infinity;
  if (node.isFaded || areaOf(node.innerClip) <= 1 || node.style.visibility !== "visible") return 0;
  return node.children.reduce(
    (sum, child) => sum + leastSizeOf(child),
    widgetRole(node.element) ? BYTES_FOR_CONTROL : 0,
  );
}

/**
 * The tree of what is out of view, and the blocks that it skips. Nothing if there is none, or clearly too much.
 * @param {ViewNode} view
 * @param {import("../layout/view_tree.js").Offscreen[]} leftOut by the walk of the view
 */
export function walkRest(view, leftOut) {
  const scrollers = [pageScroller(), ...panesIn(view)].filter(canScroll);
  const hidden = scrollers.flatMap((scroller) => Object.values(remainingScroll(scroller))).reduce((a, b) => a + b, 0);
  const isUnseen = !encloses(view.clip, viewportBox());
  if ((hidden === 0 && !isUnseen) || hidden > MOST_PIXELS || hidden === hopelessSize) return undefined;
  /** @type {Set<Element>} */
  const skipped = new Set();
  gatherWhole(view, new Set(leftOut.flatMap(({ nodes, at, end }) => (at === end ? [] : parentOf(nodes[at])))), skipped);
  const { root, isComplete } = buildPageTree(skipped, MOST_ELEMENTS);
  if (root && isComplete && leastSizeOf(root) < budget() && !scrollers.some(isVirtual)) return { root, skipped };
  hopelessSize = hidden;
  return undefined;
}

/** @param {Item[]} items of the view and of the rest */
export function fitsBudget(items) {
  const words = items.map(
    ({ text, name, states, owner }) =>
      `${text ?? name?.slice(0, 160)} ${owner ?? ""}${states ? JSON.stringify(states).slice(0, 1000) : ""}`,
  );
  const controls = items.filter(({ kind }) => kind === "control").length;
  return new TextEncoder().encode(words.join("")).length + controls * BYTES_FOR_CONTROL <= budget();
}

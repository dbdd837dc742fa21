// The one walk from which a page's text is read: the flat tree, with where each element lies and what clips it.
// A walk of the view costs in step with what is on screen. One of the page takes in all that scrolling could show.
import { areaOf, boxOf, canScroll, overlap, ownsOverflow, pageScroller, touches, viewportBox } from "../dom/boxes.js";
import { declaredRole } from "../dom/roles.js";
import { childrenOf, fits, parentOf } from "../dom/tree.js";
import { holdsSecret } from "../dom/values.js";
import { findLayers, pathsTo } from "./fixed_elements.js";
import { orderAsSeen } from "./order.js";
import { isClippedAway, isTransparent } from "./visibility.js";

/** @typedef {import("../dom/boxes.js").Box} Box */
/**
 * @typedef {object} ViewNode
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {string} display of the style, which is slow to read
 * @property {string} position likewise
 * @property {DOMRect} box
 * @property {Box} clip what its ancestors leave visible
 * @property {Box} innerClip what it leaves visible of its children
 * @property {Box} absoluteClip the same for an absolutely positioned child, which escapes its static ancestors
 * @property {boolean} isCell of a table, by its style or its role
 * @property {boolean} isPlaced by its own coordinates, and not by the flow
 * @property {boolean} isFaded it or an ancestor is transparent
 * @property {boolean} mayFadeIn it is transparent, and is taken to appear when it is scrolled to
 * @property {boolean} isStruck a line goes through its text
 * @property {boolean} isSecret it is in an editor that a secret was typed into
 * @property {boolean} skipsContent
 * @property {boolean} [isLegible] once that has been asked
 * @property {(ViewNode | Text)[]} children
 */
/**
 * Siblings that were left out, from the nearest to the farthest. `box` is the first one's, if it was measured.
 * @typedef {{ nodes: ArrayLike<Node>, at: number, end: number, step: number, clip: Box, box?: Box }} Offscreen
 */
/** @typedef {Pick<ViewNode, "innerClip" | "absoluteClip" | "isFaded" | "isStruck" | "isSecret">} Inherited */
/**
 * @typedef {object} Walk
 * @property {Box} view
 * @property {boolean} isWholePage
 * @property {boolean} [expectsFades] all that is transparent and out of view is taken to appear when it is scrolled to
 * @property {Map<Element, Set<Element>>} paths
 * @property {Offscreen[]} offscreen
 * @property {Set<Element>} [skipped] their children are not visited
 * @property {number} budget
 * @property {number} depth
 */

const LONG_LIST = 60;
const PROBES = 16;
/** More than a screen can show apart. */
const MOST_IN_VIEW = 20_000;
/** Many more would take so long that the page counts as frozen. */
const MOST_IN_PAGE = 150_000;
/** The tree is read by recursion, and a deeper one would overflow the stack. */
const MOST_LEVELS = 1000;
/** How far aside, in pixels, text is put to hide it. */
const HIDING_DISTANCE = 500;
const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
const EVERYWHERE = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };

/**
 * The part of a long list of children that can be in the clip, by bisecting for as long as they run down the page.
 * @param {ArrayLike<Node>} nodes
 * @param {Box} clip
 */
function rangeInView(nodes, clip) {
  let [from, to] = [0, nodes.length];
  while (to - from > LONG_LIST) {
    const stride = Math.floor((to - from) / PROBES);
    const probes = [];
    for (let start = from; start < to; start += stride) {
      for (let at = start; at < Math.min(to, start + stride, start + PROBES); at++) {
        const box = boxOf(nodes[at]);
        if (box.height === 0) continue;
        probes.push({ at, box });
        break;
      }
    }
    const runsDown = probes.every(({ box }, i, all) => i === 0 || box.bottom > all[i - 1].box.top);
    if (!runsDown) break;
    // A probe's neighbours in the same row can be taller than it, so the range ends a screen's height away.
    const margin = clip.bottom - clip.top;
    const first = probes.findLast(({ box }) => box.bottom < clip.top - margin)?.at ?? from;
    const last = probes.find(({ box }) => box.top > clip.bottom + margin)?.at ?? to;
    if (first === from && last === to) break;
    [from, to] = [first, Math.max(first, last)];
  }
  return [from, to];
}

/**
 * @param {Element} element
 * @param {Box} clip
 * @param {Walk} walk
 * @returns {Iterable<Node>}
 */
function childrenNearView(element, clip, walk) {
  const nodes = childrenOf(element);
  if (nodes.length <= LONG_LIST || walk.isWholePage) return nodes;
  const [from, to] = rangeInView(nodes, clip);
  walk.offscreen.push(
    { nodes, at: from - 1, end: -1, step: -1, clip },
    { nodes, at: to, end: nodes.length, step: 1, clip },
  );
  const near = Array.from({ length: to - from }, (_, offset) => nodes[from + offset]);
  const far = [...(walk.paths.get(element) ?? [])].filter((child) => !near.includes(child));
  const isEarlier = (/** @type {Node} */ child) =>
    near.length > 0 && near[0].compareDocumentPosition(child) & Node.DOCUMENT_POSITION_PRECEDING;
  return [...far.filter(isEarlier), ...near, ...far.filter((child) => !isEarlier(child))];
}

/**
 * @param {Element} element
 * @param {DOMRect} box
 * @param {Box} clip
 */
export function mayShow(element, box, clip) {
  if (areaOf(box) === 0 || touches(box, clip)) return true;
  if (box.top >= clip.bottom) return false;
  // Content can spill out of a box that has scrolled away, as it does from a body as high as the window.
  const { left, top } = box;
  return touches({ left, top, right: left + element.scrollWidth, bottom: top + element.scrollHeight }, clip);
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
const isPutAside = (style, box) =>
  (box.right <= 0 && parseFloat(style.left) + box.width < -HIDING_DISTANCE) ||
  (box.bottom <= 0 && parseFloat(style.top) + box.height < -HIDING_DISTANCE);

/**
 * Where an element that is out of the flow can be seen, at some time, in a walk of the whole page.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {Inherited} outer
 */
function reachOutOfFlow(element, style, box, outer) {
  // A transformed ancestor takes a fixed element along as it scrolls.
  if (style.position === "fixed" && !(element instanceof HTMLElement && element.offsetParent)) {
    const view = viewportBox();
    // Some pages do their own scrolling, by moving a tall fixed box.
    return touches(box, view)
      ? { ...view, top: Math.min(0, box.top), bottom: Math.max(view.bottom, box.bottom) }
      : view;
  }
  return isPutAside(style, box) ? NOWHERE : outer.absoluteClip;
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {Box} clip
 * @param {Walk} walk
 */
function clipInside(element, style, box, clip, walk) {
  if (isClippedAway(style)) return NOWHERE;
  if (walk.isWholePage && parseFloat(style.textIndent) < -HIDING_DISTANCE) return overlap(clip, box);
  const clips = style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display) && ownsOverflow(element);
  if (!clips) return clip;
  const across = style.overflowX === "visible" ? clip : box;
  const down = style.overflowY === "visible" ? clip : box;
  const port = overlap(clip, { left: across.left, right: across.right, top: down.top, bottom: down.bottom });
  // What only a carousel's buttons would show is not yet a part of an observation.
  if (!walk.isWholePage || (walk.skipped && !canScroll(element))) return port;
  // Scrolling, or a carousel's buttons, can move any of its content into a box that shows some.
  return Math.min(port.right - port.left, port.bottom - port.top) > 1 ? EVERYWHERE : NOWHERE;
}

/**
 * Many pages fade their sections in as they come into view.
 * @param {CSSStyleDeclaration} style
 * @param {string} position
 * @param {DOMRect} box
 * @param {Walk} walk
 */
const willFadeIn = (style, position, box, walk) =>
  walk.isWholePage &&
  isTransparent(style) &&
  !(walk.skipped && position === "absolute") &&
  areaOf(box) > 0 &&
  !touches(box, viewportBox()) &&
  (walk.expectsFades || parseFloat(style.transitionDuration) > 0 || style.animationName !== "none");

/**
 * Without its children. Nothing if it is not drawn, or if the walk leaves it out.
 * @param {Element} element
 * @param {Inherited} parent
 * @param {Walk} walk
 * @returns {ViewNode | undefined}
 */
function measure(element, parent, walk) {
  // Measuring costs the most, and a walk of the page has no use for the box of what is not drawn.
  const knownStyle = walk.isWholePage ? getComputedStyle(element) : undefined;
  if (knownStyle?.display === "none") return;
  const box = element.getBoundingClientRect();
  /** @param {Box} clip */
  const isLeftOut = (clip) =>
    !walk.isWholePage &&
    !mayShow(element, box, clip) &&
    !walk.paths.has(element) &&
    walk.offscreen.push({ nodes: [element], at: 0, end: 1, step: 1, clip, box });
  // Most are outside the view altogether, and their style need not be read.
  if (isLeftOut(walk.view)) return;
  const style = knownStyle ?? getComputedStyle(element);
  const { display } = style;
  if (display === "none") return;
  const { position } = style;
  const isOutOfFlow = position === "fixed" || position === "absolute";
  // The top layer is drawn as if it had no ancestors.
  const outer = isOutOfFlow && fits(element, ":modal, :popover-open") ? aroundRoot(walk) : parent;
  let clip = position === "fixed" ? walk.view : position === "absolute" ? outer.absoluteClip : outer.innerClip;
  if (walk.isWholePage && isOutOfFlow) clip = reachOutOfFlow(element, style, box, outer);
  if (walk.isWholePage && position === "relative" && isPutAside(style, box)) clip = NOWHERE;
  if (clip !== walk.view && isLeftOut(clip)) return;
  // Most elements are runs of text, to which the rest of the style does not apply.
  const isRun = display === "inline" && position === "static" && element instanceof HTMLElement;
  const innerClip = isRun ? clip : clipInside(element, style, box, clip, walk);
  const isPlaced = !isRun && (position === "absolute" || style.transform !== "none");
  const mayFadeIn = willFadeIn(style, position, box, walk);
  const holdsAbsolute = isPlaced || position !== "static";
  return {
    element,
    style,
    display,
    position,
    box,
    clip,
    innerClip,
    absoluteClip: holdsAbsolute ? innerClip : outer.absoluteClip,
    isCell: display === "table-cell" || /^(cell|gridcell|columnheader|rowheader)$/.test(declaredRole(element)),
    isPlaced,
    isFaded: outer.isFaded || (isTransparent(style) && !mayFadeIn),
    mayFadeIn,
    isStruck:
      (outer.isStruck && !isOutOfFlow && !display.startsWith("inline-") && style.cssFloat === "none") ||
      style.textDecorationLine.includes("line-through"),
    isSecret: parent.isSecret || holdsSecret(element),
    skipsContent: !isRun && style.contentVisibility === "hidden",
    isLegible: undefined,
    children: [],
  };
}

/**
 * @param {Element} element
 * @param {Inherited} outer
 * @param {Walk} walk
 */
function visit(element, outer, walk) {
  if (walk.budget < 0) return;
  const node = measure(element, outer, walk);
  if (node || walk.isWholePage) walk.budget--;
  if (!node || node.skipsContent || walk.depth === MOST_LEVELS || walk.skipped?.has(element)) return node;
  walk.depth++;
  for (const child of childrenNearView(element, node.innerClip, walk)) {
    const seen = child instanceof Element ? visit(child, node, walk) : child instanceof Text && child;
    if (seen) node.children.push(seen);
  }
  walk.depth--;
  orderAsSeen(node);
  return node;
}

/** @param {Walk} walk */
const aroundRoot = ({ view }) => ({
  innerClip: view,
  absoluteClip: view,
  isFaded: false,
  isStruck: false,
  isSecret: false,
});

/** @param {Walk} walk */
function buildTree(walk) {
  const root = document.documentElement ? visit(document.documentElement, aroundRoot(walk), walk) : undefined;
  return { root, offscreen: walk.offscreen, isComplete: walk.budget >= 0 };
}

/** @returns {Walk} */
function walkOfPage() {
  const across = document.documentElement ? pageScroller().scrollWidth - pageScroller().clientWidth : 0;
  // Content can start at the right, and then lies to the left of an unscrolled page.
  const view = { ...EVERYWHERE, left: -across, top: -scrollY };
  return { view, isWholePage: true, paths: new Map(), offscreen: [], budget: MOST_IN_PAGE, depth: 0 };
}

/**
 * @param {Box} view the part of this frame that its ancestors show
 * @param {Element[]} [met] what the walk must meet, wherever its parents are
 */
export const buildViewTree = (view, met = findLayers(view).layers) =>
  buildTree({ view, isWholePage: false, paths: pathsTo(met), offscreen: [], budget: MOST_IN_VIEW, depth: 0 });

/**
 * @param {Set<Element>} [skipped]
 * @param {number} [budget] in elements
 */
export const buildPageTree = (skipped, budget = MOST_IN_PAGE) => buildTree({ ...walkOfPage(), skipped, budget });

/**
 * Gives single nodes of the page's tree, without their children, for those who need few. Good until the page changes.
 * @returns {(element: Element) => ViewNode | undefined}
 */
export function pageNodes(expectsFades = false) {
  const walk = { ...walkOfPage(), expectsFades };
  /** @type {Map<Element, ViewNode | undefined>} */
  const known = new Map();
  return function nodeOf(element) {
    if (!known.has(element)) {
      const parent = parentOf(element);
      const outer = parent ? nodeOf(parent) : { ...aroundRoot(walk), skipsContent: false };
      known.set(element, outer && !outer.skipsContent ? measure(element, outer, walk) : undefined);
    }
    return known.get(element);
  };
}

/**
 * @param {ViewNode} node
 * @param {Element[]} found
 */
export function elementsOf(node, found = []) {
  found.push(node.element);
  for (const child of node.children) if (!(child instanceof Text)) elementsOf(child, found);
  return found;
}

// The part of the flat tree that is in view. Its cost follows what is on screen, not the size of the page.
import { areaOf, boxOf, overlap, ownsOverflow, touches } from "./boxes.js";
import { childrenOf } from "./tree.js";

/** @typedef {import("./boxes.js").Box} Box */
/**
 * @typedef {object} ViewNode
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {string} display of the style, which is slow to read
 * @property {string} position likewise
 * @property {DOMRect} box
 * @property {Box} clip what its ancestors leave visible
 * @property {Box} innerClip what it leaves visible of its children
 * @property {(ViewNode | Text)[]} children
 */
/**
 * Siblings that were left out, from the nearest to the farthest. `box` is the first one's, if it was measured.
 * @typedef {{ nodes: ArrayLike<Node>, at: number, end: number, step: number, clip: Box, box?: Box }} Offscreen
 */
/** @typedef {{ paths: Map<Element, Set<Element>>, view: Box, offscreen: Offscreen[], budget: number, depth: number }} Walk */

const LONG_LIST = 60;
const PROBES = 16;
/** More than a screen can show apart. */
const MOST_ELEMENTS = 20000;
/** The tree is read by recursion, and a deeper one would overflow the stack. */
const MOST_LEVELS = 1000;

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
  if (nodes.length <= LONG_LIST) return nodes;
  const [from, to] = rangeInView(nodes, clip);
  walk.offscreen.push(
    { nodes, at: from - 1, end: -1, step: -1, clip },
    { nodes, at: to, end: nodes.length, step: 1, clip },
  );
  const near = Array.from({ length: to - from }, (_, offset) => nodes[from + offset]);
  const strays = [...(walk.paths.get(element) ?? [])].filter((child) => !near.includes(child));
  const isEarlier = (/** @type {Node} */ stray) =>
    near.length > 0 && near[0].compareDocumentPosition(stray) & Node.DOCUMENT_POSITION_PRECEDING;
  return [...strays.filter(isEarlier), ...near, ...strays.filter((stray) => !isEarlier(stray))];
}

/**
 * @param {Element} element
 * @param {DOMRect} box
 * @param {Box} clip
 */
function mayShow(element, box, clip) {
  if (areaOf(box) === 0 || touches(box, clip)) return true;
  if (box.top >= clip.bottom) return false;
  // Content can spill out of a box that has scrolled away, as it does from a body as high as the window.
  const { left, top } = box;
  return touches({ left, top, right: left + element.scrollWidth, bottom: top + element.scrollHeight }, clip);
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {Box} clip
 */
function clipInside(element, style, box, clip) {
  // The two usual ways to leave text to screen readers.
  if (/^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath)) {
    return { left: 0, top: 0, right: 0, bottom: 0 };
  }
  const clips = style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display) && ownsOverflow(element);
  if (!clips) return clip;
  const across = style.overflowX === "visible" ? clip : box;
  const down = style.overflowY === "visible" ? clip : box;
  return overlap(clip, { left: across.left, right: across.right, top: down.top, bottom: down.bottom });
}

/**
 * @param {Element} element
 * @param {Box} flowClip
 * @param {Box} absoluteClip what clips an absolutely positioned child, which escapes its static ancestors
 * @param {Walk} walk
 * @returns {ViewNode | undefined}
 */
function visit(element, flowClip, absoluteClip, walk) {
  const box = element.getBoundingClientRect();
  /** @param {Box} clip */
  const isLeftOut = (clip) =>
    !mayShow(element, box, clip) &&
    !walk.paths.has(element) &&
    walk.offscreen.push({ nodes: [element], at: 0, end: 1, step: 1, clip, box });
  // Most are outside the view altogether, and their style need not be read.
  if (isLeftOut(walk.view)) return;
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === "none" || walk.budget-- < 0) return;
  const { position } = style;
  const clip = position === "fixed" ? walk.view : position === "absolute" ? absoluteClip : flowClip;
  if (clip !== walk.view && isLeftOut(clip)) return;
  // Most elements are runs of text, to which the rest of the style does not apply.
  const isRun = display === "inline" && position === "static" && element instanceof HTMLElement;
  const innerClip = isRun ? clip : clipInside(element, style, box, clip);
  const holdsAbsolute = !isRun && (position !== "static" || style.transform !== "none");
  /** @type {ViewNode} */
  const node = { element, style, display, position, box, clip, innerClip, children: [] };
  if (!isRun && style.contentVisibility === "hidden") return node;
  if (walk.depth === MOST_LEVELS) return node;
  walk.depth++;
  for (const child of childrenNearView(element, innerClip, walk)) {
    const seen =
      child instanceof Element ? visit(child, innerClip, holdsAbsolute ? innerClip : absoluteClip, walk) : child;
    if (seen instanceof Text || (seen && !(seen instanceof Node))) node.children.push(seen);
  }
  walk.depth--;
  return node;
}

/**
 * @param {Box} view the part of this frame that its ancestors show
 * @param {Map<Element, Set<Element>>} paths from pathsToStrays
 */
export function buildViewTree(view, paths) {
  /** @type {Walk} */
  const walk = { paths, view, offscreen: [], budget: MOST_ELEMENTS, depth: 0 };
  const root = document.documentElement ? visit(document.documentElement, view, view, walk) : undefined;
  return { root, offscreen: walk.offscreen };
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

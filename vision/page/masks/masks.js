// Finds the boxes that must be painted over in a picture. It is never told what to look for.
// A screenshot, the video and an observation can be under way at once, so each search has a state of its own.
import { areaOf, boxOf, overlap, plainBox, rangeIn, viewportBox } from "../dom/boxes.js";
import { handleOf, nodeIds } from "../dom/handles.js";
import { generatedText } from "../dom/names.js";
import { isFrame } from "../dom/roles.js";
import { couldHost, mayHideRoot } from "../dom/shadow_hosts.js";
import { drawsPrivateValue, valueOf } from "../dom/values.js";
import { findLayers } from "../layout/fixed_elements.js";
import { buildViewTree, elementsOf, mayShow } from "../layout/view_tree.js";
import { likelyHostsInView, wantedInView } from "./private_fields.js";

/** @typedef {import("../dom/boxes.js").Box} Box */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {[piece: number, from: number, to: number]} Span a part of a piece that is secret */
/** @typedef {{ pieces: string[], drawers: (Text | Element)[], elements: Element[] }} Drawn a drawer for each piece */
/** @typedef {{ visible: Box, size: Size, drawn: Drawn, end?: () => Promise<string[] | null> }} Search */

const MOST_OPEN_SEARCHES = 4;
/** A watch that the program has given up on ends by itself. */
const LONGEST_WATCH_MS = 2000;
/** A frame that is hidden gets no animation frames. */
const HIDDEN_FRAME_MS = 200;

/** @type {Map<number, Search>} */
const searches = new Map();
let searchesBegun = 0;

/**
 * @param {Box} visible the part of this frame that its ancestors show
 * @param {Element[]} met
 */
function treeInView(visible, met) {
  const view = overlap(visible, viewportBox());
  return buildViewTree(view, [...findLayers(view).layers, ...met]).root;
}

/**
 * The elements in view that may have a closed shadow root.
 * @param {Box} visible
 */
export function hostsInView(visible) {
  const root = treeInView(visible, likelyHostsInView());
  return (root ? elementsOf(root) : []).filter((element) =>
    nodeIds.has(element) ? mayHideRoot(element) : couldHost(element),
  );
}

/**
 * All the text in view, whether or not an observation would show it.
 * @param {Box} visible
 * @param {Element[]} met
 */
function drawnIn(visible, met) {
  /** @type {Drawn} */
  const drawn = { pieces: [], drawers: [], elements: [] };
  /**
   * @param {Text | Element} drawer
   * @param {string | null} text
   */
  const add = (drawer, text) => text?.trim() && drawn.pieces.push(text) && drawn.drawers.push(drawer);
  const visit = (/** @type {import("../layout/view_tree.js").ViewNode} */ { element, box, clip, children }) => {
    if (!mayShow(element, box, clip)) {
      for (const child of children) if (!(child instanceof Text)) visit(child);
      return;
    }
    drawn.elements.push(element);
    add(element, generatedText(element, "::before"));
    if (element instanceof HTMLInputElement && element.type !== "password") add(element, element.value);
    if (element instanceof HTMLTextAreaElement) add(element, element.value);
    if (element instanceof HTMLSelectElement)
      add(element, element.size > 1 || element.multiple ? element.textContent : valueOf(element));
    for (const attribute of ["placeholder", "alt"]) add(element, element.getAttribute(attribute));
    for (const child of children) {
      if (child instanceof Text) add(child, child.data);
      else visit(child);
    }
    add(element, generatedText(element, "::after"));
  };
  const root = treeInView(visible, met);
  if (root) visit(root);
  return drawn;
}

/**
 * Returns the search's number, the viewport's size, and the pieces of text for the program to look through.
 * @param {Box} visible
 */
export function beginMaskSearch(visible) {
  // Every element is measured, since any may be placed in view while its parent is not.
  const drawn = drawnIn(visible, wantedInView("*"));
  const size = { width: innerWidth, height: innerHeight };
  searches.set(++searchesBegun, { visible, size, drawn });
  searches.delete(searchesBegun - MOST_OPEN_SEARCHES);
  return { search: searchesBegun, size, pieces: drawn.pieces };
}

/** @param {number} number */
function openSearch(number) {
  const search = searches.get(number);
  if (!search) throw new Error("The search for masks is over.");
  return search;
}

/**
 * Generated text has no box that a script can ask for, and can be placed anywhere.
 * @param {Element} element
 */
const hasLooseText = (element) =>
  /** @type {const} */ (["::before", "::after"]).some(
    (pseudo) => generatedText(element, pseudo) && /absolute|fixed/.test(getComputedStyle(element, pseudo).position),
  );

/**
 * @param {Text | Element} drawer
 * @param {number} from
 * @param {number} to
 */
function boxesOfSpan(drawer, from, to) {
  if (drawer instanceof Element) return [hasLooseText(drawer) ? viewportBox() : boxOf(drawer)];
  return [...rangeIn(drawer, from, to).getClientRects()];
}

/** @param {Element} field */
const showsValue = (field) => drawsPrivateValue(field) && valueOf(field) !== "";

/**
 * @param {Span[]} spans
 * @param {(Text | Element)[]} drawers
 * @param {Element[]} elements
 */
function masksOf(spans, drawers, elements) {
  const ofSpans = spans.flatMap(([piece, from, to]) => boxesOfSpan(drawers[piece], from, to));
  return {
    boxes: [...ofSpans, ...elements.filter(showsValue).map(boxOf)].map(plainBox),
    frames: elements
      .filter((element) => isFrame(element) && areaOf(boxOf(element)) > 0)
      .map((frame) => ({ handle: handleOf(frame), ...plainBox(boxOf(frame)) })),
  };
}

/**
 * Ends the search.
 * @param {number} number
 * @param {Span[]} spans
 */
export function masksFor(number, spans) {
  const { drawers, elements } = openSearch(number).drawn;
  searches.delete(number);
  return masksOf(spans, drawers, elements);
}

/** @returns {Promise<unknown>} */
const nextFrame = () =>
  new Promise((resolve) => {
    requestAnimationFrame(resolve);
    if (window !== top) setTimeout(resolve, HIDDEN_FRAME_MS);
  });

/**
 * As masksFor, but goes on to check each frame that the document draws, until endMaskWatch.
 * @param {number} number
 * @param {Span[]} spans
 */
export async function watchMasks(number, spans) {
  const search = openSearch(number);
  const { pieces, drawers, elements } = search.drawn;
  const { size } = search;
  const masks = masksOf(spans, drawers, elements);
  /** @type {Set<string>} */
  const texts = new Set();
  let isSteady = true;
  let isOver = false;

  const check = () => {
    const now = drawnIn(search.visible, elements);
    isSteady &&= JSON.stringify(masksOf(spans, drawers, now.elements)) === JSON.stringify(masks);
    isSteady &&= innerWidth === size.width && innerHeight === size.height;
    const isMasked = (/** @type {string} */ text, /** @type {number} */ at) =>
      spans.some(([piece]) => drawers[piece] === now.drawers[at] && pieces[piece] === text);
    texts.add(now.pieces.filter((text, at) => !isMasked(text, at)).join("\n"));
  };
  // Its first report comes after the page's own animation callbacks, just before the frame is painted.
  const beforePaint = new ResizeObserver(check);
  const expires = performance.now() + LONGEST_WATCH_MS;
  const everyFrame = () => {
    beforePaint.disconnect();
    isSteady &&= performance.now() < expires;
    if (isOver || !isSteady) return;
    if (document.documentElement) beforePaint.observe(document.documentElement);
    requestAnimationFrame(everyFrame);
  };
  everyFrame();

  search.end = async () => {
    // The compositor scrolls ahead of the page, which learns of it with its next frame.
    await nextFrame();
    isOver = true;
    beforePaint.disconnect();
    check();
    return isSteady ? [...texts] : null;
  };
  // A screenshot has only the main document draw anew. Another process may still be showing an older state.
  if (window !== top) await nextFrame().then(nextFrame);
  return masks;
}

/**
 * All the unmasked text that was drawn meanwhile, or null if a mask moved, came or went.
 * @param {number} number
 */
export function endMaskWatch(number) {
  const { end } = openSearch(number);
  searches.delete(number);
  return end?.() ?? null;
}

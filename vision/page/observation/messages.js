// Watches for the messages that a page shows: alerts, status lines and toasts. Each is sent to the program as it
// appears, since it may be gone, with its document, before anyone looks.
import { areaOf, viewportBox } from "../dom/boxes.js";
import { childrenOf, closest, collapse, fits, shadowOf } from "../dom/tree.js";
import { shownPartOf } from "../layout/shown_text.js";
import { pageNodes } from "../layout/view_tree.js";

const ALERT = "[role=alert], [aria-live=assertive]";
const REGION = `${ALERT}, [role=status], [aria-live=polite], output, [class*=toast i], [class*=snackbar i]`;
const NO_MESSAGE = `input, select, textarea, dialog, nav, table, [contenteditable], [role*=dialog], [role^=menu],
  [role=listbox], [role=grid], [role=tooltip], [role=timer], [role=marquee], [role=log]`;
const BUTTON = "button, [role=button]";
/** A region with more holds content, and no message. */
const MOST = { elements: 60, characters: 1000 };
const MOST_REGIONS = 100;
/** Of one frame's changes. */
const MOST_LOOKED_AT = 200;
const MOST_FLOATING = 10;
/** A message that fades in is not shown yet when it is added. */
const SECOND_LOOK_MS = 300;
/** What goes this soon after input was closed by it, like a menu. */
const DISMISSAL_MS = 700;
/** A region that changes more often without input is a ticker or a carousel. */
const MOST_CHANGES = 5;

/** @typedef {{ pieces: string[], changes: number }} Region */
/** @type {Map<Element, Region>} */
const regions = new Map();
/** @type {Map<Element, string[]>} small fixed boxes without a role, which are toasts if they go by themselves */
const floating = new Map();
/** @type {Set<Element>} */
const changed = new Set();
/** @type {WeakSet<Node>} */
const watched = new WeakSet();
let lastInput = -Infinity;
let isLookDue = false;
let secondLook = 0;

/**
 * @param {string[]} pieces
 * @param {{ isAlert?: boolean, wasThere?: boolean }} traits
 */
const report = (pieces, traits) =>
  /** @type {any} */ (globalThis).reportToProgram?.(JSON.stringify({ pieces, ...traits }));

/** @param {Element} element */
const isSmall = (element) =>
  !element.getElementsByTagName("*")[MOST.elements] && (element.textContent ?? "").length <= MOST.characters;

/**
 * The texts that it shows, without those of its buttons and of the regions inside it that speak for themselves.
 * @param {Element} element
 * @param {ReturnType<typeof pageNodes>} nodeOf
 * @returns {string[]}
 */
function piecesOf(element, nodeOf) {
  const node = nodeOf(element);
  if (!node || node.isFaded) return [];
  return Array.from(childrenOf(element)).flatMap((child) => {
    if (child instanceof Text) return child.data.trim() === "" ? [] : collapse(shownPartOf(child, node)) || [];
    return child instanceof Element && !fits(child, BUTTON) && !regions.has(child) ? piecesOf(child, nodeOf) : [];
  });
}

/** @param {Element} element */
function addRegion(element) {
  // The parts of a toast are often named after it.
  const isPart =
    !fits(element, "[role], [aria-live], output") && closest(element, (each) => regions.has(each) && isSmall(each));
  if (!isPart && !regions.has(element) && regions.size < MOST_REGIONS) regions.set(element, { pieces: [], changes: 0 });
}

/** @param {Document | ShadowRoot} root */
function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "style", "hidden", "open", "role"],
  });
  root.querySelectorAll(REGION).forEach(addRegion);
}

/** @param {Element} element just added */
function search(element) {
  if (fits(element, REGION)) addRegion(element);
  if (element.firstElementChild) Element.prototype.querySelectorAll.call(element, REGION).forEach(addRegion);
  const root = shadowOf(element);
  if (root) watch(root);
}

/** @param {MutationRecord[]} records */
function noteChanges(records) {
  for (const { target, addedNodes, type } of records) {
    const added = Array.from(addedNodes).filter((node) => node instanceof Element);
    added.forEach(search);
    const element = target instanceof Element ? target : target.parentElement;
    if (type === "attributes" && element && fits(element, REGION)) addRegion(element);
    for (const each of added.length > 0 || !element ? added : [element]) {
      if (changed.size < MOST_LOOKED_AT) changed.add(each);
    }
  }
  if (isLookDue) return;
  isLookDue = true;
  requestAnimationFrame(() => look());
  secondLook ||= setTimeout(() => {
    secondLook = 0;
    look();
  }, SECOND_LOOK_MS);
}

const observer = new MutationObserver(noteChanges);

/**
 * What is new in a region, which may stack several messages.
 * @param {string[]} before
 * @param {string[]} now
 */
function newsIn(before, now) {
  const added = now.filter((piece) => !before.includes(piece));
  return added.length === 0 || before.every((piece) => now.includes(piece)) ? added : now;
}

/**
 * @param {ReturnType<typeof pageNodes>} nodeOf
 * @param {boolean} wasThere
 */
function readRegions(nodeOf, wasThere) {
  for (const [element, region] of regions) {
    if (!element.isConnected) regions.delete(element);
    if (!element.isConnected || region.changes > MOST_CHANGES) continue;
    const mayShow = isSmall(element) && (element.textContent?.trim() || element.querySelector("slot"));
    const pieces = mayShow && !element.querySelector(NO_MESSAGE) ? piecesOf(element, nodeOf) : [];
    const news = newsIn(region.pieces, pieces);
    region.pieces = pieces;
    if (news.length === 0 || news.join("").length > MOST.characters) continue;
    region.changes++;
    report(news, { isAlert: closest(element, (each) => fits(each, ALERT)) !== null, wasThere });
  }
}

/** @param {Element} element */
function floatingBoxAround(element) {
  for (let box = /** @type {Element | null} */ (element), up = 0; box && up < 3; box = box.parentElement, up++) {
    if (!box.isConnected || !isSmall(box) || !box.textContent?.trim()) return;
    if (getComputedStyle(box).position !== "fixed") continue;
    const hasMeaning = (/** @type {string} */ selector) =>
      closest(box, (each) => fits(each, selector)) || box?.querySelector(selector);
    const isPlain = !hasMeaning(NO_MESSAGE) && !hasMeaning(REGION);
    return isPlain && areaOf(box.getBoundingClientRect()) < areaOf(viewportBox()) / 4 ? box : undefined;
  }
}

/** @param {ReturnType<typeof pageNodes>} nodeOf */
function readFloating(nodeOf) {
  for (const element of changed) {
    const box = floating.size < MOST_FLOATING && floatingBoxAround(element);
    if (box && !floating.has(box)) floating.set(box, []);
  }
  changed.clear();
  for (const [box, before] of floating) {
    const pieces = box.isConnected ? piecesOf(box, nodeOf) : [];
    const hasGone = before.length > 0 && pieces.length === 0;
    if (hasGone && performance.now() - lastInput > DISMISSAL_MS) report(before, {});
    if (hasGone || !box.isConnected) floating.delete(box);
    else floating.set(box, pieces);
  }
}

function look(wasThere = false) {
  isLookDue = false;
  const nodeOf = pageNodes();
  readRegions(nodeOf, wasThere);
  readFloating(nodeOf);
}

function noteInput() {
  lastInput = performance.now();
  for (const region of regions.values()) region.changes = 0;
}

/**
 * For each look at the document. What it shows now is no news to whoever looks.
 * @param {ShadowRoot[]} shadowRoots changes inside them show nowhere else
 */
export function watchMessages(shadowRoots = []) {
  if (watched.has(document)) {
    look();
  } else {
    for (const type of ["pointerdown", "pointermove", "keydown", "input", "wheel"]) {
      addEventListener(type, noteInput, { capture: true, passive: true });
    }
  }
  const known = regions.size;
  [document, ...shadowRoots].forEach(watch);
  if (regions.size > known) look(true);
  floating.clear();
}

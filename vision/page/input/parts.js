// The part of a control that the pointer should go to, where that is not simply its middle.
import { areaOf, boxOf, overlap, viewportBox } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { nameOf } from "../dom/names.js";
import { takesText, widgetRole } from "../dom/roles.js";
import { closest, descendantsOf, fits, isWithin, parentOf } from "../dom/tree.js";
import { isRendered } from "../layout/visibility.js";
import { squeezed } from "../text/matching.js";
import { matchesIn, runsBelow } from "../text/search.js";

/** @typedef {import("../dom/boxes.js").Point} Point */

/** In pixels. What is taller is an area, such as a map, and no wrapper of its few words. */
const TALLEST_WRAPPER = 120;
const MOST_NODES_IN_WRAPPER = 200;
/** All of such an element reacts alike, or it matters where it is pressed. */
const HAS_NO_CORE = "a[href], button, summary, label, select, [role=slider], [role=checkbox], [role=switch], svg *";

/** @param {Element} element */
const takesPointer = (element) => getComputedStyle(element).pointerEvents !== "none";

/**
 * What takes the clicks on text that an editor draws in a layer of its own. Elsewhere, text that lets the pointer
 * through is switched off, and a click would go to something that was not meant.
 * @param {Element} holder
 */
export function padUnder(holder) {
  const pad = closest(holder, (box) => takesPointer(box) || widgetRole(box));
  return pad && takesPointer(pad) && getComputedStyle(pad).cursor === "text" && pad !== holder ? pad : undefined;
}

/**
 * The innermost element that holds all of a wrapper's words. A press there reaches every listener on the way up, while
 * one on the wrapper's margin may reach none that matters.
 * @param {Element} wrapper
 */
export function coreOf(wrapper) {
  if (fits(wrapper, HAS_NO_CORE) || takesText(wrapper) || boxOf(wrapper).height > TALLEST_WRAPPER) return undefined;
  const nodes = descendantsOf(wrapper);
  if (nodes.length > MOST_NODES_IN_WRAPPER) return undefined;
  const texts = nodes.filter((node) => node instanceof Text && /\S/.test(node.data) && areaOf(boxOf(node)) > 1);
  const words = squeezed(texts.map((text) => text.textContent).join(""));
  if (words === "" || !squeezed(nameOf(wrapper, true)).includes(words)) return undefined;
  const holdsAll = (/** @type {Element} */ box) => texts.every((text) => isWithin(parentOf(text), box));
  const core = closest(parentOf(texts[0]), (box) => holdsAll(box) && takesPointer(box) && areaOf(boxOf(box)) > 1);
  if (!core || core === wrapper || !isWithin(core, wrapper)) return undefined;
  // A control of its own counts only if the wrapper is no more than a frame for it.
  const inner = closest(core, (box) => box === wrapper || widgetRole(box));
  return inner === wrapper || (widgetRole(wrapper) && squeezed(nameOf(wrapper)) === words) ? core : undefined;
}

/**
 * The one part by which an item is made to be dragged.
 * @param {Element} item
 */
export function gripOf(item) {
  const isGrip = (/** @type {Element} */ part) =>
    /^(grab|move|all-scroll)$/.test(getComputedStyle(part).cursor) || part.getAttribute("draggable") === "true";
  if (isGrip(item)) return undefined;
  const nodes = descendantsOf(item);
  if (nodes.length > MOST_NODES_IN_WRAPPER) return undefined;
  const grips = nodes.filter((node) => node instanceof Element).filter((part) => isGrip(part) && isRendered(part));
  return grips.every((grip) => isWithin(grip, grips[0])) ? grips[0] : undefined;
}

/**
 * Those that are an element's whole text, if any is.
 * @param {Element} element
 * @param {string} phrase
 */
function bestMatchesIn(element, phrase) {
  const matches = matchesIn(phrase, runsBelow(element));
  return matches.filter(({ isWhole }) => isWhole === matches[0].isWhole);
}

/**
 * Where a phrase stands in a row or a card.
 * @param {Element} element
 * @param {string} phrase
 */
export const holdersOfPhrase = (element, phrase) =>
  bestMatchesIn(element, phrase).map(({ element: holder, isWhole }) => ({
    handle: handleOf(closest(holder, (box) => box === element || takesPointer(box)) ?? element),
    isWhole,
  }));

/**
 * The middle of the phrase's first line, if it stands in the element just once.
 * @param {Element} element
 * @param {string} phrase
 * @returns {Point[]}
 */
export function pointsOnPhrase(element, phrase) {
  const matches = bestMatchesIn(element, phrase);
  if (matches.length !== 1) return [];
  const { first, last } = matches[0];
  const { node } = first.run;
  if (!(node instanceof Text)) return [];
  const range = new Range();
  range.setStart(node, first.offset);
  range.setEnd(node, last.run === first.run ? last.offset + 1 : node.length);
  return [...range.getClientRects()]
    .map((line) => overlap(line, viewportBox()))
    .filter((line) => areaOf(line) > 0)
    .map(({ left, top, right, bottom }) => [Math.floor((left + right) / 2), Math.floor((top + bottom) / 2)]);
}

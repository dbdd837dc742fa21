// Dates and times that are drawn as a row of sections, each of which takes the focus and keys by itself.
import { handleOf } from "../dom/handles.js";
import { nameOf } from "../dom/names.js";
import { declaredRole } from "../dom/roles.js";
import { closest, findDeep, isWithin, parentOf, selfAndAncestors } from "../dom/tree.js";
import { selectValue } from "./caret.js";

/** How many ancestors up a section's neighbours may be. */
const GROUP_DEPTH = 3;
/** In pixels. It leaves room for a separator, and none for the buttons of a counter. */
const WIDEST_GAP = 24;

/** @param {Element} element */
const isSection = (element) => declaredRole(element) === "spinbutton" && !(element instanceof HTMLInputElement);

/** @param {Element} group */
const sectionsIn = (group) => findDeep(group, "[role~=spinbutton]").filter(isSection);

/** @param {Element[]} sections */
function isRow(sections) {
  const boxes = sections.map((section) => section.getBoundingClientRect());
  /** @type {(box: DOMRect, last: DOMRect) => boolean} */
  const adjoins = (box, last) =>
    box.top < last.bottom && Math.max(box.left - last.right, last.left - box.right) <= WIDEST_GAP;
  return boxes.length > 1 && boxes.slice(1).every((box, position) => adjoins(box, boxes[position]));
}

/**
 * The element that holds the row, if this one is a section, holds the row, or is the row's hidden input.
 * @param {Element} element
 * @param {boolean} isHidden
 */
export function groupOf(element, isHidden) {
  const inner = closest(element, isSection) ?? (isHidden ? element : null);
  const candidates = inner ? [...selfAndAncestors(parentOf(inner))].slice(0, isHidden ? 1 : GROUP_DEPTH) : [element];
  return candidates.find((candidate) => isRow(sectionsIn(candidate)));
}

/** @param {Element} group */
export const listSections = (group) =>
  sectionsIn(group).map((section) => ({
    name: nameOf(section),
    text: (section.textContent ?? "").replace(/\p{Cf}/gu, "").trim(),
    largest: section.ariaValueMax === null ? null : Number(section.ariaValueMax),
  }));

/**
 * Where typing into the element starts.
 * @param {Element} element
 * @param {Element} group
 */
export const startIn = (element, group) => ({
  group: handleOf(group),
  first: Math.max(
    0,
    sectionsIn(group).findIndex((section) => isWithin(element, section)),
  ),
});

/**
 * By position, as sections are drawn anew when the focus comes and goes. Returns whether keys would reach it.
 * @param {Element} group
 * @param {number} position
 */
export function focusSection(group, position) {
  const section = sectionsIn(group)[position];
  if (!(section instanceof HTMLElement)) return false;
  section.focus();
  if (section.isConnected && section.isContentEditable) selectValue(section);
  return sectionsIn(group)[position]?.matches(":focus") ?? false;
}

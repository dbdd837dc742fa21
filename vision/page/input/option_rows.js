// The options in a list that a page draws itself, whether or not they have roles.
import { boxOf } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { nameOf } from "../dom/names.js";
import { isDisabled, isNativeToggle } from "../dom/roles.js";
import { closest, collapse, findDeep, fits, isWithin, parentOf } from "../dom/tree.js";
import { pageNodes } from "../layout/view_tree.js";
import { isShown } from "../layout/visibility.js";
import { drawnText } from "../text/marks.js";
import { runsBelow, shownTest } from "../text/search.js";

export const OPTION = "[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]";
const ROW_BY_MARKUP = "a[href], button, label, li, tr, [role=radio], [role=checkbox], [role=button], [role=link]";
const TOGGLE = "[role=menuitemcheckbox], [role=checkbox], [aria-multiselectable=true] *";

/** @typedef {{ holder: Element, text: string }} Words */

/**
 * @param {Element[]} boxes
 * @returns {Words[]}
 */
export function shownWordsIn(boxes) {
  const shows = shownTest();
  return boxes
    .flatMap(runsBelow)
    .filter((run) => run.key !== "" && shows(run))
    .map(({ node, text }) => ({
      holder: node instanceof Element ? node : /** @type {Element} */ (parentOf(node)),
      text: collapse(drawnText(text)),
    }));
}

/**
 * Leaves out those that are there for screen readers alone.
 * @param {Element[]} boxes
 * @param {string} selector
 */
export function drawnIn(boxes, selector) {
  const nodeOf = pageNodes();
  return [...new Set(boxes.flatMap((box) => findDeep(box, selector)))].filter((element) => {
    const node = nodeOf(element);
    return node !== undefined && isShown(node);
  });
}

/** @param {Element} box */
const isStacked = (box) =>
  [box.previousElementSibling, box.nextElementSibling].some(
    (other) =>
      other?.localName === box.localName &&
      other.classList[0] === box.classList[0] &&
      /\S/.test(other.textContent ?? "") &&
      Math.abs(boxOf(other).top - boxOf(box).top) >= boxOf(box).height / 2,
  );

/** @param {Element} row */
const invitesClick = (row) =>
  /^(pointer|not-allowed)$/.test(getComputedStyle(row).cursor) ||
  fits(row, "a[href], button, label, [onclick], [role=radio], [role=checkbox]") ||
  hasClass(row, /disabled/);

/**
 * @param {Element} row
 * @param {RegExp} word
 */
const hasClass = (row, word) =>
  [...row.classList].some((name) => !name.includes(":") && new RegExp(`(^|[-_])(${word.source})$`).test(name));

/**
 * Where no role tells, an option is a link or the like, or else one of a stack of boxes that are built the same way.
 * @param {Words[]} words
 * @param {Element[]} panels
 */
function rowsWithoutRoles(words, panels) {
  const rowOf = (/** @type {Words} */ { holder }) => {
    const within = (/** @type {(box: Element) => boolean} */ isRow) => {
      const found = closest(holder, (box) => isRow(box) || panels.includes(box));
      return found && isRow(found) ? found : undefined;
    };
    return within((box) => fits(box, ROW_BY_MARKUP)) ?? within((box) => isStacked(box)) ?? holder;
  };
  const all = [...new Set(words.map(rowOf))];
  // A box that holds other rows is a group.
  const holders = new Set(all.map((row) => closest(parentOf(row), (box) => panels.includes(box) || all.includes(box))));
  const rows = all.filter((row) => !holders.has(row));
  if (rows.some(invitesClick)) return rows.filter(invitesClick);
  return rows.length > 1 ? rows : [];
}

/**
 * @typedef {object} OptionRow
 * @property {Element} row
 * @property {string} group
 */

/**
 * @param {Element[]} panels
 * @returns {OptionRow[]}
 */
export function optionRowsIn(panels) {
  const words = shownWordsIn(panels);
  const byRole = drawnIn(panels, OPTION);
  const rows = new Set(byRole.length > 0 ? byRole : rowsWithoutRoles(words, panels));
  // Words that are in no row head the rows after them.
  /** @type {Map<Element, string>} */
  const headings = new Map();
  /** @type {Words | undefined} */
  let heading;
  /** @type {Element | null | undefined} */
  let reach;
  for (const each of words) {
    const row = closest(each.holder, (box) => rows.has(box));
    if (!row) [heading, reach] = [each, undefined];
    if (!row || !heading) continue;
    reach ??= closest(heading.holder, (box) => isWithin(row, box));
    if (reach && isWithin(row, reach)) headings.set(row, heading.text);
  }
  return [...rows].map((row) => {
    const group = closest(parentOf(row), (box) => fits(box, "[role=group]") || panels.includes(box));
    return { row, group: (group?.role === "group" && nameOf(group, false)) || (headings.get(row) ?? "") };
  });
}

/** @param {OptionRow} option */
export function describeRow({ row, group }) {
  const control = row instanceof HTMLLabelElement ? row.control : row.querySelector("input");
  const box = control && isNativeToggle(control) ? control : undefined;
  const isTicked = box ? box.checked : row.ariaChecked === "true" || hasClass(row, /checked/);
  return {
    handle: handleOf(row),
    label: nameOf(row, true),
    value: "",
    group,
    selected: isTicked || row.ariaSelected === "true",
    looksSelected: hasClass(row, /selected/),
    disabled: isDisabled(row) || hasClass(row, /disabled/) || getComputedStyle(row).cursor === "not-allowed",
    isCommand: fits(row, "[role=menuitem], a[href]:not([role]), button:not([role])"),
    toggles: fits(row, TOGGLE) || box?.type === "checkbox" || hasClass(row, /checked/),
  };
}

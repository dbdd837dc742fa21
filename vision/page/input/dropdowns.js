// The options of native selects and of the lists that pages draw themselves.
import { boxesAround, isSpeck } from "../dom/faces.js";
import { handleOf } from "../dom/handles.js";
import { summaryOf } from "../dom/names.js";
import { controlOf, isDisabled, takesText } from "../dom/roles.js";
import { closest, collapse, fits, focusedElement, isWithin } from "../dom/tree.js";
import { isPrivate, valueOf } from "../dom/values.js";
import { foldCase } from "../text/matching.js";
import { announceChange } from "./fields.js";
import { sparsePaneOf, sweepOptions } from "./long_lists.js";
import { describeRow, OPTION, optionRowsIn, shownWordsIn } from "./option_rows.js";
import { hasOnlyClosed, LIST, panelsOf } from "./popups.js";

/**
 * An option stands for its list, which may have no index of its own, and a label for its control.
 * @param {Element} element
 */
export function dropdownOf(element) {
  const isLoneOption = fits(element, OPTION) && !fits(element, "[aria-haspopup]");
  const list = isLoneOption ? closest(element, (holder) => fits(holder, LIST)) : null;
  const dropdown = list ?? (element instanceof HTMLLabelElement ? element.control : null) ?? element;
  return { handle: handleOf(dropdown), ...summaryOf(dropdown) };
}

/**
 * The dropdown's own field, or the one that took the focus in it or in its panel.
 * @param {Element} element
 * @param {Element[]} panels
 */
function filterOf(element, panels) {
  const focus = focusedElement();
  const isNear = [element, ...panels].some((box) => isWithin(focus, box)) || focus?.role === "searchbox";
  const isOpenField = (/** @type {Element | null} */ field) =>
    field && takesText(field) && !fits(field, "[readonly], [aria-readonly=true]");
  return [element, isNear ? focus : null].find(isOpenField);
}

/**
 * @param {Element} element
 * @param {import("./popups.js").Stage} stage
 */
export function listOptions(element, stage) {
  const native = element instanceof HTMLSelectElement ? element : element instanceof HTMLInputElement && element.list;
  const panels = native ? [] : panelsOf(element, stage);
  const rows = optionRowsIn(panels);
  const filter = filterOf(element, panels);
  const pane = sparsePaneOf(
    rows.map(({ row }) => row),
    element,
  );
  return {
    kind: element instanceof HTMLSelectElement ? "select" : native ? "suggestions" : "drawn",
    // Opening means clicking, which must not happen to a link or a form's button by mistake.
    mayOpen:
      fits(element, "[aria-haspopup], [aria-expanded], [role=combobox]") ||
      !fits(element, "a[href], form button:not([type=button]), input:is([type=submit], [type=checkbox], [type=radio])"),
    isAlwaysOpen: fits(element, LIST),
    hasOnlyClosed: stage === "clicked" && !native && rows.length === 0 && hasOnlyClosed(element),
    filter: filter ? handleOf(filter) : null,
    pane: pane ? handleOf(pane) : null,
    shown: shownChoice(element, panels),
    showsTypedText: filter === element && valueOf(element) !== "",
    options: native ? [...native.options].filter(({ hidden }) => !hidden).map(describeOption) : rows.map(describeRow),
  };
}

/**
 * @param {Element} pane
 * @param {string} wanted
 */
export const optionsInPane = (pane, wanted) =>
  sweepOptions(pane, (label) => wanted !== "" && foldCase(label) === foldCase(collapse(wanted)));

/** @param {HTMLOptionElement} option */
const describeOption = (option) => ({
  handle: handleOf(option),
  label: collapse(option.label || option.value),
  value: option.value,
  group: collapse(option.closest("optgroup")?.label ?? ""),
  selected: option.selected,
  looksSelected: false,
  disabled: isDisabled(option),
  isCommand: false,
  toggles: false,
});

/** @param {Element} option of a select; in a multiple one it joins the others */
export function chooseOption(option) {
  const select = /** @type {HTMLSelectElement} */ (option.closest("select"));
  select.focus();
  /** @type {HTMLOptionElement} */ (option).selected = true;
  announceChange(select);
}

/**
 * All the options of a native select, the hidden ones too. Null for anything else.
 * @param {Element} element
 */
export function nativeSelect(element) {
  const select = controlOf(element);
  if (!(select instanceof HTMLSelectElement)) return null;
  return { isMultiple: select.multiple, options: Array.from(select.options, describeOption) };
}

/**
 * Returns the values of those that it chose.
 * @param {Element} element a select
 * @param {number[]} positions
 */
export function chooseOnly(element, positions) {
  const select = /** @type {HTMLSelectElement} */ (element);
  select.focus();
  select.selectedIndex = -1;
  for (const position of positions) select.options[position].selected = true;
  const values = Array.from(select.selectedOptions, ({ value }) => value);
  announceChange(select);
  return values;
}

/**
 * A dropdown with a field often draws its choice beside that.
 * @param {Element} element
 * @param {Element[]} panels
 */
function shownChoice(element, panels) {
  if (isPrivate(element) || (fits(element, LIST) && !(element instanceof HTMLSelectElement))) return "";
  if (valueOf(element) || element instanceof HTMLSelectElement) return valueOf(element);
  const isAside = (/** @type {Element} */ box) => panels.includes(box) || box.localName === "label";
  for (const box of [element, ...(takesText(element) || isSpeck(element) ? boxesAround(element) : [])]) {
    const words = shownWordsIn([box]).filter(({ holder }) => !closest(holder, isAside));
    if (words.length > 0) return words.map(({ text }) => text).join(" ");
  }
  return "";
}

// The options of native selects and ARIA lists.
import { remainingScroll } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { nameOf, summaryOf } from "../dom/names.js";
import { controlOf, isDisabled, takesText } from "../dom/roles.js";
import { closest, collapse, findDeep, fits, referencedBy } from "../dom/tree.js";
import { isPrivate, valueOf } from "../dom/values.js";
import { announceChange } from "./fields.js";
import { sweep } from "./scrolling.js";
import { foldCase } from "../text/matching.js";

const OPTION = "[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]";
const LIST = "[role=listbox], [role=menu]";

/** @param {Element} element */
const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

const shownLists = () => findDeep(document.documentElement, LIST).filter(isShown);

/** @type {WeakSet<Element>} lists that were showing before the dropdown was opened, and so are not its own */
let otherLists = new WeakSet();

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
 * @param {Element} element
 * @param {boolean} wasOpened
 */
function ariaOptions(element, wasOpened) {
  const owners = [element, ...findDeep(element, "[aria-controls], [aria-owns]")];
  const named = owners.flatMap((owner) => [
    ...referencedBy(owner, "aria-controls"),
    ...referencedBy(owner, "aria-owns"),
  ]);
  const optionsIn = (/** @type {Element[]} */ lists) => lists.flatMap((list) => findDeep(list, OPTION)).filter(isShown);
  const own = optionsIn([element, ...named]);
  if (own.length > 0) return own;
  const shown = shownLists();
  if (!wasOpened) otherLists = new WeakSet(shown);
  return optionsIn(
    element.ariaExpanded === "true" && !wasOpened ? shown.slice(-1) : shown.filter((list) => !otherLists.has(list)),
  );
}

/**
 * @param {Element} element
 * @param {boolean} wasOpened whether it has been clicked since the last call
 */
export function listOptions(element, wasOpened) {
  const native = element instanceof HTMLSelectElement ? element : element instanceof HTMLInputElement && element.list;
  const options = native
    ? [...native.options].filter((option) => !option.hidden)
    : [...new Set(ariaOptions(element, wasOpened))];
  return {
    kind: element instanceof HTMLSelectElement ? "select" : native ? "suggestions" : "aria",
    // Opening means clicking, which must not happen to a link or a form's button by mistake.
    mayOpen:
      fits(element, "[aria-haspopup], [aria-expanded], [role=combobox]") ||
      !fits(element, "a[href], form button:not([type=button]), input:is([type=submit], [type=checkbox], [type=radio])"),
    takesText: takesText(element) && !element.hasAttribute("readonly"),
    shown: shownChoice(element),
    listsShowing: native || options.length > 0 ? 0 : shownLists().length,
    options: options.map(describeOption),
  };
}

/** @param {Element} option */
const describeOption = (option) => ({
  handle: handleOf(option),
  label: option instanceof HTMLOptionElement ? collapse(option.label || option.value) : nameOf(option),
  value: option instanceof HTMLOptionElement ? option.value : "",
  selected: isChosen(option),
  disabled: isDisabled(option),
  isCommand: fits(option, "[role=menuitem]"),
  toggles: fits(option, "[role=menuitemcheckbox], [aria-multiselectable=true] *"),
});

/** @param {Element} option */
const isChosen = (option) =>
  option instanceof HTMLOptionElement
    ? option.selected
    : option.ariaSelected === "true" || option.ariaChecked === "true";

/**
 * Scrolls an open list that holds only the rows near its view to the option with this label.
 * @param {Element} element
 * @param {string} label
 */
export async function seekOption(element, label) {
  const options = ariaOptions(element, true);
  const pane = closest(options[0] ?? null, (holder) => remainingScroll(holder).up + remainingScroll(holder).down > 0);
  const rowsHeight = options.reduce((sum, option) => sum + option.getBoundingClientRect().height, 0);
  if (!pane || pane === document.scrollingElement || pane.scrollHeight < 2 * rowsHeight) return;
  const isWanted = (/** @type {Element} */ option) => foldCase(nameOf(option)) === foldCase(collapse(label));
  await sweep(pane, () => findDeep(pane, OPTION).some(isWanted));
}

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

/** @param {Element} element */
const shownChoice = (element) =>
  isPrivate(element)
    ? ""
    : valueOf(element) || (element instanceof HTMLElement && !fits(element, LIST) ? collapse(element.innerText) : "");

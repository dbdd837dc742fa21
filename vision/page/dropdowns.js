// The options of native selects and ARIA lists.
import { announceChange } from "./fields.js";
import { handleOf } from "./handles.js";
import { nameOf } from "./names.js";
import { isDisabled, takesText } from "./roles.js";
import { collapse, findDeep, referencedBy } from "./tree.js";
import { isPrivate, valueOf } from "./values.js";

const OPTION = "[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]";
const LIST = "[role=listbox], [role=menu]";

/** @param {Element} element */
const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

/** @type {WeakSet<Element>} lists that were showing before the dropdown was opened, and so are not its own */
let otherLists = new WeakSet();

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
  const own = optionsIn([element.matches(OPTION) ? (element.closest(LIST) ?? element) : element, ...named]);
  if (own.length > 0) return own;
  const shown = findDeep(document.documentElement, LIST).filter(isShown);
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
      element.matches("[aria-haspopup], [aria-expanded], [role=combobox]") ||
      !element.matches(
        "a[href], form button:not([type=button]), input:is([type=submit], [type=checkbox], [type=radio])",
      ),
    takesText: takesText(element) && !element.hasAttribute("readonly"),
    options: options.map((option) => ({
      handle: handleOf(option),
      label: option instanceof HTMLOptionElement ? collapse(option.label || option.value) : nameOf(option),
      value: option instanceof HTMLOptionElement ? option.value : "",
      selected: isChosen(option),
      disabled: isDisabled(option),
    })),
  };
}

/** @param {Element} option */
export const isChosen = (option) =>
  option instanceof HTMLOptionElement
    ? option.selected
    : option.ariaSelected === "true" || option.ariaChecked === "true";

/** @param {Element} option of a select; in a multiple one it joins the others */
export function chooseOption(option) {
  const select = /** @type {HTMLSelectElement} */ (option.closest("select"));
  select.focus();
  /** @type {HTMLOptionElement} */ (option).selected = true;
  announceChange(select);
}

/** @param {Element} element */
export const shownChoice = (element) =>
  isPrivate(element)
    ? ""
    : valueOf(element) || (element instanceof HTMLElement && !element.matches(LIST) ? collapse(element.innerText) : "");

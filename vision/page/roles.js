// What kind of thing an element is, in ARIA's words.
import { parentOf } from "./tree.js";

const WIDGET_ROLES = new Set(
  `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox textbox searchbox
   slider spinbutton treeitem`.split(/\s+/),
);

/** @type {Record<string, string>} Types that ARIA has no role for go by their own name. */
const INPUT_ROLES = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "button",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
  color: "color",
  date: "date",
  time: "time",
  month: "month",
  week: "week",
  "datetime-local": "datetime",
};

/** @param {Element} element */
export const isEditingHost = (element) =>
  element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;

/** @param {Element} element */
function nativeRole(element) {
  switch (element.localName) {
    case "a":
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : "";
    case "button":
      return "button";
    case "summary":
      return parentOf(element) instanceof HTMLDetailsElement ? "button" : "";
    case "textarea":
      return "textbox";
    case "select": {
      const select = /** @type {HTMLSelectElement} */ (element);
      return select.multiple || select.size > 1 ? "listbox" : "combobox";
    }
    case "input": {
      const input = /** @type {HTMLInputElement} */ (element);
      const role = INPUT_ROLES[input.type] ?? "textbox";
      return input.list && /^(textbox|searchbox|spinbutton)$/.test(role) ? "combobox" : role;
    }
    case "audio":
    case "video":
      return element.hasAttribute("controls") ? element.localName : "";
    default:
      return isEditingHost(element) && element.localName !== "html" ? "textbox" : "";
  }
}

/** @param {Element} element */
export const declaredRole = (element) => element.getAttribute("role")?.trim().toLowerCase().split(/\s+/)[0] ?? "";

/**
 * The role, if the markup alone makes the element a control.
 * @param {Element} element
 */
export function widgetRole(element) {
  const declared = declaredRole(element);
  return WIDGET_ROLES.has(declared) ? declared : nativeRole(element);
}

/** @param {Element} element */
export const isFrame = (element) => element.localName === "iframe" || element.localName === "frame";

/** @param {Element} element */
export const isDialog = (element) => element.localName === "dialog" || /^(alert)?dialog$/.test(declaredRole(element));

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export const isNativeField = (element) =>
  element instanceof HTMLTextAreaElement ||
  (element instanceof HTMLInputElement && !/^(button|submit|reset|image|file|checkbox|radio)$/.test(element.type));

/** @param {Element} element */
export const takesText = (element) =>
  isNativeField(element) || (element instanceof HTMLElement && element.isContentEditable);

/** @param {Element} element */
export const isDisabled = (element) => element.matches(":disabled") || element.closest("[aria-disabled=true]") !== null;

/**
 * @param {Element} element
 * @returns {HTMLLabelElement[]}
 */
export const labelsOf = (element) =>
  element.matches("input, select, textarea, button")
    ? [.../** @type {HTMLInputElement} */ ((element).labels ?? [])]
    : [];

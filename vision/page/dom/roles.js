// What kind of thing an element is, in ARIA's words.
import { closest, fits, parentOf } from "./tree.js";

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
  element instanceof HTMLElement &&
  element.isContentEditable &&
  element !== document.documentElement &&
  (element === document.body || !element.parentElement?.isContentEditable);

/** @param {Element} element */
function nativeRole(element) {
  switch (element.localName) {
    case "a":
    case "area":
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
      return isEditingHost(element) ? "textbox" : "";
  }
}

/**
 * Further words in the attribute are fallbacks for a role that is not known.
 * @param {Element} element
 */
export function declaredRole(element) {
  const roles = element.getAttribute("role")?.trim().toLowerCase().split(/\s+/);
  return roles ? (roles.find((role) => WIDGET_ROLES.has(role)) ?? roles[0]) : "";
}

/**
 * The role, if the markup alone makes the element a control.
 * @param {Element} element
 */
export function widgetRole(element) {
  const declared = declaredRole(element);
  return WIDGET_ROLES.has(declared) ? declared : nativeRole(element);
}

/** @param {Element} element */
export const isFrame = (element) =>
  element.localName === "iframe" ||
  element.localName === "frame" ||
  (element instanceof HTMLObjectElement && element.contentWindow !== null);

/** @param {Element} element */
export const isDialog = (element) => element.localName === "dialog" || /^(alert)?dialog$/.test(declaredRole(element));

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export const isNativeField = (element) =>
  element instanceof HTMLTextAreaElement ||
  (element instanceof HTMLInputElement && !/^(button|submit|reset|image|file|checkbox|radio)$/.test(element.type));

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement}
 */
export const isNativeToggle = (element) => element instanceof HTMLInputElement && /checkbox|radio/.test(element.type);

/** @param {Element} element that takes text through the EditContext API, and draws it by itself */
export const hasEditContext = (element) => Boolean(/** @type {any} */ (element).editContext);

/** @param {Element} element */
export const takesText = (element) =>
  isNativeField(element) || hasEditContext(element) || (element instanceof HTMLElement && element.isContentEditable);

/** @param {Element} element */
export function isDisabled(element) {
  if (fits(element, ":disabled, [aria-disabled=true], [aria-disabled=true] *")) return true;
  const crossesRoots = Node.prototype.getRootNode.call(element) !== document || element.assignedSlot !== null;
  return crossesRoots && closest(element, ({ ariaDisabled }) => ariaDisabled === "true") !== null;
}

/**
 * @param {Element} element
 * @returns {HTMLLabelElement[]}
 */
export function labelsOf(element) {
  if (!fits(element, "input, select, textarea, button")) return [];
  // The element's own `labels` is made by walking the whole document.
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const naming = element.id ? root.querySelectorAll(`label[for="${CSS.escape(element.id)}"]`) : [];
  const candidates = /** @type {Set<HTMLLabelElement | null>} */ (new Set([...naming, element.closest("label")]));
  return [...candidates].flatMap((label) => (label?.control === element ? [label] : []));
}

/**
 * The role by which messages and flows know the element. One that has none goes by its tag.
 * @param {Element} element
 */
export const roleOf = (element) => widgetRole(element) || declaredRole(element) || element.localName;

/**
 * A label stands for its control.
 * @param {Element} element
 */
export const controlOf = (element) => (element instanceof HTMLLabelElement && element.control) || element;

// Text fields and other inputs: how to fill one, and what it holds afterwards.
import { handleOf } from "./handles.js";
import { summaryOf } from "./names.js";
import { isDisabled, isFrame, isNativeField, takesText, widgetRole } from "./roles.js";
import { closest, findDeep, focusedElement, isWithin, parentOf } from "./tree.js";
import { holdsSecret, isPrivate, valueOf } from "./values.js";

/** @type {Record<string, string>} Inputs whose keys depend on the locale, or that have none, and the form of their value. */
const VALUE_FORMS = {
  date: "YYYY-MM-DD",
  time: "HH:MM",
  month: "YYYY-MM",
  week: "YYYY-Www",
  "datetime-local": "YYYY-MM-DDTHH:MM",
  color: "#rrggbb",
  range: "a number",
};

/**
 * The field that typing into the element means: itself, the control that it labels, or the one field inside it.
 * @param {Element} element
 */
function fieldOf(element) {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if (takesText(element))
    return (
      closest(element, (line) => !parentOf(line) || !takesText(/** @type {Element} */ (parentOf(line)))) ?? element
    );
  const inside = findDeep(element, "input, textarea, [contenteditable]").filter(
    (field) => takesText(field) && field.checkVisibility(),
  );
  return inside.length === 1 ? inside[0] : element;
}

/** @param {Element} element */
export function inspectField(element) {
  const field = fieldOf(element);
  const value = valueOf(field);
  const focus = focusedElement();
  return {
    handle: handleOf(field),
    ...summaryOf(field),
    takesText: takesText(field),
    mayHoldText: !/^(button|link|checkbox|radio|switch|tab|option|menuitem.*)$/.test(widgetRole(field)),
    // Code editors read keys from a field that they keep tiny and empty.
    isProxy: Math.min(field.clientWidth, field.clientHeight) <= 2 || getComputedStyle(field).opacity === "0",
    isSelect: field instanceof HTMLSelectElement,
    isSingleLine: field instanceof HTMLInputElement,
    valueForm: field instanceof HTMLInputElement ? VALUE_FORMS[field.type] : undefined,
    maxLength: isNativeField(field) ? field.maxLength : -1,
    disabled: isDisabled(field),
    readonly: field.matches("[readonly], [aria-readonly=true]"),
    private: isPrivate(field),
    holdsSecret: holdsSecret(field),
    value,
    hasFocus: document.hasFocus() && isWithin(focus, field),
    focus: focus && focus !== document.body && !isWithin(focus, field) ? summaryOf(focus) : undefined,
  };
}

/** The element that keys go to, unless the focus is elsewhere or in a child frame. */
export function focusHere() {
  const element = focusedElement();
  return element && document.hasFocus() && !isFrame(element) ? { handle: handleOf(element) } : null;
}

/**
 * For a field that a click may have left without the focus, by cancelling the press.
 * @param {Element} field
 */
export function focusAndInspect(field) {
  if (field instanceof HTMLElement && !isWithin(focusedElement(), field)) field.focus();
  return inspectField(field);
}

/**
 * Tells the page that a person changed the element.
 * @param {Element} element
 */
export function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Sets an input that VALUE_FORMS lists. Returns false, with nothing changed, if the text has not its form.
 * @param {Element} element
 * @param {string} text
 */
export function setValue(element, text) {
  const input = /** @type {HTMLInputElement} */ (element);
  const wanted = input.type === "datetime-local" ? text.trim().replace(" ", "T") : text.trim().replace(/^(\d:)/, "0$1");
  // An input silently turns what it cannot read into its default, so a spare one tries first.
  const trial = Object.assign(document.createElement("input"), { type: input.type, value: wanted });
  const fits = { range: wanted !== "" && Number.isFinite(Number(wanted)), color: CSS.supports("color", wanted) }[
    input.type
  ];
  if (!(fits ?? (trial.value !== "" || wanted === ""))) return false;
  input.focus();
  input.value = wanted;
  announceChange(input);
  return true;
}

/**
 * Whether a toggle is on, or a select has opened its list.
 * @param {Element} element
 */
export function afterClick(element) {
  if (element instanceof HTMLSelectElement) return { isSelect: element.matches(":open") };
  if (element instanceof HTMLInputElement && /checkbox|radio/.test(element.type)) return { checked: element.checked };
  return element.ariaChecked === null ? {} : { checked: element.ariaChecked === "true" };
}

/**
 * The file input that the element is, or labels, in a list as the protocol can describe it.
 * @param {Element} element
 */
export function fileInputOf(element) {
  const input = element instanceof HTMLLabelElement ? element.control : element;
  return input instanceof HTMLInputElement && input.type === "file" && !input.disabled ? [input] : [];
}

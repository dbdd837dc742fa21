// What a field holds, and which fields must keep that to themselves.
import { isNativeField } from "./roles.js";

const PRIVATE_PURPOSE = /password|one-time-code|cc-(number|csc|exp)/;
const PRIVATE_NAME = /passw(or)?d|card.?n(um|o\b)|\bcc.?num|\b(cvv|cvc|csc|t?otp)\d?\b/i;

/** @type {WeakSet<Element>} A password stays one when the page offers to show it. */
const privateFields = new WeakSet();

/** @type {WeakSet<Element>} */
const secretFields = new WeakSet();

/** @param {Element} field about to be given a secret. It stays marked, as an undo could bring a part back. */
export function markSecret(field) {
  privateFields.add(field);
  secretFields.add(field);
}

/** @param {Element} field */
export const holdsSecret = (field) => secretFields.has(field);

/**
 * Whether the element holds a password, a one-time code or card details.
 * @param {Element} element
 */
export function isPrivate(element) {
  const looksPrivate =
    element instanceof HTMLInputElement &&
    isNativeField(element) &&
    (element.type === "password" ||
      PRIVATE_PURPOSE.test(element.getAttribute("autocomplete")?.toLowerCase() ?? "") ||
      PRIVATE_NAME.test(`${element.name} ${element.id}`.replaceAll("_", " ")) ||
      getComputedStyle(element).getPropertyValue("-webkit-text-security") !== "none");
  if (looksPrivate) privateFields.add(element);
  return privateFields.has(element);
}

/**
 * Never for the model without a look at isPrivate first.
 * @param {Element} element
 * @returns {string}
 */
export function valueOf(element) {
  if (element instanceof HTMLSelectElement) return Array.from(element.selectedOptions, ({ label }) => label).join(", ");
  if (element instanceof HTMLInputElement && element.files)
    return Array.from(element.files, ({ name }) => name).join(", ");
  if (isNativeField(element)) return element.value;
  if (element instanceof HTMLElement && element.isContentEditable) return element.innerText.replace(/\n$/, "");
  return element.ariaValueText ?? element.ariaValueNow ?? "";
}

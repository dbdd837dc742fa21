// What a field holds, and the one rule for which fields must keep that to themselves.
import { looksPrivate } from "../../../cdp/page/private_inputs.js";
import { editorText } from "./editor_text.js";
import { isNativeField, labelsOf } from "./roles.js";
import { closest, fits } from "./tree.js";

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
  if (element instanceof HTMLInputElement && isNativeField(element) && looksPrivate(element, labelsOf(element)))
    privateFields.add(element);
  return privateFields.has(element);
}

/** @param {Element | null} element */
export const isInPrivateField = (element) => closest(element, isPrivate) !== null;

/**
 * Whether a picture would show what a private field holds. A password field draws dots, which give away only the
 * length, and that counts for a secret alone.
 * @param {Element} field
 */
export const drawsPrivateValue = (field) => isPrivate(field) && (holdsSecret(field) || !fits(field, "[type=password]"));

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
  if (element instanceof HTMLElement && element.isContentEditable) return editorText(element);
  return element.ariaValueText ?? element.ariaValueNow ?? "";
}

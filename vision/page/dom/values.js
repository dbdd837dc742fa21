// What a field holds, and the one rule for which fields must keep that to themselves.
import { editorText } from "./editor_text.js";
import { isNativeField, labelsOf } from "./roles.js";
import { closest, fits, referencedBy } from "./tree.js";

const PRIVATE_PURPOSE = /password|one-time-code|cc-(number|csc|exp)/;
const PRIVATE_NAME = /pass.?w(or)?d|\bpwd\b|card.?n(um|o\b)|\bcc.?num|\b(cvv|cvc|csc|t?otp)\d?\b/i;
/** Narrower, since a label such as "Email for your password reset" speaks of other things too. */
const PRIVATE_LABEL =
  /^\W*((enter |your |new |current )*password\W*$|(enter |your )*((credit |debit )?card number|cv[vc]2?|security code|one.time (code|passcode|password))\b)/i;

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

/** @param {HTMLInputElement} input */
function isCalledPrivate(input) {
  const words = `${input.name} ${input.id}`.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ");
  // Many pages put a label before a field, or before its box, without tying the two together.
  const loose = [input, input.parentElement]
    .map((box) => box?.previousElementSibling)
    .filter((other) => other instanceof HTMLLabelElement && !other.control);
  const elements = [...labelsOf(input), ...referencedBy(input, "aria-labelledby"), ...loose];
  const labels = [input.ariaLabel, input.placeholder, ...elements.map((label) => label?.textContent)];
  return PRIVATE_NAME.test(words) || labels.some((label) => PRIVATE_LABEL.test(label ?? ""));
}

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
      isCalledPrivate(element) ||
      getComputedStyle(element).getPropertyValue("-webkit-text-security") !== "none");
  if (looksPrivate) privateFields.add(element);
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

// How an input shows by its markup that it holds a password, a one-time code or card details.

const PRIVATE_PURPOSE = /password|one-time-code|cc-(number|csc|exp)/;
const PRIVATE_NAME =
  /pass.?w(or)?d|\bpwd\b|card.?n(um|o\b)|\bcc.?num|\b(cvv|cvc|csc|t?otp)\d?\b|(credit|debit).?card\W*$/i;
/** Narrower, since a label such as "Email for your password reset" speaks of other things too. */
const PRIVATE_LABEL =
  /^\W*(enter |your )*((credit |debit )?card number|cv[vc]2?|security code|one.time (code|passcode|password))\b/i;
/** Only as the whole of a label, which "Password hint" is not. */
const PRIVATE_WHOLE_LABEL = /^\W*((enter|your|new|current|old|confirm|repeat) )*(password|(credit|debit) card)\W*$/i;

/**
 * @param {HTMLInputElement} input which may be another frame's
 * @param {Element[]} labels those that are tied to it
 */
export function looksPrivate(input, labels) {
  // Many pages put a label before a field, or before its box, without tying the two together.
  const loose = [input, input.parentElement]
    .map((box) => box?.previousElementSibling)
    .filter((other) => other?.localName === "label" && !(/** @type {HTMLLabelElement} */ (other).control));
  const elements = [...labels, ...(input.ariaLabelledByElements ?? []), ...loose];
  const names = [input.ariaLabel, input.placeholder, ...elements.map((label) => label?.textContent)];
  return (
    input.type === "password" ||
    PRIVATE_PURPOSE.test(input.getAttribute("autocomplete")?.toLowerCase() ?? "") ||
    [input.name, input.id].some((name) => PRIVATE_NAME.test(name.replace(/_|(?<=[a-z])(?=[A-Z])/g, " "))) ||
    names.some((name) => PRIVATE_LABEL.test(name ?? "") || PRIVATE_WHOLE_LABEL.test(name ?? "")) ||
    getComputedStyle(input).getPropertyValue("-webkit-text-security") !== "none"
  );
}

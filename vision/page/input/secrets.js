// Types secrets, and keeps them in the fields that they were typed into.
import { drawnFor, feedsEditor, isHiddenInput } from "../dom/hidden_inputs.js";
import { isNativeField, takesText } from "../dom/roles.js";
import { focusedElement } from "../dom/tree.js";
import { holdsSecret, markSecret, valueOf } from "../dom/values.js";

/** @type {WeakSet<Element>} the fields that have not been emptied since they were given a secret */
const sealedFields = new WeakSet();

/**
 * Edits also reach a field that was not aimed at: by a drop, or by an undo from elsewhere.
 * @this {Element}
 * @param {Event} event
 */
function refuseEdit(event) {
  if (!event.isTrusted || !(event instanceof InputEvent)) return;
  if (valueOf(this) === "") sealedFields.delete(this);
  const emptiesOrSubmits = /^(deleteContentBackward|insertLineBreak|insertParagraph)$/.test(event.inputType);
  if (event.inputType.startsWith("history") || (sealedFields.has(this) && !emptiesOrSubmits)) event.preventDefault();
}

/** @param {Element} field */
function seal(field) {
  markSecret(field);
  sealedFields.add(field);
  field.addEventListener("beforeinput", refuseEdit);
}

/**
 * Types into whichever field of this document has the focus. Returns false if none has.
 * @param {string} key
 * @param {string} code
 * @param {number} keyCode
 */
export function typeSecretCharacter(key, code, keyCode) {
  const send = (/** @type {string} */ type, /** @type {KeyboardEventInit} */ codes) =>
    focusedElement()?.dispatchEvent(
      new KeyboardEvent(type, { key, code, ...codes, bubbles: true, cancelable: true, composed: true }),
    );
  // Marked first, as half a secret matches nothing.
  const markFocus = () => {
    const field = focusedElement();
    if (field && takesText(field)) seal(field);
    return field !== null && takesText(field);
  };
  if (!markFocus()) return false;
  // A box that still holds a digit of an earlier code.
  const box = focusedElement();
  if (box instanceof HTMLInputElement && box.maxLength === 1) box.select();
  const charCode = key.charCodeAt(0);
  if (send("keydown", { keyCode }) && send("keypress", { charCode, keyCode: charCode })) {
    if (!markFocus()) return false;
    const input = { inputType: "insertText", data: key, bubbles: true, cancelable: true, composed: true };
    if (focusedElement()?.dispatchEvent(new InputEvent("beforeinput", input)))
      document.execCommand("insertText", false, key);
  }
  send("keyup", { keyCode });
  return true;
}

/**
 * Whether a secret that was typed there may still be edited. An editor has an undo of its own to bring one back.
 * @param {Element} field
 */
export function isSealed(field) {
  if (!isNativeField(field) || feedsEditor(field)) return holdsSecret(field);
  if (field.value === "") sealedFields.delete(field);
  return sealedFields.has(field);
}

/** True if it was typed there. Otherwise the focused field's text, as the site may have filled a secret in again. */
export function focusHoldsSecret() {
  const field = focusedElement();
  if (field === null || !document.hasFocus() || !takesText(field)) return false;
  return isSealed(field) || `${valueOf(field)}\n${isHiddenInput(field) ? drawnFor(field) : ""}`;
}

/** @param {DragEvent} event */
function emptyDrag({ dataTransfer }) {
  dataTransfer?.clearData();
  // The browser puts a link's address back into a drag that has no data at all.
  dataTransfer?.setData("text/plain", "");
}

/** Also keeps a link's address out of drags. What the page's own listeners add comes later, and stays. */
export function dropSelection() {
  const field = focusedElement();
  if (field instanceof HTMLElement && takesText(field)) field.blur();
  getSelection()?.removeAllRanges();
  addEventListener("dragstart", emptyDrag, true);
}

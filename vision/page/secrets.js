// Types secrets, and finds the boxes that must be painted over in a picture. It is never told what to look for.
import { areaOf, boxOf, plainBox, viewportBox } from "./boxes.js";
import { handleOf } from "./handles.js";
import { generatedText } from "./names.js";
import { surveyedRoot } from "./observe.js";
import { isFrame, takesText } from "./roles.js";
import { fits, focusedElement } from "./tree.js";
import { holdsSecret, isPrivate, markSecret, valueOf } from "./values.js";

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

/** True if it was typed there. Otherwise the focused field's value, as the site may have filled a secret in again. */
export function focusHoldsSecret() {
  const field = focusedElement();
  if (field === null || !document.hasFocus()) return false;
  return holdsSecret(field) || (takesText(field) && valueOf(field));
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

/** @type {(Text | Element)[]} what drew each of the last pieces */
let drawers = [];
/** @type {Element[]} */
let elementsDrawn = [];

/** All the text that the last survey found, whether or not an observation would show it. */
export function drawnPieces() {
  /** @type {string[]} */
  const pieces = [];
  [drawers, elementsDrawn] = [[], []];
  /**
   * @param {Text | Element} drawer
   * @param {string | null} text
   */
  const add = (drawer, text) => text?.trim() && pieces.push(text) && drawers.push(drawer);
  const visit = (/** @type {import("./view_tree.js").ViewNode} */ { element, children }) => {
    elementsDrawn.push(element);
    add(element, generatedText(element, "::before"));
    if (element instanceof HTMLInputElement && element.type !== "password") add(element, element.value);
    if (element instanceof HTMLTextAreaElement) add(element, element.value);
    if (element instanceof HTMLSelectElement)
      add(element, element.size > 1 || element.multiple ? element.textContent : valueOf(element));
    for (const attribute of ["placeholder", "alt"]) add(element, element.getAttribute(attribute));
    for (const child of children) {
      if (child instanceof Text) add(child, child.data);
      else visit(child);
    }
    add(element, generatedText(element, "::after"));
  };
  const root = surveyedRoot();
  if (root) visit(root);
  return pieces;
}

/**
 * Generated text has no box that a script can ask for, and can be placed anywhere.
 * @param {Element} element
 */
const hasLooseText = (element) =>
  /** @type {const} */ (["::before", "::after"]).some(
    (pseudo) => generatedText(element, pseudo) && /absolute|fixed/.test(getComputedStyle(element, pseudo).position),
  );

/** @param {[piece: number, from: number, to: number]} span */
function boxesOfSpan([piece, from, to]) {
  const drawer = drawers[piece];
  if (drawer instanceof Element) return [hasLooseText(drawer) ? viewportBox() : boxOf(drawer)];
  const range = new Range();
  range.setStart(drawer, Math.min(from, drawer.length));
  range.setEnd(drawer, Math.min(to, drawer.length));
  return [...range.getClientRects()];
}

/** @param {[piece: number, from: number, to: number][]} spans the parts of the pieces that are secret */
export function masksFor(spans) {
  const showsValue = (/** @type {Element} */ field) =>
    isPrivate(field) && valueOf(field) !== "" && (holdsSecret(field) || !fits(field, "[type=password]"));
  return {
    boxes: [...spans.flatMap(boxesOfSpan), ...elementsDrawn.filter(showsValue).map(boxOf)].map(plainBox),
    frames: elementsDrawn
      .filter((element) => isFrame(element) && areaOf(boxOf(element)) > 0)
      .map((frame) => ({ handle: handleOf(frame), ...plainBox(boxOf(frame)) })),
  };
}

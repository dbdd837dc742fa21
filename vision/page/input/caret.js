// Places the caret and the selection in a field by script, which unlike a shortcut cannot reach past the field.
import { hasEditContext, isNativeField } from "../dom/roles.js";
import { isWithin } from "../dom/tree.js";

/** @type {Range | undefined} */
let foundRange;

/**
 * A selection inside a shadow tree is known only to that tree.
 * @param {Element} field
 * @returns {Selection | null}
 */
const selectionAround = (field) => /** @type {any} */ (field.getRootNode()).getSelection();

/** @param {Node | null | undefined} node */
const elementAround = (node) => (node instanceof Element ? node : (node?.parentElement ?? null));

/** @param {Element} field */
export function holdsSelection(field) {
  if (isNativeField(field) || hasEditContext(field)) return true;
  const selection = selectionAround(field);
  return [selection?.anchorNode, selection?.focusNode].every((end) => isWithin(elementAround(end), field));
}

/** @param {Element} field that has the focus */
export function selectedIn(field) {
  if (!holdsSelection(field)) return "";
  if (hasEditContext(field)) {
    const { text, selectionStart, selectionEnd } = /** @type {any} */ (field).editContext;
    return String(text).substring(selectionStart, selectionEnd);
  }
  if (!isNativeField(field) || field.selectionStart === null) return String(selectionAround(field) ?? "");
  return field.value.slice(field.selectionStart, field.selectionEnd ?? undefined);
}

/** Remembers that the selection was made in order to act on it, and not by a passing focus or a suggestion. */
export function keepSelection() {
  const selection = getSelection();
  foundRange = selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : undefined;
}

/** @param {Element} field */
export const holdsKeptSelection = (field) =>
  foundRange !== undefined &&
  !foundRange.collapsed &&
  isWithin(elementAround(foundRange.commonAncestorContainer), field) &&
  selectedIn(field).replace(/\s/g, "") === String(foundRange).replace(/\s/g, "");

/** @param {Element} field */
export function selectValue(field) {
  if (isNativeField(field)) field.select();
  else selectionAround(field)?.selectAllChildren(field);
}

/**
 * Some fields put a default into themselves once they are empty, which the first key has to replace. One that has
 * selected a part of its template knows best where that key goes.
 * @param {Element} field
 */
export function selectDefault(field) {
  if (isNativeField(field) && selectedIn(field) === "") field.select();
}

/** @param {Element} field that has the focus */
export function moveCaretToEnd(field) {
  selectValue(field);
  // The only way that also serves the inputs that have no selectionStart, such as those for numbers.
  selectionAround(field)?.modify("move", "forward", "character");
}

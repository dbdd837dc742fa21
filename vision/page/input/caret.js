// Places the caret and the selection in a field by script, which unlike a shortcut cannot reach past the field.
import { hasEditContext, isNativeField } from "../dom/roles.js";
import { closest, fits, focusedElement, isWithin } from "../dom/tree.js";
import { copy } from "./clipboard.js";

const STYLED = "a, b, code, em, i, mark, s, strong, sub, sup, u, span[style], [contenteditable=false]";

/** @type {Range | undefined} */
let foundRange;
/** @type {{ editor: Element, text: string } | undefined} in an editor that draws its own selection */
let foundInEditor;
/** @type {{ field: Element, text: string } | undefined} in an input or a textarea */
let foundInField;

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

/** @type {(a: string, b: string) => boolean} */
const haveSameWords = (a, b) => a.replace(/\s/g, "") === b.replace(/\s/g, "");

/**
 * The same for an editor with a hidden input. Returns whether the text is what it has selected.
 * @param {Element} editor
 * @param {string} text
 */
export function keepEditorSelection(editor, text) {
  foundInEditor = { editor, text };
  return holdsKeptSelection(editor);
}

/**
 * Selects a part of a field's value, and remembers that likewise. Returns whether the field allows it.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {number} start
 * @param {number} end
 */
export function keepFieldSelection(field, start, end) {
  if (field.selectionStart === null) return false;
  field.focus();
  field.setSelectionRange(start, end);
  foundInField = { field, text: field.value.slice(start, end) };
  return focusedElement() === field && holdsKeptSelection(field);
}

/** @param {Element} field */
export function holdsKeptSelection(field) {
  if (foundInField?.field === field) return selectedIn(field) === foundInField.text;
  if (foundInEditor?.editor === field) return haveSameWords(copy(field) ?? "", foundInEditor.text);
  return (
    foundRange?.collapsed === false &&
    isWithin(elementAround(foundRange.commonAncestorContainer), field) &&
    haveSameWords(selectedIn(field), String(foundRange))
  );
}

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

/**
 * Selects the character before the caret and returns it, unless it is a space or has a style of its own.
 * @param {Element} field
 */
export function selectLastCharacter(field) {
  const selection = selectionAround(field);
  if (!selection?.isCollapsed) return "";
  const caret = selection.getRangeAt(0).cloneRange();
  selection.modify("extend", "backward", "character");
  const holder = elementAround(selection.focusNode);
  const isStyled = closest(holder, (box) => box === field || fits(box, STYLED)) !== field;
  if (/^\S+$/.test(String(selection)) && !isStyled) return String(selection);
  selection.collapse(caret.endContainer, caret.endOffset);
  return "";
}

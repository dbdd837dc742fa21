// What a drag must know of the page before the button goes down.
import { isNativeField } from "../dom/roles.js";
import { elementAt } from "../dom/tree.js";

/**
 * A press on selected text would have the browser drag that text, and the page would see the pointer no more.
 * @param {number} x
 * @param {number} y
 */
export function deselectAt(x, y) {
  const hit = elementAt(x, y);
  const selection = getSelection();
  if (hit && isNativeField(hit) && hit.selectionStart !== hit.selectionEnd) {
    hit.selectionEnd = hit.selectionStart;
  } else if (
    hit &&
    selection?.type === "Range" &&
    (selection.containsNode(hit, true) || hit.getRootNode() !== document)
  ) {
    selection.collapseToEnd();
  }
}

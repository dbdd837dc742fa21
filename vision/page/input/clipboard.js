// Hands text to an editor and takes it back through the events of the clipboard. The clipboard itself is not touched.
import { isBlock } from "../dom/editor_text.js";
import { isNativeField } from "../dom/roles.js";
import { focusedElement } from "../dom/tree.js";

const EVENT = { bubbles: true, cancelable: true, composed: true };

/**
 * Whether the editor draws a gap between paragraphs, so that an empty one would be a second gap.
 * @param {Element} field
 */
function spacesParagraphs(field) {
  for (let block = /** @type {Element | null} */ (field); block; block = block.firstElementChild) {
    const style = getComputedStyle(block);
    if (!isBlock(style)) break;
    if (block === field && block.localName !== "p") continue;
    const gaps = [style.marginTop, style.marginBottom, style.paddingTop, style.paddingBottom];
    if (gaps.some((gap) => parseFloat(gap) > 0)) return true;
  }
  return false;
}

/**
 * A paragraph for each line.
 * @param {Element} field
 * @param {string} text
 */
export function paragraphsFor(field, text) {
  return spacesParagraphs(field) ? text.replace(/\n\s*\n/g, "\n") : text;
}

/** @param {string} text */
function markupOf(text) {
  const paragraphs = text.split("\n").map((line, position) => {
    const paragraph = document.createElement("p");
    paragraph.append(line || document.createElement("br"));
    // The first line goes on in the paragraph that has the caret.
    return position === 0 ? paragraph.innerHTML : paragraph.outerHTML;
  });
  // As a browser's own copy begins. Editors take bare paragraphs for plain text.
  return `<meta charset="utf-8">${paragraphs.join("")}`;
}

/**
 * Editors take pasted text as it is, while they answer keys with indents, closing brackets and commands. Returns
 * whether the page took it.
 * @param {Element} field
 * @param {string} text
 * @param {boolean} isProse
 */
export function paste(field, text, isProse) {
  const data = new DataTransfer();
  data.setData("text/plain", text);
  // Editors differ in what they make of a plain line break, and agree on <p>. But markup loses indents.
  if (isProse && !/^[ \t]|\t| {2}/m.test(text) && !text.startsWith("\n"))
    data.setData("text/html", markupOf(paragraphsFor(field, text)));
  const target = isNativeField(field) ? field : (focusedElement() ?? field);
  return (
    !target.dispatchEvent(new ClipboardEvent("paste", { ...EVENT, clipboardData: data })) ||
    !target.dispatchEvent(new InputEvent("beforeinput", { ...EVENT, inputType: "insertFromPaste", dataTransfer: data }))
  );
}

/**
 * What an editor has selected, drawn or not. Null if it does not say.
 * @param {Element} field
 */
export function copy(field) {
  const data = new DataTransfer();
  field.dispatchEvent(new ClipboardEvent("copy", { ...EVENT, clipboardData: data }));
  // Others answer by selecting the text in their hidden input, for the browser to copy.
  const text = data.getData("text/plain") || (isNativeField(field) ? field.value : "");
  return text === "" ? null : text.replaceAll("\r\n", "\n");
}

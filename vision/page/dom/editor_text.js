// The text of an editable element, line by line. innerText doubles empty lines and includes placeholders.
import { childrenOf } from "./tree.js";

/** Editors keep these in empty blocks, so that the caret has somewhere to stand. */
const CARET_HOLDERS = /[\uFEFF\u200B]/g;

/** @param {CSSStyleDeclaration} style */
export const isBlock = ({ display }) => !/^(inline|contents|ruby|none)/.test(display);

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
const isDecoration = (element, style) =>
  style.display === "none" ||
  style.visibility !== "visible" ||
  (element instanceof HTMLElement &&
    !element.isContentEditable &&
    (element.ariaHidden === "true" || style.pointerEvents === "none"));

/** @param {Element} host */
export function editorText(host) {
  /** @type {string[]} */
  const lines = [];
  /** @type {string | null} null until something stands on the line */
  let line = null;
  let wantsGap = false;
  const endLine = () => {
    if (line === null) return;
    if (wantsGap && lines.length > 0) lines.push("");
    lines.push(line);
    [line, wantsGap] = [null, false];
  };
  /** @type {(text: string, spacing: string) => void} */
  const addText = (text, spacing) => {
    const keepsSpaces = /^(preserve|break-spaces)$/.test(spacing);
    (spacing === "collapse" ? [text] : text.split("\n")).forEach((part, position) => {
      if (position > 0) {
        line ??= "";
        endLine();
      }
      const shown = keepsSpaces ? part : part.replace(/[ \t\r\n]+/g, " ").replace(line ? /^$/ : /^ /, "");
      if (shown) line = (line ?? "") + shown.replace(CARET_HOLDERS, "").replaceAll("\u00A0", " ");
    });
  };
  /** @type {(element: Element, style: CSSStyleDeclaration) => void} */
  const read = (element, style) => {
    for (const child of childrenOf(element)) {
      if (child instanceof Text) addText(child.data, style.getPropertyValue("white-space-collapse"));
      if (!(child instanceof Element)) continue;
      const childStyle = getComputedStyle(child);
      if (isDecoration(child, childStyle)) continue;
      if (child.localName === "br") line ??= "";
      const breaks = child.localName === "br" || isBlock(childStyle);
      if (breaks) endLine();
      wantsGap ||= child.localName === "p";
      read(child, childStyle);
      if (breaks) endLine();
      wantsGap ||= child.localName === "p";
    }
  };
  read(host, getComputedStyle(host));
  endLine();
  return lines.join("\n");
}

// Accessible names, after the W3C's accname rules as Chromium applies them.
import { drawnText } from "../text/marks.js";
import { declaredRole, isNativeField, labelsOf, roleOf, widgetRole } from "./roles.js";
import { mayGenerateText } from "./style_rules.js";
import { childrenOf, collapse, referencedBy } from "./tree.js";
import { isPrivate, valueOf } from "./values.js";

const NAMED_BY_AUTHOR = /^(textbox|searchbox|combobox|listbox|slider|spinbutton|color|date|time|month|week|datetime)$/;
/** Their items are controls of their own, and no part of the name of the item that opens them. */
const NESTED_LISTS = /^(group|menu|listbox|tree)$/;
/** @type {Record<string, string>} */
const DEFAULT_BUTTON_NAMES = { submit: "Submit", reset: "Reset", image: "Submit", file: "Choose File" };

/** @typedef {{ visited: Set<Element>, followsReferences: boolean, readsHidden: boolean }} Naming */

/**
 * @param {Element} element
 * @param {"::before" | "::after"} pseudo
 */
export function generatedText(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  // Each property that is read works out the pseudo-element's style anew.
  const display = content.includes('"') ? style.display : "none";
  // A page reserves room for bold type with a hidden copy of the text.
  if (display === "none" || (style.visibility !== "visible" && getComputedStyle(element).visibility === "visible"))
    return "";
  // What follows a slash is the alternative text.
  const shown =
    content
      .replace(/url\("[^"]*"\)/g, "")
      .split(/(?<="|^)\s*\/ (?=")/)
      .at(-1) ?? "";
  const text = [...shown.matchAll(/"((?:[^"\\]|\\.)*)"/g)].map((match) => match[1].replace(/\\a ?|\\/g, "")).join("");
  return display === "inline" ? text : ` ${text} `;
}

/**
 * @param {Element} element
 * @param {Naming} naming
 */
function contentText(element, naming) {
  const generates = mayGenerateText(element);
  let text = generates ? generatedText(element, "::before") : "";
  for (const child of childrenOf(element)) {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element) text += descendantText(child, naming);
  }
  return generates ? text + generatedText(element, "::after") : text;
}

/**
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function descendantText(element, naming) {
  if (naming.visited.has(element) || isPrivate(element) || NESTED_LISTS.test(declaredRole(element))) return "";
  naming.visited.add(element);
  const { display, visibility } = getComputedStyle(element);
  const hidden = display === "none" || visibility !== "visible" || element.ariaHidden === "true";
  if (hidden && !naming.readsHidden) return "";
  if (element.localName === "br") return " ";
  if (element instanceof HTMLImageElement && isDecoration(element)) return "";
  const embedded = NAMED_BY_AUTHOR.test(widgetRole(element)) ? valueOf(element) : "";
  const own = embedded || authoredName(element, naming);
  if (own) return ` ${own} `;
  const text = contentText(element, naming) || (element.getAttribute("title") ?? "");
  return display === "inline" || display === "contents" ? text : ` ${text} `;
}

/** @param {HTMLImageElement} image */
const isDecoration = (image) =>
  !image.ariaLabel && (image.getAttribute("alt") === "" || /^(none|presentation)$/.test(declaredRole(image)));

/**
 * @param {Element} label
 * @param {Naming} naming
 */
function labelText(label, naming) {
  const inner = { ...naming, followsReferences: false, readsHidden: !label.checkVisibility() };
  const own = isNativeField(label) && !isPrivate(label) ? label.value : authoredName(label, inner);
  return own || contentText(label, inner);
}

/**
 * The name that attributes and labels give.
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function authoredName(element, naming) {
  const join = (/** @type {Element[]} */ labels) => collapse(labels.map((label) => labelText(label, naming)).join(" "));
  return (
    (naming.followsReferences && join(referencedBy(element, "aria-labelledby"))) ||
    element.getAttribute("aria-label")?.trim() ||
    (naming.followsReferences && join(labelsOf(element))) ||
    builtInName(element)
  );
}

/** @param {Element} element */
function builtInName(element) {
  if (element instanceof HTMLImageElement || element instanceof HTMLAreaElement) return element.alt;
  if (element instanceof SVGElement) return element.querySelector(":scope > title")?.textContent ?? "";
  if (!(element instanceof HTMLInputElement) || !/^(button|submit|reset|image|file)$/.test(element.type)) return "";
  const given = element.type === "file" ? "" : element.alt || element.getAttribute("value");
  return given || element.title || (DEFAULT_BUTTON_NAMES[element.type] ?? "");
}

/**
 * @param {Element} element
 * @param {boolean} [fromContent] whether its content may name it; by default its role decides
 */
export function nameOf(element, fromContent = !NAMED_BY_AUTHOR.test(widgetRole(element))) {
  /** @type {Naming} */
  const naming = { visited: new Set([element]), followsReferences: true, readsHidden: false };
  const name =
    collapse(authoredName(element, naming)) ||
    (fromContent && collapse(contentText(element, naming))) ||
    element.getAttribute("title") ||
    element.getAttribute("placeholder") ||
    element.getAttribute("aria-placeholder");
  // Icon fonts draw private-use characters, which say nothing.
  return collapse(drawnText(name ?? "").replace(/\p{Co}/gu, ""));
}

/**
 * A few words for an element in a message.
 * @param {Element} element
 */
export const summaryOf = (element) => ({
  role: roleOf(element),
  name: nameOf(element).slice(0, 1000),
});

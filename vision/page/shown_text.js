// The words that a view node shows.
import { touches } from "./boxes.js";
import { isBlock } from "./layout.js";
import { drawnText, isLegible, isTransparent, textInView } from "./legibility.js";
import { generatedText, nameOf } from "./names.js";
import { declaredRole, widgetRole } from "./roles.js";

/** @typedef {import("./view_tree.js").ViewNode} ViewNode */

/** In pixels, each way. A smaller one is an icon. */
const SMALLEST_DRAWING = 64;

/**
 * Its text, without that of the controls inside it.
 * @param {ViewNode} node
 * @returns {string}
 */
export function shownText({ element, style, display, children, innerClip }) {
  if (isTransparent(style)) return "";
  const parts = children.map((child) => {
    if (!(child instanceof Text)) return widgetRole(child.element) ? " " : shownText(child);
    if (child.data.trim() === "") return child.data;
    return isLegible(element, style) ? textInView(child, innerClip) : " ";
  });
  return isBlock({ display }) || element.localName === "br" ? ` ${parts.join("")} ` : parts.join("");
}

/** @param {Element} element */
function gaugeValue(element) {
  if (element instanceof HTMLProgressElement) return element.position < 0 ? "" : `${element.value} of ${element.max}`;
  if (element instanceof HTMLMeterElement) return `${element.value} of ${element.max}`;
  if (!/^(progressbar|meter)$/.test(declaredRole(element))) return "";
  return element.ariaValueText ?? (element.ariaValueNow && `${element.ariaValueNow} of ${element.ariaValueMax ?? 100}`);
}

/**
 * Words for what an element draws without text of its own: a picture, a drawing, a gauge, or text from a style sheet.
 * @param {ViewNode} node
 */
export function captionOf({ element, style, box, clip, children }) {
  const isPicture = element instanceof HTMLImageElement || declaredRole(element) === "img";
  const gauge = gaugeValue(element);
  const isDrawing =
    (element.localName === "canvas" || element.localName === "svg") &&
    Math.min(box.width, box.height) >= SMALLEST_DRAWING &&
    element.ariaHidden !== "true";
  if (!isPicture && !isDrawing && !gauge && children.length > 0) return "";
  if (!touches(box, clip) || Math.min(box.width, box.height) < 3 || style.visibility !== "visible") return "";
  if (gauge) return ` (${nameOf(element, false) || "gauge"}: ${drawnText(gauge)}) `;
  if (isPicture || isDrawing)
    return nameOf(element, false).replace(/.+/, " (image: $&) ") || (isDrawing ? " (drawing) " : "");
  const generated = generatedText(element, "::before") + generatedText(element, "::after");
  return /[\p{L}\p{N}]{2}|\d/u.test(generated) && isLegible(element, style) ? drawnText(generated) : "";
}

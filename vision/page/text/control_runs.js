// What the observation says of controls and pictures besides the page's text: their values and their names.
import { nameOf } from "../dom/names.js";
import { isNativeField, widgetRole } from "../dom/roles.js";
import { descendantsOf, fits } from "../dom/tree.js";
import { isPrivate, valueOf } from "../dom/values.js";
import { squeezed } from "./matching.js";

const NAMING_ATTRIBUTES = ["aria-label", "title", "alt", "placeholder"];

/**
 * Each stands alone: no match goes on from one into the next.
 * @param {string} text only those that hold it are given
 * @returns {import("./search.js").Run[]}
 */
export function controlRunsWith(text) {
  const wanted = squeezed(text);
  const holds = (/** @type {string | null} */ words) => Boolean(words) && squeezed(words ?? "").includes(wanted);
  return descendantsOf(document.documentElement).flatMap((node) => {
    if (!(node instanceof Element)) return [];
    const isField = (isNativeField(node) || node instanceof HTMLSelectElement) && !fits(node, "[type=hidden]");
    const value = isField && holds(valueOf(node)) && !isPrivate(node) ? valueOf(node) : "";
    const isNamed = () =>
      node.hasAttribute("aria-labelledby") ||
      holds(node.textContent) ||
      NAMING_ATTRIBUTES.some((name) => holds(node.getAttribute(name)));
    const hasName = (widgetRole(node) || fits(node, "img, [role=img]")) && isNamed();
    const words = value || (hasName ? nameOf(node) : "");
    return holds(words)
      ? [{ node, text: words, key: squeezed(words), position: 0, part: value ? "value" : "name" }]
      : [];
  });
}

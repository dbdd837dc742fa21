// Compares what people and pages write. It agrees with agent/locate/names.h, which does so outside the page.
import { collapse } from "../dom/tree.js";
import { drawnText } from "./marks.js";

/** @typedef {{ text: string, exact: boolean } | { source: string, flags: string }} Pattern */
/** @typedef {(text: string) => boolean} TextTest */

/**
 * The same for texts that differ only in letter case or in how their accents are encoded. Its length may differ.
 * @param {string} text
 */
export function foldCase(text) {
  if (!/\P{ASCII}/u.test(text)) return text.toLowerCase();
  // JavaScript offers Unicode's case mappings but not its folding. By way of the capitals, ẞ, ß and ss become one.
  const lower = text.normalize("NFD").toLowerCase().toUpperCase().toLowerCase();
  return lower.replaceAll("ς", "σ").replaceAll("i\u0307", "i").normalize("NFC");
}

/** @param {string} text */
export const normalized = (text) => collapse(text.replace(/[\u200b\u00ad]/g, ""));

/**
 * For a search that neither white space nor the style of quotes can defeat.
 * @param {string} text
 */
export const squeezed = (text) =>
  drawnText(foldCase(text)).replace(/\s/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/**
 * A string is looked for in any letter case, or must be all of the text if it is exact.
 * @param {Pattern} pattern
 * @param {(text: string) => string} [tidy] applied to both sides, except for a RegExp
 * @returns {TextTest}
 */
export function textTest(pattern, tidy = normalized) {
  if ("source" in pattern) {
    const expression = new RegExp(pattern.source, pattern.flags);
    return (text) => expression.test(text);
  }
  const wanted = tidy(pattern.text);
  const folded = foldCase(wanted);
  return pattern.exact ? (text) => tidy(text) === wanted : (text) => foldCase(tidy(text)).includes(folded);
}

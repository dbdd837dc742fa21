// Something to go by for a control without a name: the words that stand beside it, its icon, or a clue in the markup.
import { fileOf, iconOf } from "../dom/icons.js";
import { takesText } from "../dom/roles.js";
import { collapse, fits } from "../dom/tree.js";
import { FIELD, labelBeside } from "./beside.js";

const TOGGLE_CLASS = /switch|toggle|check|radio/i;
const SAYING_ATTRIBUTES =
  `data-tooltip-content data-tooltip data-original-title data-bs-original-title data-title data-tip
  data-action data-command data-cmd data-label`.split(/\s+/);
/** What frameworks for style call spacing, colours and the like, and the names that build tools make up. */
const UTILITY_WORDS = `[mp][trblxyse]? [whzd] gap min max size text font bg border ring shadow rounded outline flex grid col
  row items justify self align float block inline hidden relative absolute fixed inset top left right bottom overflow
  cursor select transition duration ease opacity shrink grow leading tracking truncate whitespace appearance pointer fill
  stroke group peer space form btn button ui active checked selected css sc jsx? ng svelte tw`;
const UTILITY_CLASS = new RegExp(`[:/[\\]!.\\d]|^[-_]?(${UTILITY_WORDS.replace(/\s+/g, "|")})(-|$)`);
const PARTS_READ = 6;
const MOST_CLASSES = 3;

/** @param {Element} part */
const tellingClassesOf = (part) =>
  [...part.classList]
    .filter((name) => !UTILITY_CLASS.test(name))
    .slice(0, MOST_CLASSES)
    .join(" ");

/**
 * @param {Element} element
 * @param {boolean} isToggle it is drawn as one
 */
export function hintFor(element, isToggle) {
  const parts = [element, ...Array.prototype.slice.call(element.querySelectorAll("*"), 0, PARTS_READ)];
  const clues = [
    () => (isToggle || fits(element, FIELD)) && labelBeside(element),
    () => SAYING_ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean),
    () => parts.map((part) => part.getAttribute("title")).find(Boolean),
    () => parts.map(iconOf).findLast(Boolean),
    () => (takesText(element) || TOGGLE_CLASS.test(element.classList[0] ?? "")) && labelBeside(element),
    () => element.getAttribute("name"),
    () => /^[a-z][\w-]*$/i.exec(element.getAttribute("id") ?? "")?.[0],
    () => fileOf(element),
    () => parts.map(tellingClassesOf).find(Boolean),
    () => labelBeside(element),
  ];
  const found = clues.values().map((clue) => clue());
  return collapse(found.find(Boolean) || element.localName);
}

// What the document's style sheets tell about which elements are worth a closer look.
import { fits, shadowOf } from "./tree.js";

/**
 * @typedef {object} Selectors
 * @property {string[]} fixed of elements with a fixed position
 * @property {string[]} generating of elements that get text before or after them
 * @property {boolean} isPartial a sheet is another site's, and cannot be read
 */

/** Empty content, and the private-use characters of icon fonts. */
const NO_TEXT = /^(|none|normal|"[\s\p{Co}]*")$/u;
/** Matching more takes longer than asking for the element's style. */
const MOST_GENERATING = 200;

/** @type {WeakMap<CSSStyleSheet, Selectors & { count: number }>} */
const known = new WeakMap();

/**
 * @param {CSSRuleList} rules
 * @param {Selectors} found
 */
function gather(rules, found) {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) {
      const { position, content } = rule.style;
      if (position === "fixed" && !rule.selectorText.includes("::")) found.fixed.push(rule.selectorText);
      if (!NO_TEXT.test(content)) found.generating.push(generatorOf(rule.selectorText));
    } else if (rule instanceof CSSImportRule && rule.styleSheet) {
      add(found, selectorsOf(rule.styleSheet));
    }
    if ("cssRules" in rule) gather(/** @type {CSSRuleList} */ (rule.cssRules), found);
  }
}

/** @param {string} selector a nested or scoped one means nothing by itself, and so stands for any element */
const generatorOf = (selector) =>
  /&|:scope/.test(selector) ? "*" : selector.replace(/::(before|after)/g, ":where(*)");

/**
 * @param {Selectors} all
 * @param {Selectors} some
 * @returns {Selectors}
 */
const add = (all, some) =>
  Object.assign(all, {
    fixed: all.fixed.concat(some.fixed),
    generating: all.generating.concat(some.generating),
    isPartial: all.isPartial || some.isPartial,
  });

/** @returns {Selectors} */
const none = () => ({ fixed: [], generating: [], isPartial: false });

/**
 * @param {CSSStyleSheet} sheet
 * @returns {Selectors}
 */
function selectorsOf(sheet) {
  try {
    const count = sheet.cssRules.length;
    const earlier = known.get(sheet);
    if (earlier?.count === count) return earlier;
    const found = { ...none(), count };
    gather(sheet.cssRules, found);
    known.set(sheet, found);
    return found;
  } catch {
    return { ...none(), isPartial: true };
  }
}

export const sheetSelectors = () =>
  [...document.styleSheets, ...document.adoptedStyleSheets].map(selectorsOf).reduce(add, none());

/** @type {string | undefined} for the current call only */
let generating;

/** A selector for all that may get text from a style sheet. */
export function generatingSelector() {
  if (generating === undefined) {
    const { isPartial, generating: selectors } = sheetSelectors();
    // :is() forgives what a style sheet accepts and a query does not.
    generating = isPartial || selectors.length > MOST_GENERATING ? "*" : `:is(${selectors.join()})`;
    queueMicrotask(() => (generating = undefined));
  }
  return generating;
}

/**
 * Reading the style of a pseudo-element works it out anew, so this is asked first. Shadow trees have sheets of their own.
 * @param {Element} element
 */
export const mayGenerateText = (element) =>
  fits(element, generatingSelector()) ||
  Node.prototype.getRootNode.call(element) !== document ||
  Boolean(shadowOf(element) ?? element.assignedSlot);

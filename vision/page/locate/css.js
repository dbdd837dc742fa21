// CSS selectors whose combinators cross open shadow roots, and whose attribute tests see screened values.
import { elementsBelow, inTreeOrder, parentOrHost } from "../dom/markup_tree.js";
import { fits } from "../dom/tree.js";
import { isVisible } from "../layout/visibility.js";
import { textTest } from "../text/matching.js";
import { parseSelectorList, piecesOf, splitAt, unescaped, unquoted } from "./css_syntax.js";
import { screenedAttribute } from "./screening.js";
import { hasOwnText, hasText, isInnermostWith } from "./text.js";

/** @typedef {import("../dom/markup_tree.js").Root} Root */
/** @typedef {import("./css_syntax.js").Compound} Compound */
/** @typedef {(element: Element, scope: Root) => boolean} Test */

const ATTRIBUTE_NAME = /^\[\s*((?:\\[\da-f]{1,6}\s?|\\.|[\w\u0080-\uffff-])+)\s*(?:\]|[~|^$*]?=)/i;

/** @param {string} selector */
const checkSyntax = (selector) => fits(document.createElement("p"), selector);

/**
 * @param {string} selector one test in brackets
 * @returns {Test}
 */
function attributeTest(selector) {
  checkSyntax(selector);
  const written = ATTRIBUTE_NAME.exec(selector)?.[1];
  if (!written) throw new SyntaxError(`${selector} must name an attribute plainly.`);
  const name = unescaped(written);
  const standIn = document.createElement("p");
  const onStandIn = selector.replace(written, "data-shown");
  return (element) => {
    const shown = screenedAttribute(element, name);
    if (shown === null) return false;
    if (shown === element.getAttribute(name)) return fits(element, selector);
    standIn.dataset.shown = shown;
    return fits(standIn, onStandIn);
  };
}

/**
 * @param {Compound["functions"][number]} pseudoClass
 * @returns {Test}
 */
function pseudoClassTest({ name, argument }) {
  if (name === "scope") return (element, scope) => element === (scope === document ? document.documentElement : scope);
  if (name === "visible") return isVisible;
  if (name === "has") {
    const find = compileCss(argument);
    return (element) => find(element).length > 0;
  }
  if (/^(not|is|where)$/.test(name)) {
    const tests = parseSelectorList(argument).map(complexTest);
    return (element, scope) => tests.some((test) => test(element, scope)) !== (name === "not");
  }
  const [text, flags = ""] = splitAt(piecesOf(argument), ",").map(unquoted);
  if (name === "text-is") return (element) => hasOwnText(element, text);
  const test = textTest(name === "text-matches" ? { source: text, flags } : { text, exact: false });
  return (element) => (name === "has-text" ? hasText : isInnermostWith)(element, test);
}

/**
 * @param {Compound} compound
 * @returns {Test}
 */
function compoundTest({ native, attributes, functions }) {
  checkSyntax(native || "*");
  const tests = [...attributes.map(attributeTest), ...functions.map(pseudoClassTest)];
  return (element, scope) => (!native || fits(element, native)) && tests.every((test) => test(element, scope));
}

/** @param {Compound[]} compounds */
const namesScope = (compounds) => compounds.some(({ functions }) => functions.some(({ name }) => name === "scope"));

/**
 * Where the elements that the compounds stand for must lie: inside the scope, or also beside it if they name it.
 * @param {Compound[]} compounds
 * @returns {(scope: Root) => Root}
 */
const regionOf = (compounds) =>
  namesScope(compounds) ? (scope) => (scope instanceof Element && parentOrHost(scope)) || scope : (scope) => scope;

/**
 * @param {Compound[]} compounds
 * @returns {Test}
 */
function complexTest(compounds) {
  const tests = compounds.map(compoundTest);
  const regionAround = regionOf(compounds);
  return (subject, scope) => {
    const region = regionAround(scope);
    const edge = region instanceof ShadowRoot ? region.host : region;
    /** @type {(element: Element, at: number) => boolean} */
    const matchesUpTo = (element, at) => {
      if (!tests[at](element, scope)) return false;
      if (at === 0) return true;
      const { combinator } = compounds[at];
      const next = /[+~]/.test(combinator)
        ? (/** @type {Element} */ from) => from.previousElementSibling
        : parentOrHost;
      for (let other = next(element); other && other !== edge; other = next(other)) {
        if (matchesUpTo(other, at - 1)) return true;
        if (/[>+]/.test(combinator)) break;
      }
      return false;
    };
    return matchesUpTo(subject, compounds.length - 1);
  };
}

/**
 * Throws a SyntaxError if it is no selector.
 * @param {string} selector
 * @returns {(scope: Root) => Element[]}
 */
export function compileCss(selector) {
  const finders = parseSelectorList(selector).map((compounds) => {
    const test = complexTest(compounds);
    const regionAround = regionOf(compounds);
    const candidates = compounds[compounds.length - 1].native || "*";
    return (/** @type {Root} */ scope) =>
      elementsBelow(regionAround(scope), candidates).filter((element) => test(element, scope));
  });
  return finders.length === 1 ? finders[0] : (scope) => inTreeOrder(finders.flatMap((find) => find(scope)));
}

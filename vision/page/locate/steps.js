// Follows a locator's steps through one document.
import { elementsBelow, inTreeOrder } from "../dom/markup_tree.js";
import { shadowOf } from "../dom/tree.js";
import { isVisible } from "../layout/visibility.js";
import { textTest } from "../text/matching.js";
import { roleTest } from "./aria.js";
import { compileCss } from "./css.js";
import { piecesOf, splitAt, unquoted } from "./css_syntax.js";
import { screenedAttribute } from "./screening.js";
import { hasOwnText, hasText, isInnermostWith, labelTextsOf } from "./text.js";
import { compileXPath } from "./xpath.js";

/** @typedef {import("../dom/markup_tree.js").Root} Root */
/** @typedef {{ kind: string } & Record<string, any>} Step */
/** @typedef {(found: Root[], origin: Root) => Root[]} Stage gets what the steps before it found, and where they began */

/** @type {Set<Element>} those that closedShadow() was asked of, and whose roots only the protocol can find */
export const unopenedHosts = new Set();

/**
 * @param {(scope: Root) => Element[]} find
 * @returns {Stage}
 */
const searching = (find) => (found) => [...new Set(found.flatMap(find))];

/** @param {(element: Element) => unknown} test */
const descendantsWhere = (test) => searching((scope) => elementsBelow(scope).filter(test));

/** @param {(element: Element) => unknown} test */
const selfOrDescendantsWhere = (test) =>
  searching((scope) => elementsIn([scope]).concat(elementsBelow(scope)).filter(test));

/**
 * @param {(element: Element) => boolean} test
 * @param {boolean} wanted
 * @returns {Stage}
 */
const keeping = (test, wanted) => (found) => elementsIn(found).filter((element) => test(element) === wanted);

/** @param {Root[]} found */
const elementsIn = (found) => found.filter((root) => root instanceof Element);

/**
 * One part of a selector string: CSS, XPath, or one of Playwright's `engine=` forms.
 * @param {string} selector
 * @returns {Stage}
 */
function selectorStage(selector) {
  const guessed = /^\(*\/\/|^\.\./.test(selector) ? "xpath" : /^["']/.test(selector) ? "text" : "css";
  const [, engine = guessed, body = selector] = /^([\w-]+)\s*=\s*(.*)$/s.exec(selector) ?? [];
  if (engine === "css") return searching(compileCss(body));
  if (engine === "xpath") return searching(compileXPath(body));
  if (engine === "nth") return STAGES.nth({ kind: engine, position: Number(body) });
  if (engine === "visible") return keeping(isVisible, body === "true");
  if (/^(id|data-testid)$/.test(engine)) return searching(compileCss(`[${engine}=${JSON.stringify(unquoted(body))}]`));
  if (engine !== "text") throw new SyntaxError(`"${engine}=" is not supported. Use CSS, XPath or a getBy method.`);
  if (unquoted(body) !== body) return selfOrDescendantsWhere((element) => hasOwnText(element, unquoted(body)));
  const [, source, flags] = /^\/(.+)\/([a-z]*)$/s.exec(body) ?? [];
  return STAGES.text({ kind: engine, text: source ? { source, flags } : { text: body, exact: false } });
}

/**
 * @param {Stage[]} stages
 * @returns {Stage}
 */
const chained = (stages) => (found, origin) => stages.reduce((soFar, stage) => stage(soFar, origin), found);

/** @type {Record<string, (step: Step) => Stage>} */
const STAGES = {
  selector: ({ selector }) =>
    chained((selector.includes(">>") ? splitAt(piecesOf(selector), ">>") : [selector.trim()]).map(selectorStage)),
  role: (step) => descendantsWhere(roleTest(/** @type {any} */ (step))),
  text({ text }) {
    const test = textTest(text);
    return selfOrDescendantsWhere((element) => isInnermostWith(element, test));
  },
  label({ text }) {
    const test = textTest(text);
    return descendantsWhere((element) => labelTextsOf(element).some(test));
  },
  attribute({ name, text }) {
    const test = textTest(text, (value) => value);
    return descendantsWhere((element) => element.hasAttribute(name) && test(screenedAttribute(element, name) ?? ""));
  },
  hasText({ text, wanted }) {
    const test = textTest(text);
    return keeping((element) => hasText(element, test), wanted);
  },
  has({ steps, wanted }) {
    const find = compileSteps(steps);
    return keeping((element) => find(element).length > 0, wanted);
  },
  visible: ({ wanted }) => keeping(isVisible, wanted),
  inside: ({ steps }) => searching(compileSteps(steps)),
  nth:
    ({ position }) =>
    (found) =>
      found.slice(position, position + 1 || undefined),
  and({ steps }) {
    const find = compileSteps(steps);
    return (found, origin) => {
      const ours = new Set(found);
      return find(origin).filter((element) => ours.has(element));
    };
  },
  or({ steps }) {
    const find = compileSteps(steps);
    return (found, origin) => inTreeOrder([...elementsIn(found), ...find(origin)]);
  },
  closedShadow: () => (found) =>
    elementsIn(found).flatMap((host) => {
      if (!shadowOf(host)) unopenedHosts.add(host);
      return shadowOf(host) ?? [];
    }),
};

/**
 * Throws a SyntaxError if a selector cannot be read.
 * @param {Step[]} steps
 * @returns {(origin: Root) => Element[]}
 */
export function compileSteps(steps) {
  const stage = chained(steps.map((step) => STAGES[step.kind](step)));
  return (origin) => elementsIn(stage([origin], origin));
}

// XPath, which can take strings apart. Where the tree holds anything to hide, it runs on a screened copy.
import { childNodesOf } from "../dom/markup_tree.js";
import { isPrivate } from "../dom/values.js";
import { isScreening, screenedAttribute, screenedData } from "./screening.js";

/** @typedef {{ copies: Map<Node, Node>, originals: Map<Node, Node> }} Copy */

/**
 * A path cannot start at a shadow root, but it can at the element that stands for one in a copy.
 * @param {Document | ShadowRoot} tree
 */
const needsCopy = (tree) =>
  tree instanceof ShadowRoot || isScreening() || [...tree.querySelectorAll("input")].some(isPrivate);

/**
 * Its document has no window, so nothing in it loads or runs.
 * @param {Document | ShadowRoot} tree
 * @returns {Copy}
 */
function screenedCopy(tree) {
  const inert = /** @type {Document} */ (document.cloneNode(false));
  /** @type {Copy} */
  const { copies, originals } = { copies: new Map(), originals: new Map() };
  const pair = (/** @type {Node} */ original, /** @type {Node} */ copy) => {
    copies.set(original, copy);
    originals.set(copy, original);
    if (original instanceof Element && isPrivate(original)) return copy;
    for (const child of childNodesOf(original)) {
      if (child instanceof Text) copy.appendChild(inert.createTextNode(screenedData(child)));
      if (child instanceof Element) copy.appendChild(pair(child, copyOfElement(child, inert)));
    }
    return copy;
  };
  pair(tree, tree === document ? inert : inert.createElement("div"));
  return { copies, originals };
}

/**
 * @param {Element} element
 * @param {Document} inert
 */
function copyOfElement(element, inert) {
  const copy = inert.importNode(element, false);
  for (const attribute of Reflect.get(Element.prototype, "attributes", copy)) {
    const shown = screenedAttribute(element, attribute.name) ?? "";
    if (shown !== attribute.value) attribute.value = shown;
  }
  return copy;
}

/**
 * Throws a SyntaxError if it is no XPath.
 * @param {string} path
 * @returns {(scope: import("../dom/markup_tree.js").Root) => Element[]}
 */
export function compileXPath(path) {
  const [absolute, relative] = [path, path.replace(/^\//, "./")].map((form) => document.createExpression(form));
  /** @type {Map<Node, Copy | null>} */
  const copiesOfTrees = new Map();
  return (scope) => {
    const tree = /** @type {Document | ShadowRoot} */ (scope.getRootNode());
    if (!copiesOfTrees.has(tree)) copiesOfTrees.set(tree, needsCopy(tree) ? screenedCopy(tree) : null);
    const copy = copiesOfTrees.get(tree);
    const start = copy ? copy.copies.get(scope) : scope;
    if (!start) return [];
    const result = (scope === document ? absolute : relative).evaluate(start, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: result.snapshotLength }, (_, at) => /** @type {Node} */ (result.snapshotItem(at)))
      .map((node) => (copy ? copy.originals.get(node) : node))
      .filter((node) => node instanceof Element);
  };
}

// The tree that locators walk: elements and their open shadow roots, with slots left folded.

/** @typedef {Element | Document | ShadowRoot} Root */

/** @param {Node} node */
export function parentOrHost(node) {
  const parent = Reflect.get(Node.prototype, "parentNode", node); // A form's fields hide its properties.
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/** @param {Node} node */
export function* childNodesOf(node) {
  for (let child = node.firstChild; child; child = child.nextSibling) yield child;
}

/** @param {Node} node */
export const childElementsOf = (node) => [...childNodesOf(node)].filter((child) => child instanceof Element);

/**
 * The elements below the root that fit a selector of the browser's: those of its own tree, then those of shadow roots.
 * @param {Root} root
 * @returns {Element[]}
 */
export function elementsBelow(root, selector = "*") {
  const everything = root.querySelectorAll("*");
  const found = [...(selector === "*" ? everything : root.querySelectorAll(selector))];
  for (const host of root instanceof Element ? [root, ...everything] : everything) {
    if (!(host.shadowRoot instanceof ShadowRoot)) continue;
    for (const inner of elementsBelow(host.shadowRoot, selector)) found.push(inner);
  }
  return found;
}

/**
 * Without repeats. A host's children come before its shadow root.
 * @param {Element[]} elements
 */
export function inTreeOrder(elements) {
  const withHosts = (/** @type {Element} */ element) => {
    /** @type {Node[]} */
    const path = [element];
    for (let root = element.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode())
      path.unshift(root.host);
    return path;
  };
  const compare = (/** @type {Node[]} */ a, /** @type {Node[]} */ b) => {
    const depth = a.findIndex((node, at) => node !== b[at]);
    if (depth < 0 || depth === b.length) return a.length - b.length;
    const relation = a[depth].compareDocumentPosition(b[depth]);
    if (relation & Node.DOCUMENT_POSITION_CONTAINED_BY) return depth + 1 < a.length ? 1 : -1;
    if (relation & Node.DOCUMENT_POSITION_CONTAINS) return depth + 1 < b.length ? -1 : 1;
    return relation & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  };
  return [...new Set(elements)]
    .map(withHosts)
    .sort(compare)
    .map((path) => /** @type {Element} */ (path.at(-1)));
}

/**
 * Whether it has a box of some size that no style hides. It may be transparent, covered or out of view.
 * @param {Node} node
 * @returns {boolean}
 */
export function isVisible(node) {
  const hasArea = (/** @type {DOMRect} */ box) => box.width > 0 && box.height > 0;
  if (node instanceof Text) {
    const range = new Range();
    range.selectNode(node);
    return hasArea(range.getBoundingClientRect());
  }
  if (!(node instanceof Element)) return false;
  if (getComputedStyle(node).display === "contents") return [...childNodesOf(node)].some(isVisible);
  return node.checkVisibility({ visibilityProperty: true }) && hasArea(node.getBoundingClientRect());
}

/** @param {string} text */
export const normalized = (text) =>
  text
    .replace(/[\u200b\u00ad]/g, "")
    .replace(/\s+/g, " ")
    .trim();

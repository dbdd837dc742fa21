// The document as it is written, with slots left folded and nothing left out. Selectors work on it.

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
 * @param {(host: Element) => unknown} [rootOf] by default, only open roots are entered
 * @returns {Element[]}
 */
export function elementsBelow(root, selector = "*", rootOf = (host) => host.shadowRoot) {
  const everything = root.querySelectorAll("*");
  const found = selector === "*" ? [] : [...root.querySelectorAll(selector)];
  const shadows = root instanceof Element ? [rootOf(root)] : [];
  // By number, since the list's iterator is slow.
  for (let at = 0, { length } = everything; at < length; at++) {
    const element = everything[at];
    const shadow = rootOf(element);
    if (shadow) shadows.push(shadow);
    if (selector === "*") found.push(element);
  }
  return found.concat(
    shadows.flatMap((shadow) => (shadow instanceof ShadowRoot ? elementsBelow(shadow, selector, rootOf) : [])),
  );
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

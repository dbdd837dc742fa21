// The flat tree: the document as it is drawn, with shadow roots and slots unfolded.

/** @type {WeakMap<Element, ShadowRoot>} closed roots, which only the protocol can find */
const closedRoots = new WeakMap();

/** Elements whose children are never drawn as the page's text. */
const OPAQUE = new Set(
  "script style noscript template head select textarea iframe frame object embed video audio canvas title desc".split(
    " ",
  ),
);

/**
 * Returns whether it was unknown.
 * @param {ShadowRoot} root
 */
export function addClosedRoot(root) {
  const isKnown = closedRoots.has(root.host);
  closedRoots.set(root.host, root);
  return !isKnown;
}

/**
 * A form's fields hide its properties of the same name, also from an isolated world.
 * @template {keyof Element} Name
 * @param {Node} node
 * @param {Name} name
 * @returns {Element[Name]}
 */
export const builtIn = (node, name) =>
  node instanceof HTMLFormElement ? Reflect.get(Element.prototype, name, node) : /** @type {Element} */ (node)[name];

/**
 * @param {Element} element
 * @param {string} selector
 */
export const fits = (element, selector) => Element.prototype.matches.call(element, selector);

/** @param {Element} element */
export const shadowOf = (element) => builtIn(element, "shadowRoot") ?? closedRoots.get(element);

/**
 * @param {Element} element
 * @returns {ArrayLike<Node> & Iterable<Node>}
 */
export function childrenOf(element) {
  if (OPAQUE.has(element.localName)) return [];
  if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return element.assignedNodes();
  if (element instanceof HTMLDetailsElement && !element.open) return element.querySelectorAll(":scope > summary");
  const parent = shadowOf(element) ?? element;
  // Most have one child or none, and a live list is slow both to make and to read.
  const first = builtIn(parent, "firstChild");
  if (!first) return [];
  return builtIn(first, "nextSibling") ? builtIn(parent, "childNodes") : [first];
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = builtIn(node, "parentNode");
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const root = shadowOf(parent);
  if (!root) return parent;
  return [...root.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/**
 * The element and then each of its ancestors.
 * @param {Element | null} element
 */
export function* selfAndAncestors(element) {
  for (let current = element; current; current = parentOf(current)) yield current;
}

/**
 * @param {Element | null} element
 * @param {(candidate: Element) => unknown} matches
 */
export function closest(element, matches) {
  for (let candidate = element; candidate; candidate = parentOf(candidate)) if (matches(candidate)) return candidate;
  return null;
}

/**
 * @param {Element | null} element
 * @param {Element} ancestor
 */
export const isWithin = (element, ancestor) => closest(element, (candidate) => candidate === ancestor) !== null;

/**
 * Every node below the element, in drawing order.
 * @param {Element} root
 */
export function descendantsOf(root) {
  /** @type {Node[]} */
  const found = [];
  const visit = (/** @type {Element} */ parent) => {
    for (const child of childrenOf(parent)) {
      found.push(child);
      if (child instanceof Element) visit(child);
    }
  };
  visit(root);
  return found;
}

/**
 * @param {Element} root
 * @param {string} selector
 */
export const findDeep = (root, selector) =>
  descendantsOf(root).flatMap((node) => (node instanceof Element && fits(node, selector) ? [node] : []));

/**
 * The innermost element that a click at this point reaches.
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  for (let root = element && shadowOf(element); root; root = element && shadowOf(element)) {
    let inner = root.elementFromPoint(x, y);
    // Slotted text is reported as its host, although the click goes to what holds the slot.
    if (inner?.getRootNode() !== root)
      inner = root.elementsFromPoint(x, y).find((hit) => hit.getRootNode() === root) ?? null;
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

export function focusedElement() {
  let element = document.activeElement;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
  return element;
}

/**
 * The elements that an attribute such as aria-labelledby names.
 * @param {Element} element
 * @param {string} attribute
 */
export function referencedBy(element, attribute) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => root.getElementById(id) ?? []);
}

/** @param {string} text */
export const collapse = (text) => text.replace(/\s+/g, " ").trim();

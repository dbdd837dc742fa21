// Numbers by which the program refers to this document's elements, and what the protocol has told us about them.

/** @type {WeakMap<Element, number>} */
const handles = new WeakMap();
/** @type {(WeakRef<Element> | undefined)[]} */
const elements = [];

/** @param {Element} element */
export function handleOf(element) {
  if (!handles.has(element)) handles.set(element, elements.push(new WeakRef(element)) - 1);
  return /** @type {number} */ (handles.get(element));
}

/**
 * Nothing if the element has left the document.
 * @param {number} handle
 */
export function elementOf(handle) {
  const element = elements[handle]?.deref();
  return element?.isConnected && element.ownerDocument === document ? element : undefined;
}

/**
 * Takes a handle from its element, which will get a new one.
 * @param {number} handle
 * @param {Element | undefined} heir gets it
 */
export function passHandle(handle, heir) {
  const element = elements[handle]?.deref();
  if (element && handles.get(element) === handle) handles.delete(element);
  elements[handle] = heir && new WeakRef(heir);
  if (heir) handles.set(heir, handle);
}

/** @type {WeakMap<Element, number>} the protocol's backendNodeId */
export const nodeIds = new WeakMap();
/** @type {Element[]} */
let asked = [];

/**
 * Remembers elements that the program is about to look up, and returns them.
 * @param {Element[]} unknown
 */
export const askAbout = (unknown) => (asked = unknown);

/** @param {number[]} ids for the elements last asked about, in their order */
export function learnNodeIds(ids) {
  asked.forEach((element, position) => nodeIds.set(element, ids[position]));
  asked = [];
}

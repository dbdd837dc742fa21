// Wraps functions of the page's own world in proxies that print as the originals do.

// Taken before the page can replace them.
export const { apply } = Reflect;
const { dispatchEvent } = EventTarget.prototype;
const Report = CustomEvent;
const Pointer = FocusEvent;
const target = performance;

/** @typedef {(original: Function, self: any, args: any[]) => unknown} Call */

/** @type {WeakMap<object, Function>} */
const originals = new WeakMap();
const originalOf = originals.get.bind(originals);

/**
 * Does nothing if the browser has no such function.
 * @param {any} owner
 * @param {string} name
 * @param {Call} call
 */
export function wrap(owner, name, call) {
  if (typeof owner?.[name] !== "function") return;
  const proxy = new Proxy(owner[name], { apply: call });
  originals.set(proxy, owner[name]);
  owner[name] = proxy;
}

export function hideWrapping() {
  wrap(Function.prototype, "toString", (original, self, args) => apply(original, originalOf(self) ?? self, args));
}

/**
 * Tells our isolated world something. Returns whether that said yes, by cancelling the event.
 * @param {string} channel the name of the event
 * @param {string} detail
 */
export const send = (channel, detail) =>
  !apply(dispatchEvent, target, [new Report(channel, { detail, cancelable: true })]);

/**
 * Hands a document to our isolated world, which a custom event cannot.
 * @param {string} channel the name of the event
 * @param {Document} document
 */
export const sendDocument = (channel, document) =>
  apply(dispatchEvent, target, [new Pointer(channel, { relatedTarget: document })]);

// The only script that runs in the page's own world. It tells quiet.js which timers the page starts and for how
// long, and which bodies it reads, which nothing outside that world can learn. It adds no global, and wraps no callback.
// A page that looks for it can find it, so stealth uses timer_ids.js in its place.

/** @param {string} channel the name of the event that carries the reports */
export default function reportTimers(channel) {
  // Taken before the page can replace them.
  const { apply } = Reflect;
  const { dispatchEvent } = EventTarget.prototype;
  const { toString } = Function.prototype;
  const { slice } = String.prototype;
  const Report = CustomEvent;
  const target = performance;

  /** @type {WeakMap<object, Function>} */
  const originals = new WeakMap();
  const originalOf = originals.get.bind(originals);

  /** @param {string} detail */
  const report = (detail) => apply(dispatchEvent, target, [new Report(channel, { detail })]);

  /** @param {unknown} callback */
  const sourceOf = (callback) =>
    typeof callback === "function" ? apply(slice, apply(toString, callback, []), [0, 120]) : "";

  /**
   * @param {any} owner
   * @param {string} name
   * @param {(original: Function, self: any, args: any[]) => unknown} call
   */
  function wrap(owner, name, call) {
    const proxy = new Proxy(owner[name], { apply: call });
    originals.set(proxy, owner[name]);
    owner[name] = proxy;
  }

  /**
   * @param {string} name
   * @param {(id: unknown, args: any[]) => string} describe
   */
  function watch(name, describe) {
    wrap(window, name, (original, self, args) => {
      const id = apply(original, self, args);
      report(describe(id, args));
      return id;
    });
  }

  /** @param {unknown} value converted only where that runs none of the page's code */
  const plain = (value) => (typeof value === "number" || typeof value === "string" ? +value || 0 : 0);

  watch("setTimeout", (id, args) => `start ${id} ${plain(args[1])} ${sourceOf(args[0])}`);
  watch("setInterval", (id, args) => `repeat ${id} ${plain(args[1])} ${sourceOf(args[0])}`);
  for (const name of ["clearTimeout", "clearInterval"]) watch(name, (_, args) => `clear ${plain(args[0])}`);
  watch("requestAnimationFrame", (id, args) => `start frame${id} 16 ${sourceOf(args[0])}`);

  const { body, url } = /** @type {any} */ (Object.getOwnPropertyDescriptors(Response.prototype));
  /** @type {(original: Function, self: any, args: any[]) => unknown} */
  const read = (original, self, args) => {
    const content = apply(original, self, args);
    try {
      report(`read ${apply(url.get, self, [])}`);
    } catch {
      // It is no response, which the page hears of from the original.
    }
    return content;
  };
  for (const name of ["text", "json", "blob", "arrayBuffer", "formData"]) wrap(Response.prototype, name, read);
  wrap(body, "get", read);
  Object.defineProperty(Response.prototype, "body", body);

  wrap(Function.prototype, "toString", (original, self, args) => apply(original, originalOf(self) ?? self, args));
}

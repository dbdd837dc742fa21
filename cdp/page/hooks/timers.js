// Tells quiet.js which timers the page starts and for how long, and which bodies it reads, which nothing outside the
// page's own world can learn. Stealth uses timer_ids.js in its place.
import { apply, send, wrap } from "./wrapping.js";

/** @param {string} channel the name of the event that carries the reports */
export function hookTimers(channel) {
  // Taken before the page can replace them.
  const { toString } = Function.prototype;
  const { slice } = String.prototype;

  /** @param {string} detail */
  const report = (detail) => send(channel, detail);

  /** @param {unknown} callback */
  const sourceOf = (callback) =>
    typeof callback === "function" ? apply(slice, apply(toString, callback, []), [0, 120]) : "";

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
  /** @type {import("./wrapping.js").Call} */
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
}

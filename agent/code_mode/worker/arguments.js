// Checks what a program passes in, and puts it into a form that JSON can carry.

/** @typedef {{ timeoutMs?: number, timeout?: number }} Timed */
/** @typedef {import("../../../vision/page/text/matching.js").Pattern} Pattern */

/**
 * @param {unknown} value
 * @param {string} what
 */
export function stringOf(value, what) {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string, not ${typeof value}.`);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} what
 * @param {boolean} [exact]
 * @returns {Pattern}
 */
export function patternOf(value, what, exact) {
  if (value instanceof RegExp) return { source: value.source, flags: value.flags.replace(/[gy]/g, "") };
  if (typeof value !== "string") throw new TypeError(`${what} must be a string or a RegExp, not ${typeof value}.`);
  return { text: value, exact: Boolean(exact) };
}

/**
 * Playwright's `timeout` is understood too.
 * @param {Timed} [options]
 */
export const timed = (options) => ({ timeoutMs: options?.timeoutMs ?? options?.timeout });

/**
 * @param {string | RegExp | ((url: URL) => boolean)} wanted
 * @returns {(url: string) => boolean}
 */
export function urlTest(wanted) {
  if (typeof wanted === "function") return (url) => wanted(new URL(url));
  if (wanted instanceof RegExp) return (url) => url.search(wanted) >= 0;
  const glob = stringOf(wanted, "The URL");
  const source = glob.replace(/\*\*+|\{[^{}]*,[^{}]*\}|[^\w/]/g, (part) => {
    if (part.startsWith("*")) return part === "*" ? "[^/]*" : ".*";
    const escape = (/** @type {string} */ text) => text.replace(/\W/g, "\\$&");
    return part.length === 1 ? escape(part) : `(${part.slice(1, -1).split(",").map(escape).join("|")})`;
  });
  const pattern = new RegExp(`^${source}$`);
  return (url) => pattern.test(url) || url === URL.parse(glob)?.href;
}

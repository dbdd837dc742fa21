// Leaves a program the language, and nothing that reaches outside or wakes it without the host's knowledge.
import { here, tell } from "./host.js";

const BUFFER_TYPES = `ArrayBuffer Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
  Float32Array Float64Array BigInt64Array BigUint64Array`.split(/\s+/);

const KEPT_GLOBALS = new Set([
  ...`globalThis undefined NaN Infinity Object Function Array String Number Boolean Symbol BigInt RegExp Date Math JSON
    Intl Promise Proxy Reflect Iterator Map Set WeakMap WeakSet DataView Error AggregateError EvalError RangeError
    ReferenceError SyntaxError TypeError URIError parseInt parseFloat isNaN isFinite encodeURI decodeURI
    encodeURIComponent decodeURIComponent URL URLSearchParams TextEncoder TextDecoder atob btoa structuredClone
    queueMicrotask`.split(/\s+/),
  ...BUFFER_TYPES,
]);

/** @param {unknown} error */
export const isExhaustion = (error) =>
  error instanceof RangeError && /call stack size|allocation failed|Invalid string length/.test(error.message);

/**
 * The engine reports a buffer that it cannot allocate as an error that could be caught.
 * @param {any} type
 */
const endingOnExhaustion = (type) =>
  new Proxy(type, {
    construct(target, parameters, newTarget) {
      try {
        return Reflect.construct(target, parameters, newTarget);
      } catch (error) {
        if (isExhaustion(error)) tell("exhausted", { message: String(error), source: here() });
        throw error;
      }
    },
  });

export function lockDown() {
  const scope = /** @type {any} */ (globalThis);
  for (const method of ["createObjectURL", "revokeObjectURL"]) Reflect.deleteProperty(URL, method);
  for (const name of BUFFER_TYPES) scope[name] = endingOnExhaustion(scope[name]);
  for (let holder = scope; holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      if (!KEPT_GLOBALS.has(name)) Reflect.deleteProperty(holder, name);
    }
  }
}

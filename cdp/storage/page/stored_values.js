// The values of IndexedDB as JSON, in the encoding of Playwright's storage state.

const TYPED_ARRAYS = {
  i8: Int8Array,
  ui8: Uint8Array,
  ui8c: Uint8ClampedArray,
  i16: Int16Array,
  ui16: Uint16Array,
  i32: Int32Array,
  ui32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
  bi64: BigInt64Array,
  bui64: BigUint64Array,
};
const ODD_VALUES = new Map([
  ["undefined", undefined],
  ["null", null],
  ["NaN", NaN],
  ["Infinity", Infinity],
  ["-Infinity", -Infinity],
  ["-0", -0],
]);

const isPlainObject = (/** @type {unknown} */ value) =>
  value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;

const toBase64 = (/** @type {Uint8Array} */ bytes) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

const fromBase64 = (/** @type {string} */ text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)).buffer;

/**
 * Whether JSON holds the value as it is.
 * @param {any} value
 * @returns {boolean}
 */
export function isJson(value, seen = new Set()) {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  if (value === null || typeof value === "string" || typeof value === "boolean") return true;
  if (seen.has(value) || !(Array.isArray(value) || isPlainObject(value))) return false;
  seen.add(value);
  return (Array.isArray(value) ? [...value] : Object.values(value)).every((part) => isJson(part, seen));
}

/**
 * Nothing for a value that holds others.
 * @param {any} value
 */
function encodeSingle(value) {
  for (const [name, odd] of ODD_VALUES) if (Object.is(value, odd)) return { v: name };
  if (typeof value === "bigint") return { bi: String(value) };
  if (typeof value !== "object") return value;
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack } };
  if (value instanceof ArrayBuffer) return { ab: { b: toBase64(new Uint8Array(value)) } };
  const kind = Object.entries(TYPED_ARRAYS).find(([, type]) => value instanceof type)?.[0];
  return kind && { ta: { b: toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)), k: kind } };
}

/**
 * Throws a TypeError for what the encoding has no form for, such as a Blob or a CryptoKey.
 * @param {any} value
 * @param {Map<object, number>} numbers of the containers so far, from 1
 * @returns {unknown}
 */
export function encode(value, numbers = new Map()) {
  const single = encodeSingle(value);
  if (single !== undefined) return single;
  if (numbers.has(value)) return { ref: numbers.get(value) };
  numbers.set(value, numbers.size + 1);
  const tagged = (/** @type {string} */ tag, /** @type {unknown[]} */ parts) => [
    tag,
    ...parts.map((part) => encode(part, numbers)),
  ];
  if (Array.isArray(value)) return tagged("a", [...value]);
  if (value instanceof Set) return tagged("s", [...value]);
  if (value instanceof Map) return tagged("m", [...value].flat());
  if (isPlainObject(value)) return tagged("o", Object.entries(value).flat());
  throw new TypeError(`hold a ${value.constructor.name}`);
}

/**
 * @param {string} tag
 * @param {unknown[]} parts
 * @param {unknown[]} containers
 * @param {number} place among the containers, which it takes before its parts are read
 */
function decodeContainer(tag, parts, containers, place = containers.length) {
  /** @type {any} */
  const container = (containers[place] = { a: [], s: new Set(), m: new Map() }[tag] ?? {});
  const values = parts.map((part) => decode(part, containers));
  values.forEach((value, at) => {
    if (tag === "a") container.push(value);
    if (tag === "s") container.add(value);
    if (tag === "m" && at % 2) container.set(values[at - 1], value);
    if (tag === "o" && at % 2 && values[at - 1] !== "__proto__") container[values[at - 1]] = value;
  });
  return container;
}

/**
 * @param {any} written
 * @param {unknown[]} containers
 * @returns {any}
 */
export function decode(written, containers = []) {
  if (typeof written !== "object" || written === null) return written;
  if (Array.isArray(written)) return decodeContainer(written[0], written.slice(1), containers);
  if ("ref" in written) return containers[written.ref - 1];
  if ("v" in written) return ODD_VALUES.get(written.v);
  if ("bi" in written) return BigInt(written.bi);
  if ("d" in written) return new Date(written.d ?? NaN);
  if ("r" in written) return new RegExp(written.r.p, written.r.f);
  if ("e" in written) return Object.assign(new Error(written.e.m), { name: written.e.n, stack: written.e.s });
  if ("ab" in written) return fromBase64(written.ab.b);
  if ("ta" in written) return new /** @type {any} */ (TYPED_ARRAYS)[written.ta.k](fromBase64(written.ta.b));
  // Older versions of Playwright write lists and objects in this way.
  const parts = written.a ?? written.o.flatMap((/** @type {{k: string, v: unknown}} */ { k, v }) => [k, v]);
  return decodeContainer(written.a ? "a" : "o", parts, containers, written.id - 1);
}

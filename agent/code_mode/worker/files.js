// The global `files`: a run's downloads, what it has written, and what it was offered to read.
import { stringOf } from "./arguments.js";
import { operate } from "./host.js";

/** @typedef {{ encoding?: string, sheet?: string | number, header?: number | boolean, delimiter?: string }} Reading */

/** In characters. With every one escaped, a piece still fits into a message. */
const PIECE_LENGTH = 128 << 10;

let lastDraft = 0;
/** @type {Promise<unknown> | undefined} */
let lastRewrite;

/** @param {string} path */
const isJson = (path) => /\.json$/i.test(path);
/** @param {string} path */
const isJsonLines = (path) => /\.(jsonl|ndjson)$/i.test(path);

/**
 * @param {string} path
 * @param {Reading} options
 * @returns {AsyncGenerator<string>}
 */
async function* piecesOf(path, { encoding }) {
  for (let piece = 0, pieces = 1; piece < pieces; piece++) {
    const answer = await operate("files.read", { path: stringOf(path, "The path"), encoding, piece });
    pieces = answer.pieces;
    yield answer.text;
  }
}

/**
 * @param {string} path
 * @param {Reading} [options]
 */
async function read(path, options = {}) {
  let text = "";
  for await (const piece of piecesOf(path, options)) text += piece;
  return text;
}

/**
 * An id with more digits than a number keeps stays text.
 * @param {string} text
 */
const parsed = (text) =>
  JSON.parse(text, (_, value, /** @type {any} */ context = undefined) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source) ? context.source : value,
  );

/**
 * @param {string} path
 * @param {Reading} options
 * @returns {AsyncGenerator<unknown[]>}
 */
async function* jsonRowsOf(path, options) {
  if (isJson(path)) {
    const value = parsed(await read(path, options));
    const lists = Array.isArray(value) ? [value] : Object.values(value ?? {}).filter(Array.isArray);
    if (lists.length !== 1) throw new TypeError(`${path} is not one list. Use JSON.parse(await files.read(path)).`);
    yield lists[0];
    return;
  }
  let rest = "";
  for await (const piece of piecesOf(path, options)) {
    const lines = (rest + piece).split("\n");
    rest = /** @type {string} */ (lines.pop());
    yield lines.filter((line) => line.trim()).map(parsed);
  }
  if (rest.trim()) yield [parsed(rest)];
}

/**
 * @param {string} path
 * @param {Reading} options
 * @returns {AsyncGenerator<unknown[]>}
 */
async function* stretchesOf(path, options) {
  if (isJson(stringOf(path, "The path")) || isJsonLines(path)) return yield* jsonRowsOf(path, options);
  const { encoding, delimiter, sheet = "", header = true } = options;
  const choice = { path, encoding, delimiter, sheet: String(sheet), header: header === true ? null : Number(header) };
  const { table, columns } = await operate("files.openTable", choice);
  /** @param {string[]} cells */
  const named = (cells) => Object.fromEntries(cells.map((cell, at) => [columns[at] ?? `column ${at + 1}`, cell]));
  for (let rows; (rows = await operate("files.rows", { table })).length > 0;)
    yield columns.length > 0 ? rows.map(named) : rows;
}

/**
 * Awaited, it is the list. `for await` takes the rows one by one, and so a table of any size.
 * @param {string} path
 * @param {Reading} [options]
 */
function rows(path, options = {}) {
  const all = async () => {
    const stretches = [];
    for await (const stretch of stretchesOf(path, options)) stretches.push(stretch);
    return stretches.flat();
  };
  return {
    then: (/** @type {any} */ onList, /** @type {any} */ onError = undefined) => all().then(onList, onError),
    catch: (/** @type {any} */ onError) => all().catch(onError),
    async *[Symbol.asyncIterator]() {
      for await (const stretch of stretchesOf(path, options)) yield* stretch;
    },
  };
}

/**
 * JSON would have {} for a promise, a Set or a Map.
 * @param {string} _key
 * @param {any} value
 */
function writable(_key, value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if (typeof value.then === "function") throw new TypeError("A value is a promise. Await each call, also tab.url().");
  return Symbol.iterator in value ? [...value] : value;
}

/** @param {unknown} value */
function textOf(value) {
  if (value instanceof Date) return value.toISOString();
  return typeof value === "object" && value !== null ? JSON.stringify(value, writable) : String(value ?? "");
}

/**
 * The host makes text of what a spreadsheet would run.
 * @param {any[]} list of objects, or of lists of cells
 * @param {string} delimiter
 */
function tableOf(list, delimiter) {
  const isObject = (/** @type {unknown} */ row) => typeof row === "object" && row !== null && !Array.isArray(row);
  if (list.some(isObject) && !list.every(isObject)) throw new TypeError("Rows are all objects, or all lists.");
  const columns = [...new Set(list.filter(isObject).flatMap((row) => Object.keys(row)))];
  const lines = columns.length > 0 ? [columns, ...list.map((row) => columns.map((name) => row[name]))] : list;
  /** @param {string} text */
  const quoted = (text) => (/[",;|\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return lines.map((cells) => `${[cells].flat().map(textOf).map(quoted).join(delimiter)}\n`).join("");
}

/**
 * @param {string} path
 * @param {unknown} content
 */
function contentOf(path, content) {
  if (typeof content === "string") return content;
  if (content === undefined || typeof (/** @type {any} */ (content)?.then) === "function")
    throw new TypeError("files.write takes text or rows. Await what gives them.");
  if (isJson(path)) return `${JSON.stringify(content, writable, 2)}\n`;
  if (!Array.isArray(content)) throw new TypeError("files.write takes text or a list of rows.");
  if (isJsonLines(path)) return content.map((row) => `${JSON.stringify(row, writable)}\n`).join("");
  if (!/\.(csv|tsv)$/i.test(path)) throw new TypeError("Rows need a name that ends in .csv, .tsv, .json or .jsonl.");
  return tableOf(content, /\.tsv$/i.test(path) ? "\t" : ",");
}

/**
 * Rows that are added to a table or a JSON list have it written anew, since they may bring new columns.
 * @param {string} path
 * @param {unknown[]} added
 */
async function withEarlierRows(path, added) {
  // Adding nothing makes the file if need be, and gives the one name that it has however the path was spelt.
  const own = `files/${await write(path, "", { append: true })}`;
  const text = await read(own);
  if (text.trim() === "") return added;
  if (isJson(path) && !text.trimStart().startsWith("["))
    throw new TypeError(`${path} is no list. Read it, add to it, and write it whole.`);
  const delimiter = /\.tsv$/i.test(path) ? "\t" : ",";
  if (!isJson(path) && /^[^,\t\n]*;[^,\t\n]*\n/.test(text))
    throw new TypeError(`${path} has semicolons between its cells. Add to it as text.`);
  const earlier = [];
  for await (const row of rows(own, { header: 1, delimiter })) earlier.push(row);
  return [...earlier, ...added];
}

/**
 * One after the other, since two at once would each drop the other's rows.
 * @param {string} path
 * @param {unknown[]} added
 */
async function addRows(path, added) {
  const earlier = lastRewrite;
  const { promise, resolve } = Promise.withResolvers();
  lastRewrite = promise;
  try {
    await earlier;
    return await write(path, await withEarlierRows(path, added));
  } finally {
    resolve(undefined);
  }
}

/**
 * Gives the file's name.
 * @param {string} path
 * @param {unknown} content
 * @param {{ append?: boolean }} [options]
 * @returns {Promise<string>}
 */
async function write(path, content, { append = false } = {}) {
  stringOf(path, "The path");
  if (append && Array.isArray(content) && !isJsonLines(path) && (isJson(path) || content[0]?.constructor === Object))
    return addRows(path, content);
  if (append && isJson(path) && typeof content !== "string") throw new TypeError("Only a list can be added to JSON.");
  const text = contentOf(path, content);
  const draft = ++lastDraft;
  for (let at = 0, end; ; at = end) {
    end = at + PIECE_LENGTH;
    if (/[\uD800-\uDBFF]/.test(text.charAt(end - 1))) end++;
    const isLast = end >= text.length;
    const name = await operate("files.write", { path, draft, text: text.slice(at, end), append, isLast });
    if (isLast) return name;
  }
}

export const files = { list: () => operate("files.list"), read, rows, write };

// The program's only way out: messages to the host, which checks every limit and does all the waiting.
// The host answers one message at a time, and only after it has been told that the program is idle.

/** @typedef {{ line: number, column: number }} Source */

// Taken before the program can replace them.
const { stringify, parse } = JSON;
const post = self.postMessage.bind(self);
const now = performance.now.bind(performance);
const defer = self.setTimeout.bind(self);
const idleChannel = new MessageChannel();
const askForIdle = idleChannel.port2.postMessage.bind(idleChannel.port2);

/** @type {Map<number, (message: any) => void>} */
const waiting = new Map();
let lastRequest = 0;
let programUrl = "";
/** @type {number | undefined} nothing while it is idle */
let wokenAt;
let answersTaken = 0;
/** @type {(() => void) | undefined} */
let ending;

export class BrowserError extends Error {
  /** @param {{ code: string, message: string }} fields */
  constructor(fields) {
    super(fields.message);
    Object.assign(this, { name: "BrowserError" }, fields);
  }
}

/** Mostly an answer wakes the program, but so does an import() when it fails. */
function noteAwake() {
  if (wokenAt !== undefined) return;
  wokenAt = now();
  askForIdle(null);
}

function reportIdle() {
  /** @type {any} */ (post)(["idle", `{"answersTaken":${answersTaken},"ms":${now() - Number(wokenAt)}}`]);
  wokenAt = undefined;
}

/**
 * @param {string} type
 * @param {unknown} [body]
 */
export function tell(type, body = null) {
  noteAwake();
  /** @type {any} */ (post)([type, stringify(body, (_, part) => (typeof part === "bigint" ? String(part) : part))]);
}

/**
 * The innermost place in the program on an error's stack. The program's text starts on the second line.
 * @param {unknown} stack
 * @returns {Source | null}
 */
export function sourceIn(stack) {
  const place = /^(\d+):(\d+)/.exec(String(stack).split(`${programUrl}:`)[1] ?? "");
  return place && { line: Number(place[1]) - 1, column: Number(place[2]) };
}

export const here = () => sourceIn(new Error().stack);

/**
 * Returns the request's id.
 * @param {string} type
 * @param {object} body
 * @param {(message: any) => void} onAnswer
 */
export function request(type, body, onAnswer) {
  const id = lastRequest + 1;
  tell(type, { id, ...body, source: here() });
  waiting.set(++lastRequest, onAnswer);
  return id;
}

/** @param {number} id */
export function withdraw(id) {
  if (waiting.delete(id)) tell("withdraw", { id });
}

/**
 * Has the host do one operation.
 * @param {string} name
 * @param {object} [fields]
 * @returns {Promise<any>}
 */
export function operate(name, fields = {}) {
  return new Promise((resolve, reject) => {
    request("operation", { name, fields }, ({ value, error }) =>
      error ? reject(new BrowserError(error)) : resolve(value),
    );
  });
}

/** @param {() => void} report called in place of the next report of idleness, when nothing can run any more */
export function endWith(report) {
  noteAwake();
  ending ??= report;
}

/** @param {string} url of the program */
export function connect(url) {
  programUrl = url;
  // A task runs only once the promises have stopped resolving one another. The browser tells of uncaught errors in a
  // task of its own, which the ending lets go first.
  idleChannel.port1.onmessage = () => (ending ? defer(ending) : reportIdle());
  self.onmessage = ({ data }) => {
    noteAwake();
    answersTaken++;
    const message = parse(data);
    const onAnswer = waiting.get(message.id);
    waiting.delete(message.id);
    onAnswer?.(message);
  };
  tell("started");
}

// The names that a program starts with.
import { stringOf, timed } from "./arguments.js";
import { files } from "./files.js";
import { BrowserError, endWith, here, operate, request, sourceIn, tell, withdraw } from "./host.js";
import { isExhaustion } from "./lockdown.js";
import { session, tabWithId } from "./tab.js";

/**
 * Takes a tab, an entry of a list of tabs, or an id.
 * @param {any} tab
 */
const idOf = (tab) => tab?.id ?? tab?.tab?.id ?? tab;

/** @param {number} id */
const makeCurrent = (id) => tabWithId((session.currentTab = id));

const browser = {
  documentation: () => operate("browser.documentation"),
  backends: () => operate("browser.backends"),
  /**
   * @param {string} url
   * @param {{ reuseTab?: boolean } & import("./arguments.js").Timed} [options]
   */
  async open(url, options = {}) {
    const fields = { url: stringOf(url, "The URL"), reuseTab: options.reuseTab, ...timed(options) };
    return makeCurrent(await operate("browser.open", fields));
  },
  tabs: {
    list: () => operate("browser.tabs.list"),
    get: async (/** @type {unknown} */ id) => tabWithId(await operate("browser.tabs.get", { tab: Number(idOf(id)) })),
    new: async () => tabWithId(await operate("browser.tabs.new")),
    finalize: (/** @type {{ keep?: any[] }} */ { keep = [] } = {}) =>
      operate("browser.tabs.finalize", { keep: keep.map((tab) => ({ tab: Number(idOf(tab)), status: tab?.status })) }),
  },
  user: {
    openTabs: () => operate("browser.user.openTabs"),
    claimTab: async (/** @type {unknown} */ tab) =>
      makeCurrent(await operate("browser.user.claimTab", { id: String(idOf(tab)) })),
  },
};

/** @param {unknown} value */
function printed(value) {
  if (typeof value !== "object" || value instanceof Error || value instanceof RegExp) return String(value);
  try {
    return JSON.stringify(value instanceof Map || value instanceof Set ? [...value] : value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/** @param {string} prefix */
const logger =
  (prefix) =>
  (/** @type {unknown[]} */ ...values) =>
    tell("log", { text: prefix + values.map(printed).join(" "), source: here() });

/** @type {Map<unknown, unknown>} What was thrown where nothing awaits it, as in a callback of forEach, by its promise. */
const uncaught = new Map();
self.addEventListener("unhandledrejection", ({ promise, reason }) => uncaught.set(promise, reason));
self.addEventListener("rejectionhandled", ({ promise }) => uncaught.delete(promise));

/** @param {any} error */
const failureOf = (error) => ({
  message: printed(error),
  source: sourceIn(error?.stack),
  operationIndex: error instanceof BrowserError ? /** @type {any} */ (error).operationIndex : undefined,
});

/**
 * Ends the program with what it threw.
 * @param {unknown} error
 */
export function fail(error) {
  const failure = failureOf(error);
  if (isExhaustion(error)) return tell("exhausted", failure);
  endWith(() => tell("failure", failure));
}

/** @param {unknown} value */
export function succeed(value) {
  endWith(() => {
    if (uncaught.size > 0) return tell("failure", failureOf(uncaught.values().next().value));
    try {
      tell("result", { value });
    } catch (error) {
      tell("failure", { message: `The result is no JSON value. ${printed(error)}` });
    }
  });
}

/**
 * @param {(...parameters: unknown[]) => unknown} callback
 * @param {unknown} [ms]
 * @param {unknown[]} parameters
 */
function startTimer(callback, ms, ...parameters) {
  return request("timer", { ms: Math.min(Number(ms) || 0, Number.MAX_SAFE_INTEGER) }, () => {
    (async () => callback(...parameters))().catch(fail);
  });
}

export function defineGlobals() {
  const plain = logger("");
  Object.assign(globalThis, {
    args: session.args,
    browser,
    files,
    BrowserError,
    console: {
      ...Object.fromEntries(["log", "info", "debug", "dir", "table", "trace"].map((name) => [name, plain])),
      warn: logger("warning: "),
      error: logger("error: "),
    },
    checkpoint: (/** @type {string} */ name, /** @type {unknown} */ value) =>
      tell("checkpoint", { name: stringOf(name, "A checkpoint's name"), value, source: here() }),
    text: (/** @type {unknown} */ value) => tell("text", { text: printed(value), source: here() }),
    image(/** @type {any} */ handle) {
      if (typeof handle?.imageId !== "number") throw new TypeError("image takes what `await tab.screenshot()` gave.");
      tell("image", { imageId: handle.imageId, source: here() });
    },
    sleep: (/** @type {number} */ ms) => new Promise((resolve) => startTimer(() => resolve(undefined), ms)),
    setTimeout: startTimer,
    clearTimeout: withdraw,
    exit() {
      tell("exit");
      throw new Error("The program has ended.");
    },
  });
  Object.defineProperty(globalThis, "tab", {
    get: () => tabWithId(session.currentTab),
    set(tab) {
      makeCurrent(Number(idOf(tab)));
    },
  });
  // Playwright's name for it, which a program may also take for a number of its own.
  Object.defineProperty(globalThis, "page", {
    configurable: true,
    get: () => tabWithId(session.currentTab),
    set(value) {
      Object.defineProperty(globalThis, "page", { value, writable: true });
    },
  });
}

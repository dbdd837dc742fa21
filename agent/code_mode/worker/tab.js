// A tab, as a program sees it.
import { stringOf, timed, urlTest } from "./arguments.js";
import { operate } from "./host.js";
import { clickFields, Scope } from "./locator.js";

/** @typedef {import("./arguments.js").Timed} Timed */
/** @typedef {import("./locator.js").ClickOptions} Clicking */
/** @typedef {Parameters<typeof urlTest>[0]} UrlPattern */
/** @typedef {{ x: number, y: number }} Place */
/** @typedef {(name: string, fields?: object, options?: Timed) => Promise<any>} Operate */

/** @type {Map<number, Tab>} */
const tabsById = new Map();
/** What the global `tab` stands for. */
export const session = { currentTab: 0, allowsEvaluate: false, args: [] };

/** @param {number} id */
export function tabWithId(id) {
  if (!tabsById.has(id)) tabsById.set(id, new Tab(id));
  return /** @type {Tab} */ (tabsById.get(id));
}

/**
 * Takes 12, "12", "[12]" and {ref: 12}.
 * @param {any} ref
 */
const indexOf = (ref) => ref?.ref ?? ref;

/** @param {Operate} inTab */
const pointInput = (inTab) => ({
  click: (/** @type {Place & Clicking & { keys?: string[] }} */ { x, y, keys, ...how }) =>
    inTab("cua.click", { x, y, ...clickFields({ modifiers: keys, ...how }) }),
  move: (/** @type {Place} */ { x, y }) => inTab("cua.move", { x, y }),
  drag: (/** @type {{ path: Place[], keys?: string[] }} */ { path, keys }) =>
    inTab("cua.drag", { path, modifiers: keys }),
  scroll: (/** @type {Place & { scrollX?: number, scrollY?: number }} */ { x, y, scrollX, scrollY }) =>
    inTab("cua.scroll", { x, y, scrollX, scrollY }),
  keypress: (/** @type {{ keys: string[] | string }} */ { keys }) =>
    inTab("cua.keypress", { keys: [keys].flat().join("+") }),
  type: (/** @type {any} */ given) => inTab("cua.type", { text: stringOf(given?.text ?? given, "text") }),
});

/** @type {Record<string, (event: any, inTab: Operate) => unknown>} What waitForEvent gives for each event. */
const EVENT_OBJECTS = {
  popup: (event) => tabWithId(event.tab),
  download: (event) => ({
    suggestedFilename: () => event.name,
    path: () => event.path,
    toJSON: () => ({ suggestedFilename: event.name, path: event.path }),
  }),
  filechooser: (event, inTab) => ({
    isMultiple: () => event.isMultiple,
    setFiles: (/** @type {string | string[]} */ paths) =>
      inTab("fileChooser.setFiles", { index: event.index, paths: [paths].flat() }),
  }),
};

class Tab extends Scope {
  /** @type {Operate} */
  #operate;

  /** @param {number} id */
  constructor(id) {
    super(id, []);
    this.id = id;
    this.#operate = (name, fields, options) => operate(name, { ...fields, ...timed(options), tab: id });
    this.cua = pointInput(this.#operate);
    if (session.allowsEvaluate) this.evaluate = this.#evaluate;
  }

  toJSON() {
    return { id: this.id };
  }
  url() {
    return this.#operate("tab.url");
  }
  title() {
    return this.#operate("tab.title");
  }
  goto(/** @type {string} */ url, /** @type {Timed} */ options = {}) {
    const go = (/** @type {string} */ whole) => this.#operate("tab.goto", { url: whole }, options);
    // As a link's href gives it.
    const isRelative = /^(\/|\?|#|\.\.?\/)/.test(stringOf(url, "The URL"));
    return isRelative ? this.url().then((here) => go(URL.parse(url, here)?.href ?? url)) : go(url);
  }
  reload(/** @type {Timed} */ options = {}) {
    return this.#operate("tab.reload", {}, options);
  }
  goBack(/** @type {Timed} */ options = {}) {
    return this.#operate("tab.goBack", {}, options);
  }
  goForward(/** @type {Timed} */ options = {}) {
    return this.#operate("tab.goForward", {}, options);
  }
  async close() {
    const current = await this.#operate("tab.close");
    if (session.currentTab === this.id) session.currentTab = current;
  }

  /**
   * Each move of the tab is fetched and tested here, where a RegExp or a function can run.
   * @param {string} name
   * @param {(url: string) => boolean} isWanted
   * @param {Timed} options
   * @param {{ url: string }} [since] a place that does not count
   */
  async #arriveAt(name, isWanted, options, since) {
    const start = Date.now();
    let place = since;
    do place = await this.#operate(name, { since: place, spentMs: Date.now() - start }, options);
    while (!isWanted(/** @type {{ url: string }} */ (place).url));
  }
  waitForURL(/** @type {UrlPattern} */ url, /** @type {Timed} */ options = {}) {
    return this.#arriveAt("tab.waitForURL", urlTest(url), options);
  }
  /**
   * @param {() => unknown} action
   * @param {Timed & { url?: UrlPattern }} [options]
   */
  async expectNavigation(action, options = {}) {
    if (typeof action !== "function") throw new TypeError("expectNavigation takes the function that navigates.");
    const isWanted = options.url === undefined ? () => true : urlTest(options.url);
    const since = await this.#operate("tab.expectNavigation", {}, options);
    const result = await action();
    await this.#arriveAt("tab.expectNavigation", isWanted, options, since);
    return result;
  }
  waitForLoadState(/** @type {any} */ state = "load", /** @type {Timed} */ options = {}) {
    const given = typeof state === "string" ? { ...options, state } : state;
    return this.#operate("tab.waitForLoadState", { state: given.state }, given);
  }
  waitForTimeout(/** @type {number} */ ms) {
    return this.#operate("tab.waitForTimeout", { ms });
  }
  async waitForEvent(/** @type {string} */ event, /** @type {Timed} */ options = {}) {
    const happened = await this.#operate("tab.waitForEvent", { event }, options);
    return EVENT_OBJECTS[event](happened, this.#operate);
  }

  snapshot() {
    return this.#operate("tab.snapshot");
  }
  screenshot(/** @type {{ fullPage?: boolean, clip?: object }} */ { fullPage, clip } = {}) {
    return this.#operate("tab.screenshot", { fullPage, clip });
  }
  viewportSize() {
    return this.#operate("tab.viewportSize");
  }
  setViewportSize(/** @type {{ width: number, height: number }} */ { width, height }) {
    return this.#operate("tab.setViewportSize", { width, height });
  }
  async getJsDialog() {
    const dialog = await this.#operate("tab.getJsDialog");
    return (
      dialog && {
        ...dialog,
        accept: (/** @type {string | undefined} */ text) => this.#operate("dialog.accept", { text }),
        dismiss: () => this.#operate("dialog.dismiss"),
      }
    );
  }

  click(/** @type {unknown} */ ref, /** @type {Clicking} */ options = {}) {
    return this.#operate("tab.click", { index: indexOf(ref), ...clickFields(options) });
  }
  hover(/** @type {unknown} */ ref) {
    return this.#operate("tab.hover", { index: indexOf(ref) });
  }
  type(/** @type {string} */ text, /** @type {{ ref?: unknown }} */ { ref } = {}) {
    return this.#operate("tab.type", { index: ref, text: stringOf(text, "The text") });
  }
  fill(/** @type {string} */ text, /** @type {{ ref?: unknown }} */ { ref } = {}) {
    return this.#operate("tab.fill", { index: ref, text: stringOf(text, "The text") });
  }
  keyboard(/** @type {any} */ given) {
    if (given?.text !== undefined) return this.type(given.text);
    return this.#operate("tab.keyboard", { keys: stringOf(given?.key ?? given, "The key") });
  }

  markDeliverable() {
    return this.#operate("tab.markDeliverable");
  }
  markHandoff() {
    return this.#operate("tab.markHandoff");
  }

  /**
   * @param {string | Function} code
   * @param {unknown} [argument]
   */
  async #evaluate(code, argument) {
    const source = JSON.stringify(typeof code === "function" ? `(${code})` : stringOf(code, "The code"));
    // The value is boxed, as the action gives "1" for both a number and a string.
    const boxed = `Promise.resolve((0, eval)(${source}))
      .then((value) => (typeof value === "function" ? value(${JSON.stringify(argument) ?? ""}) : value))
      .then((value) => ({ value }))`;
    return (await this.#operate("tab.evaluate", { code: boxed })).value;
  }
}

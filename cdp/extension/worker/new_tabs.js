// Decides whose each new tab is, and makes good a first load that the rules have blocked.

import { ignore, pause } from "./timing.js";

// The browser names a tab's opener at once after reporting the tab, if it has one.
const openerTime = 100;
// For the first load to show or fail. Some never do, such as that of a tab which is only written into.
const firstLoadTime = 500;
const watchingTime = 30_000;

/** A tab from its creation until its first load has got through. */
export class NewTab {
  createdAt = Date.now();
  hasOpener = false;
  /** @type {PromiseWithResolvers<void>} */
  firstLoad = Promise.withResolvers();
  #loadBeganAt = 0;
  #admittedAt = Infinity;
  #wasBlocked = false;
  #reload = ignore;
  #rules;

  /**
   * @param {number} id
   * @param {import("./rules.js").Rules} rules
   */
  constructor(id, rules) {
    this.id = id;
    this.#rules = rules;
  }

  /**
   * Lifts the rules from it.
   * @param {() => void} reload Repeats a blocked load, which keeps its method, body, referrer and opener.
   */
  async admit(reload) {
    await this.#rules.admit(this.id);
    this.#admittedAt = Date.now();
    this.#reload = reload;
    if (this.#wasBlocked) reload();
  }

  /** @param {number} time */
  noteLoadStart(time) {
    this.#loadBeganAt = time;
  }

  /** @param {string} [error] */
  noteLoadEnd(error) {
    this.firstLoad.resolve();
    const mayBeOurs = this.#loadBeganAt <= this.#admittedAt && this.#rules.mayHaveBlockedSince(this.createdAt);
    this.#wasBlocked = error === "net::ERR_BLOCKED_BY_CLIENT" && mayBeOurs;
    if (this.#wasBlocked) this.#reload();
  }
}

/** @typedef {(tab: NewTab, openerId: number) => Promise<void>} Adopter */

export class NewTabs {
  /** @type {Map<number, NewTab>} */
  #watched = new Map();
  /** @type {Map<number, Adopter>} For tabs that are on their way to an agent, and may open further ones. */
  #promised = new Map();
  #rules;
  #adopterFor;

  /**
   * @param {import("./rules.js").Rules} rules
   * @param {(openerId: number) => Adopter | undefined} adopterFor Nothing for a tab of the person's.
   */
  constructor(rules, adopterFor) {
    this.#rules = rules;
    this.#adopterFor = adopterFor;
  }

  /** @param {number} tabId */
  async noteCreated(tabId) {
    const tab = this.#watch(tabId);
    await pause(openerTime);
    // An answer comes after the events that were already on their way, however busy the browser is.
    await chrome.tabs.get(tabId).catch(ignore);
    if (!tab.hasOpener) await this.#leaveToPerson(tab);
  }

  /** @param {{tabId: number, sourceTabId: number}} opening */
  async noteOpener({ tabId, sourceTabId }) {
    const tab = this.#watch(tabId);
    tab.hasOpener = true;
    const adopt = this.#adopterFor(sourceTabId) ?? this.#promised.get(sourceTabId);
    if (!adopt) return this.#leaveToPerson(tab);
    this.#promised.set(tabId, adopt);
    await Promise.race([tab.firstLoad.promise, pause(firstLoadTime)]);
    await adopt(tab, sourceTabId).finally(() => this.#promised.delete(tabId));
  }

  /** @param {{tabId: number, frameId: number}} load */
  tabOf({ tabId, frameId }) {
    return frameId === 0 ? this.#watched.get(tabId) : undefined;
  }

  /** @param {NewTab} tab */
  #leaveToPerson(tab) {
    return tab.admit(() => chrome.tabs.reload(tab.id).catch(ignore));
  }

  /** @param {number} tabId */
  #watch(tabId) {
    const tab = this.#watched.get(tabId) ?? new NewTab(tabId, this.#rules);
    this.#watched.set(tabId, tab);
    setTimeout(() => this.#watched.delete(tabId), watchingTime);
    return tab;
  }
}

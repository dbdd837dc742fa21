// What the person has said that outlasts one program: their standing answers, and the tabs that they share.

import { webOrigin } from "../overview.js";

export class Answers {
  /** @type {Map<string, "always" | "never">} By origin. */
  standing = new Map();
  /** @type {Map<number, {origin: string, targetId: string}>} By tab. A tab is shared for one origin, and taken once. */
  shared = new Map();

  async load() {
    const { standing = {} } = await chrome.storage.local.get("standing");
    this.standing = new Map(Object.entries(standing));
  }

  /** @param {string} origin */
  isBlocked(origin) {
    return this.standing.get(origin) === "never";
  }

  /** @param {"always" | "never"} answer */
  originsWith(answer) {
    return [...this.standing.keys()].filter((origin) => this.standing.get(origin) === answer);
  }

  /**
   * @param {string} origin
   * @param {"always" | "never"} [answer] Nothing revokes the one that there is.
   */
  set(origin, answer) {
    if (answer) this.standing.set(origin, answer);
    else this.standing.delete(origin);
    void chrome.storage.local.set({ standing: Object.fromEntries(this.standing) });
  }

  /** @param {number} tabId */
  async share(tabId) {
    const target = (await chrome.debugger.getTargets()).find((/** @type {any} */ each) => each.tabId === tabId);
    const origin = webOrigin(target?.url);
    if (origin) this.shared.set(tabId, { origin, targetId: target.id });
  }

  /**
   * @param {number} tabId
   * @param {string} origin
   */
  takeShared(tabId, origin) {
    return this.shared.get(tabId)?.origin === origin && this.shared.delete(tabId);
  }

  /**
   * Returns whether that has ended its sharing.
   * @param {number} tabId
   * @param {string} url
   */
  noteAddress(tabId, url) {
    return this.shared.get(tabId)?.origin !== webOrigin(url) && this.shared.delete(tabId);
  }
}

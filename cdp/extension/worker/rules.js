// The network rules that hold where no debugger does.
//
// The browser lets a new tab load before an extension can attach to it. So a tab that is not known yet gets no request
// out if an agent's page could have opened it.
//
// The program judges documents. Any other request of an agent's tab for a site that the person has blocked ends here.
// So does one of a shared worker or service worker, which has no tab, if an agent's tab has loaded that worker's host.

import { webOrigin } from "../overview.js";

// A page may open tabs for five seconds after input.
const activationTime = 6000;
// That of the requests of service workers and of the browser itself.
const noTab = -1;
// A rule that names no types would spare main frames.
const everyType = { excludedResourceTypes: ["webbundle"] };
const butDocuments = { excludedResourceTypes: ["main_frame", "sub_frame"] };

export class Rules {
  /** @type {Set<number>} The tabs that are the person's, or guarded by a debugger. */
  #known = new Set();
  /** @type {Set<number>} */
  #sealed = new Set();
  /** @type {Set<string>} The hosts that agents' tabs have loaded. */
  #hosts = new Set();
  /** @type {{origins: string[], tabIds: number[]}} The sites that the person has blocked, and the agents' tabs. */
  #ban = { origins: [], tabIds: [] };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #activation;
  #count = 0;
  /** Rules have the ids from 1 up. The browser may have more than `#count`, if it has refused an update. */
  #highestId = 0;
  #blockedUntil = 0;
  /** @type {Promise<void>} Rejects if the browser has refused the rules. */
  inForce = Promise.resolve();

  /** Takes over from a worker that was ended, whose rules have outlived it. */
  async start() {
    const [tabs, rules] = await Promise.all([chrome.tabs.query({}), chrome.declarativeNetRequest.getSessionRules()]);
    for (const tab of tabs) this.#known.add(tab.id);
    this.#count = this.#highestId = rules.length;
  }

  /** @param {number} time */
  mayHaveBlockedSince(time) {
    return this.#count > 0 || this.#blockedUntil >= time;
  }

  /** @param {number} tabId */
  admit(tabId) {
    this.#known.add(tabId);
    return this.#apply();
  }

  /** @param {number} tabId */
  forget(tabId) {
    this.#known.delete(tabId);
    this.unseal(tabId);
  }

  /**
   * Stops all requests of a tab that is losing its guard.
   * @param {number} tabId
   */
  seal(tabId) {
    this.#sealed.add(tabId);
    return this.#apply();
  }

  /** @param {number} tabId */
  unseal(tabId) {
    if (this.#sealed.delete(tabId)) this.#apply();
  }

  /** @param {string} url Of a document in an agent's tab. */
  noteDocument(url) {
    const origin = webOrigin(url.replace(/^blob:/, ""));
    const host = origin && new URL(origin).hostname;
    if (!host || this.#hosts.has(host)) return;
    this.#hosts.add(host);
    this.#apply();
  }

  /**
   * @param {string[]} origins Those that the person has blocked.
   * @param {number[]} tabIds Of all agents.
   */
  ban(origins, tabIds) {
    const ban = origins.length > 0 && tabIds.length > 0 ? { origins, tabIds } : { origins: [], tabIds: [] };
    if (JSON.stringify(ban) === JSON.stringify(this.#ban)) return;
    this.#ban = ban;
    this.#apply();
  }

  /** Whether a page may still open a tab because of an agent's input. */
  get followsInput() {
    return this.#activation !== undefined;
  }

  /** A sandboxed frame has no host to go by, so after input the rule covers new tabs from anywhere. */
  noteInput() {
    const wasActive = this.#activation !== undefined;
    clearTimeout(this.#activation);
    this.#activation = setTimeout(() => {
      this.#activation = undefined;
      this.#apply();
    }, activationTime);
    if (!wasActive) this.#apply();
  }

  /** For when no agent has a tab. */
  standDown() {
    this.#hosts.clear();
    clearTimeout(this.#activation);
    this.#activation = undefined;
    return this.#apply();
  }

  /** @param {string} origin */
  #bansFor(origin) {
    // The blocked site's own workers go on serving the person.
    const excludedInitiatorDomains = [new URL(origin).hostname];
    const workers = { tabIds: [noTab], initiatorDomains: [...this.#hosts], excludedInitiatorDomains };
    const senders = [{ tabIds: this.#ban.tabIds }, ...(this.#hosts.size > 0 ? [workers] : [])];
    return filtersFor(origin).flatMap((urlFilter) => senders.map((each) => ({ urlFilter, ...each, ...butDocuments })));
  }

  #apply() {
    const unknownTabs = { excludedTabIds: [noTab, ...this.#known] };
    const conditions = [];
    if (this.#activation !== undefined) conditions.push(unknownTabs);
    else if (this.#hosts.size > 0) conditions.push({ ...unknownTabs, initiatorDomains: [...this.#hosts] });
    if (this.#sealed.size > 0) conditions.push({ tabIds: [...this.#sealed] });
    conditions.push(...this.#ban.origins.flatMap((origin) => this.#bansFor(origin)));
    const addRules = conditions.map((condition, index) => ({
      id: index + 1,
      action: { type: "block" },
      condition: { ...everyType, ...condition },
    }));
    if (addRules.length === 0 && this.#count === 0) return this.inForce;

    this.#count = addRules.length;
    this.#highestId = Math.max(this.#highestId, this.#count);
    this.#blockedUntil = Date.now();
    const removeRuleIds = Array.from({ length: this.#highestId }, (_, index) => index + 1);
    this.inForce = chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds, addRules });
    return this.inForce;
  }
}

/**
 * Its addresses and those of its WebSockets, with or without a user's name.
 * @param {string} origin
 */
function filtersFor(origin) {
  const starts = [`|${origin}/`, `|${origin.replace("http", "ws")}/`];
  return starts.flatMap((start) => [start, start.replace("//", "//*@")]);
}

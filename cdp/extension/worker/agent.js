// One connected program. To it the extension is a browser that has only the tabs which it opened or was given.

import { webOrigin } from "../overview.js";
import { browserCommands } from "./browser_commands.js";
import { makeRoom, Placement } from "./placement.js";
import { Tab, unsupported } from "./tab.js";
import { ignore } from "./timing.js";

const foreignFrame = "the page has a frame of another extension, and the browser lets no extension work in such a page";
const inputMethods = /^(Input\.(dispatch|insert)|Page\.handleJavaScriptDialog)/;

export class Agent {
  who = "browser-agent";
  purpose = "";
  /** @type {Set<string>} The origins that the person has allowed for as long as it is connected. */
  origins = new Set();
  /** @type {Set<number>} The person's tabs that it may take. */
  grantedTabs = new Set();
  /** @type {Map<number, Tab>} */
  tabs = new Map();
  placement = new Placement();
  hasEnded = false;
  /** @type {Promise<unknown> | undefined} Resolves once it has ended and has no tab left. */
  leaving;
  /** @type {Promise<unknown>} Keeps its commands in order while one waits for the rules. */
  #turn = Promise.resolve();

  /**
   * @param {number} id
   * @param {import("./hub.js").Hub} hub
   */
  constructor(id, hub) {
    this.id = id;
    this.hub = hub;
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {string} [sessionId]
   */
  emit(method, params, sessionId) {
    if (!this.hasEnded) this.hub.host.send(this.id, { method, params, sessionId });
  }

  /** @param {{id: number, method: string, params: any, sessionId?: string}} command */
  take({ id, method, params, sessionId }) {
    const reply = (/** @type {object} */ outcome) => this.hasEnded || this.hub.host.send(this.id, { id, ...outcome });
    const perform = async () => (sessionId ? this.#inTab(method, params, sessionId) : this.#inBrowser(method, params));
    this.#turn = this.#turn
      .then(() => this.#prepare(method, params, sessionId))
      .then(() => {
        if (this.hasEnded) return;
        perform().then(
          (result) => reply({ result: result ?? {} }),
          (error) => reply({ error: protocolError(error) }),
        );
      })
      .catch((error) => this.hub.end(this, `The extension could not guard new tabs: ${error.message}`));
  }

  /**
   * @param {Tab} tab
   * @param {string} method
   * @param {any} params
   * @param {string} session
   */
  noteEvent(tab, method, params, session = tab.session) {
    if (method === "Target.attachedToTarget") tab.childSessions.add(params.sessionId);
    if (method === "Target.detachedFromTarget") tab.childSessions.delete(params.sessionId);
    if (method === "Page.downloadWillBegin") void this.hub.downloads.follow(params, this.emit.bind(this));
    if (method === "Page.frameNavigated") {
      // The history of a tab that was the person's can lead there.
      if (params.frame.url.startsWith(chrome.runtime.getURL(""))) return void this.lose(tab, "it left the web");
      this.hub.rules.noteDocument(params.frame.url);
    }
    if (method === "Fetch.requestPaused") {
      if (params.resourceType === "Document") this.hub.rules.noteDocument(params.request.url);
      if (!tab.heldLoads.notePause(params, (name, values) => tab.send(name, values, session).catch(ignore))) return;
    }
    this.emit(method, params, session);
  }

  /**
   * @param {number} tabId
   * @param {{isPersons?: boolean, waiting?: import("./new_tabs.js").NewTab, openerId?: string}} kind
   */
  async attach(tabId, { isPersons = false, waiting, openerId }) {
    const tab = await Tab.attach(tabId, isPersons);
    tab.waiting = waiting;
    this.tabs.set(tabId, tab);
    this.hub.noteTabsChanged();
    if (this.hasEnded) await this.dismiss(tab);
    const targetInfo = { targetId: tab.targetId, type: "page", url: "", openerId };
    this.emit("Target.attachedToTarget", { sessionId: tab.session, targetInfo, waitingForDebugger: !isPersons });
    return tab;
  }

  /** @type {import("./new_tabs.js").Adopter} */
  async adopt(opened, openerId) {
    try {
      const opener = this.tabs.get(openerId) ?? [...this.tabs.values()][0];
      await this.attach(opened.id, { waiting: opened, openerId: opener.targetId });
    } catch {
      return chrome.tabs.remove(opened.id).catch(ignore); // It cannot be guarded.
    }
    await this.placement.gather(opened.id);
    const placed = await chrome.tabs.get(opened.id).catch(ignore);
    if (placed) await this.hub.focus.giveBack(placed.windowId, opened.createdAt).catch(ignore);
  }

  /**
   * @param {Tab} tab
   * @param {string} [reason] For a tab that is still there.
   */
  forget(tab, reason) {
    if (!this.tabs.delete(tab.id)) return;
    this.emit("Target.detachedFromTarget", { sessionId: tab.session, targetId: tab.targetId, reason });
    this.hub.noteTabsChanged();
  }

  /**
   * Closes the tab, unless it is the person's or is marked for them.
   * @param {Tab} tab
   */
  async dismiss(tab) {
    await (tab.staysOpen ? tab.handOver(this.hub.rules) : tab.close(this.hub.rules));
    this.forget(tab);
  }

  /**
   * @param {Tab} tab
   * @param {string} reason
   */
  lose(tab, reason) {
    const dismissal = this.dismiss(tab);
    this.forget(tab, reason);
    return dismissal;
  }

  /**
   * Nothing reaches a page before the rules cover the tabs that it could open.
   * @param {string} method
   * @param {any} params
   * @param {string} [session]
   */
  async #prepare(method, params, session) {
    if (inputMethods.test(method) || params.userGesture) this.hub.rules.noteInput();
    await this.hub.rules.inForce;
    if (method !== "Runtime.runIfWaitingForDebugger") return;
    const tab = [...this.tabs.values()].find((each) => each.session === session);
    if (tab?.waiting) await this.#release(tab, tab.waiting);
  }

  /**
   * @param {Tab} tab
   * @param {import("./new_tabs.js").NewTab} waiting
   */
  async #release(tab, waiting) {
    tab.waiting = undefined;
    // A page can be there without a request: from a blob, or from a service worker.
    const frames = (await chrome.webNavigation.getAllFrames({ tabId: tab.id }).catch(ignore)) ?? [];
    const shown = frames.find((/** @type {any} */ frame) => frame.frameId === 0 && !frame.errorOccurred);
    if (shown) this.emit("Page.navigatedWithinDocument", { frameId: tab.targetId, url: shown.url }, tab.session);
    const reload = () => void tab.send("Page.reload").catch(ignore);
    await waiting.admit(reload);
    if (webOrigin(shown?.url)) reload();
  }

  /**
   * @param {string} method
   * @param {any} params
   * @param {string} session
   */
  #inTab(method, params, session) {
    const tab = [...this.tabs.values()].find((each) => each.session === session || each.childSessions.has(session));
    if (!tab) throw new Error("Session with given id not found");
    if (method === "Page.bringToFront") return tab.isPersons ? {} : this.placement.show(tab.id);
    if (method === "Emulation.setDeviceMetricsOverride")
      makeRoom(tab.id, params, ({ id }) => this.tabs.get(id)?.isPersons === false).catch(ignore);
    return tab.command(method, params, session);
  }

  /**
   * @param {string} method
   * @param {any} params
   */
  #inBrowser(method, params) {
    if (!Object.hasOwn(browserCommands, method)) throw unsupported(method);
    return browserCommands[method](this, params);
  }
}

/**
 * The debugger gives the protocol's own errors as JSON in the message.
 * @param {Error} error
 */
function protocolError({ message }) {
  if (message.startsWith("{")) return JSON.parse(message);
  return { message: message.includes("URL of different extension") ? foreignFrame : message };
}

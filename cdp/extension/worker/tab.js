// A tab under the debugger: its commands and events, and the ways of letting go of it.

import { webOrigin } from "../overview.js";
import { HeldLoads } from "./held_loads.js";
import { ignore, pause } from "./timing.js";

// Longer than an error page waits before it loads itself again.
const sealingTime = 2500;
// For a page that is frozen, or shows a dialog.
const farewellTime = 500;
// While an action lasts, cdp/page/quiet.js takes all input for the program's, and keeps it from the clipboard.
const endOfAction = {
  source: "globalThis[Symbol.for('quiet')]?.end()",
  worldName: "browser-agent",
  runImmediately: true,
};
const pauseEnders = /^(Fetch\.(continueRequest|failRequest|fulfillRequest)|Extension\.holdRequest)$/;

export class Tab {
  /** @type {Set<string>} Of its frames and workers. */
  childSessions = new Set();
  heldLoads = new HeldLoads();
  /** @type {import("./new_tabs.js").NewTab | undefined} Until the program has set up a tab that a page opened. */
  waiting;
  /** The origin that the person allowed by sharing it. */
  grantedOrigin = "";

  /**
   * @param {number} id
   * @param {string} targetId
   * @param {boolean} isPersons
   */
  constructor(id, targetId, isPersons) {
    this.id = id;
    this.targetId = targetId;
    this.isPersons = isPersons;
    // So does one that the agent has marked for the person, however the agent ends.
    this.staysOpen = isPersons;
    // The browser gives no name to the session of the tab itself.
    this.session = crypto.randomUUID();
  }

  /**
   * @param {number} id
   * @param {boolean} isPersons
   */
  static async attach(id, isPersons) {
    await chrome.debugger.attach({ tabId: id }, "1.3");
    const { targetInfo } = await chrome.debugger.sendCommand({ tabId: id }, "Target.getTargetInfo");
    return new Tab(id, targetInfo.targetId, isPersons);
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {string} session
   * @returns {Promise<any>}
   */
  send(method, params = {}, session = this.session) {
    const target = session === this.session ? { tabId: this.id } : { tabId: this.id, sessionId: session };
    return chrome.debugger.sendCommand(target, method, params);
  }

  /**
   * A program's command. The debugger of an extension may open that extension's pages, and so could answer its
   * questions. It is kept to the web.
   * @param {string} method
   * @param {any} params
   * @param {string} session
   */
  command(method, params, session) {
    const send = (/** @type {string} */ name, /** @type {object} */ values) => this.send(name, values, session);
    if (pauseEnders.test(method)) return this.heldLoads.decide(method, params, send);
    if (method === "Page.navigate" && params.url === "about:blank")
      return goBlank(params.frameId ?? this.targetId, send);
    if (method === "Page.navigate" && !webOrigin(params.url)) throw new Error("the extension opens only web pages");
    if (method.startsWith("Target.") && method !== "Target.setAutoAttach") throw unsupported(method);
    return send(method, params);
  }

  /** @param {import("./rules.js").Rules} rules */
  async handOver(rules) {
    if (!this.heldLoads.isEmpty) {
      await rules.seal(this.id).catch(ignore);
      setTimeout(() => rules.unseal(this.id), sealingTime);
      this.send("Page.stopLoading").catch(ignore);
    }
    const farewells = [this.session, ...this.childSessions].map((session) =>
      this.send("Page.addScriptToEvaluateOnNewDocument", endOfAction, session),
    );
    await Promise.race([Promise.allSettled(farewells), pause(farewellTime)]);
    await chrome.debugger.detach({ tabId: this.id }).catch(ignore);
    if (!this.isPersons) await chrome.tabs.ungroup(this.id).catch(ignore);
  }

  /** @param {import("./rules.js").Rules} rules */
  async close(rules) {
    await rules.seal(this.id).catch(ignore);
    // Only the debugger closes a tab without letting its page ask whether to leave.
    await this.send("Target.closeTarget", { targetId: this.targetId }).catch(() => {
      chrome.tabs.remove(this.id).catch(ignore);
    });
    // The person may choose to stay.
    setTimeout(() => rules.unseal(this.id), 4 * sealingTime);
  }
}

/** @param {string} method */
export function unsupported(method) {
  return new Error(`${method} is not available through the extension`);
}

/**
 * A blank page has the origin of whoever opened it, so the page must go there by itself.
 * @param {string} frameId
 * @param {import("./held_loads.js").Send} send
 */
async function goBlank(frameId, send) {
  const { executionContextId } = await send("Page.createIsolatedWorld", { frameId });
  await send("Runtime.evaluate", { expression: "location.href = 'about:blank'", contextId: executionContextId });
  return { frameId };
}

// The commands that a program sends to the browser as a whole. The debugger refuses these to an extension, so they are
// done with its other APIs. Those of the domain Extension are our own.

import { webOrigin } from "../overview.js";
import { ignore } from "./timing.js";

// For the reply to a command that ends the worker.
const replyTime = 300;

/** @typedef {import("./agent.js").Agent} Agent */
/** @typedef {{id: string, tabId: number, title: string, url: string}} PageTarget */

/** @type {Record<string, (agent: Agent, params: any) => unknown>} */
export const browserCommands = {
  "Browser.getVersion": () => ({
    product: navigator.userAgent.match(/\w*Chrome\/[\d.]+/)?.[0],
    userAgent: navigator.userAgent,
  }),
  // Pages that an agent's tabs open are always attached to, and downloads are always followed.
  "Target.setAutoAttach": ignore,
  "Browser.setDownloadBehavior": ignore,

  async "Target.getTargets"(agent) {
    const pages = await pagesFor(agent);
    return { targetInfos: pages.map(({ id, title, url }) => ({ targetId: id, type: "page", title, url })) };
  },

  async "Target.createTarget"(agent) {
    const tabId = await agent.placement.openTab();
    await agent.hub.rules.admit(tabId);
    return { targetId: (await agent.attach(tabId, {})).targetId };
  },

  // Attaching wakes a tab that needs it, and leaves any other where it is.
  "Target.activateTarget": ignore,

  async "Target.attachToTarget"(agent, { targetId }) {
    const { tabId, url: address } = await personsPage(agent, targetId);
    if (!agent.grantedTabs.delete(tabId)) throw new Error("the person has not given that tab");
    // Only showing it wakes a tab that the browser has put to sleep.
    const { discarded, frozen } = await chrome.tabs.get(tabId);
    if (discarded || frozen) await chrome.tabs.update(tabId, { active: true });
    for (const { url } of await chrome.webNavigation.getAllFrames({ tabId })) agent.hub.rules.noteDocument(url);
    const tab = await agent.attach(tabId, { isPersons: true });
    tab.grantedOrigin = webOrigin(address);
    return { sessionId: tab.session };
  },

  async "Target.detachFromTarget"(agent, { sessionId }) {
    const tab = [...agent.tabs.values()].find((each) => each.session === sessionId);
    if (!tab) return;
    // A tab that the program never set up has no guard to hand it over from.
    if (tab.waiting) return agent.dismiss(tab);
    await tab.handOver(agent.hub.rules);
    agent.forget(tab);
  },

  async "Target.closeTarget"(agent, { targetId }) {
    await [...agent.tabs.values()].find((each) => each.targetId === targetId)?.close(agent.hub.rules);
  },

  "Extension.hello"(agent) {
    agent.hub.tellAnswers(agent);
    const hasWindows = !navigator.userAgent.includes("Headless");
    return { build: extensionBuild, canAsk: hasWindows, profile: agent.hub.profile };
  },

  "Extension.introduce"(agent, { who, purpose }) {
    Object.assign(agent, { who, purpose });
    agent.hub.showChanges();
  },

  "Extension.askForOrigin": async (agent, { origin, who, purpose }) => {
    await agent.hub.ask(agent, { origin, who, purpose });
  },

  async "Extension.askForTab"(agent, { targetId }) {
    const { tabId, title, url } = await personsPage(agent, targetId);
    const { hub, who, purpose } = agent;
    const origin = webOrigin(url);
    const isGiven =
      hub.answers.takeShared(tabId, origin) || (await hub.ask(agent, { origin, who, purpose, tabTitle: title }));
    // The person may have gone elsewhere in it meanwhile.
    const isGranted = isGiven && webOrigin((await personsPage(agent, targetId)).url) === origin;
    if (isGranted) {
      agent.grantedTabs.add(tabId);
      agent.origins.add(origin);
    }
    hub.showChanges();
    return { isGranted };
  },

  "Extension.withdraw": (agent, { subject }) => agent.hub.questions.withdraw(agent, subject),

  "Extension.keepOpen"(agent, { targetId }) {
    for (const tab of agent.tabs.values()) tab.staysOpen ||= tab.targetId === targetId;
    agent.hub.noteTabsChanged();
  },

  async "Extension.reload"(agent) {
    await agent.hub.endOthers(agent);
    setTimeout(() => chrome.runtime.reload(), replyTime);
  },

  async "Extension.uninstall"(agent) {
    await agent.hub.endOthers(agent);
    setTimeout(() => chrome.management.uninstallSelf(), replyTime);
  },
};

/**
 * Its own tabs, and those of the person's that show a web page which they have not blocked.
 * @param {Agent} agent
 * @returns {Promise<PageTarget[]>}
 */
async function pagesFor(agent) {
  const { hub } = agent;
  const isOffered = (/** @type {PageTarget} */ { tabId, url }) =>
    tabId !== undefined && !hub.agentOf(tabId) && webOrigin(url) && !hub.answers.isBlocked(webOrigin(url));
  /** @type {PageTarget[]} */
  const targets = await chrome.debugger.getTargets();
  return targets.filter((target) => agent.tabs.has(target.tabId) || isOffered(target));
}

/**
 * @param {Agent} agent
 * @param {string} targetId
 */
async function personsPage(agent, targetId) {
  const page = (await pagesFor(agent)).find(({ id }) => id === targetId);
  if (!page) throw new Error("No target with given id found");
  return page;
}

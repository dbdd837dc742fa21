// The extension's service worker. It hands the browser's events to the parts that they concern.

import { restartDroppedLoads } from "./dropped_loads.js";
import { Hub } from "./hub.js";
import { ignore } from "./timing.js";
import { drawToolbarIcon } from "./toolbar.js";

const lostDebugger =
  "the browser shut the extension out of it, as it does for its PDF viewer and for frames of other extensions";

const hub = new Hub();
const started = hub.start();
drawToolbarIcon();

/**
 * The browser wakes a worker only for the listeners that it adds at once.
 * @param {{addListener: (listener: (...values: any[]) => void) => void}} event
 * @param {(...values: any[]) => unknown} listener
 */
function on(event, listener) {
  event.addListener((...values) => void started.then(() => listener(...values)));
}

on(chrome.debugger.onEvent, ({ tabId, sessionId }, method, params = {}) => {
  const agent = hub.agentOf(tabId);
  const tab = agent?.tabs.get(tabId);
  if (agent && tab) agent.noteEvent(tab, method, params, sessionId);
});

on(chrome.debugger.onDetach, async ({ tabId }, reason) => {
  if (reason === "canceled_by_user") return hub.stop("The person cancelled debugging in the browser.");
  const agent = hub.agentOf(tabId);
  const tab = agent?.tabs.get(tabId);
  if (!agent || !tab) return;
  // The same reason is given for a tab that is still there.
  if (!tab.isPersons) hub.rules.seal(tabId).catch(ignore);
  if (await chrome.tabs.get(tabId).catch(ignore)) return agent.lose(tab, lostDebugger);
  hub.rules.forget(tabId);
  agent.forget(tab);
});

on(chrome.tabs.onCreated, (tab) => hub.newTabs.noteCreated(tab.id));
on(chrome.tabs.onReplaced, (tabId) => hub.rules.admit(tabId));
on(chrome.tabs.onRemoved, (tabId) => {
  hub.rules.forget(tabId);
  if (hub.answers.shared.delete(tabId)) hub.showChanges();
});

on(chrome.webNavigation.onCreatedNavigationTarget, (opening) => hub.newTabs.noteOpener(opening));
on(chrome.webNavigation.onBeforeNavigate, (load) => hub.newTabs.tabOf(load)?.noteLoadStart(load.timeStamp));
on(chrome.webNavigation.onErrorOccurred, (load) => hub.newTabs.tabOf(load)?.noteLoadEnd(load.error));
on(chrome.webNavigation.onCommitted, (load) => {
  hub.newTabs.tabOf(load)?.noteLoadEnd();
  if (load.frameId === 0 && hub.answers.noteAddress(load.tabId, load.url)) hub.showChanges();
});

on(chrome.downloads.onCreated, (item) => hub.downloads.noteCreated(item));
on(chrome.windows.onFocusChanged, (windowId) => hub.focus.note(windowId));
on(chrome.windows.onRemoved, (windowId) => hub.questions.noteWindowClosed(windowId));

on(chrome.runtime.onConnect, (port) => {
  const { origin, tab } = port.sender;
  if (origin === location.origin && !hub.agentOf(tab?.id)) hub.addPage(port);
  else port.disconnect();
});

on(chrome.runtime.onInstalled, restartDroppedLoads);

// An open port keeps the worker alive. These bring it back when it has none.
on(chrome.runtime.onStartup, () => hub.resume());
on(chrome.alarms.onAlarm, () => hub.host.connect());
void chrome.alarms.create("connect", { periodInMinutes: 0.5 });

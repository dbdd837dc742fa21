// When it installs an extension that has network rules, the browser drops the loads that wait for its network process.
// That leaves the first tab empty in a browser which is started with --load-extension.

import { webOrigin } from "../overview.js";
import { ignore, pause } from "./timing.js";

// The browser reports no change for a tab whose first load is dropped.
const checkInterval = 100;

export async function restartDroppedLoads() {
  await Promise.all((await chrome.tabs.query({})).map(restartIfDropped));
}

/**
 * Only in a tab that has shown nothing yet, so no form is sent again.
 * @param {{id: number, status: string, url?: string, pendingUrl?: string} | undefined} tab
 */
async function restartIfDropped(tab) {
  while (tab && !tab.url && webOrigin(tab.pendingUrl)) {
    if (tab.status === "complete") return chrome.tabs.update(tab.id, { url: tab.pendingUrl }).catch(ignore);
    if (tab.status !== "loading") return;
    // The load fails only once the network process runs, which can be later than this worker.
    await pause(checkInterval);
    tab = await chrome.tabs.get(tab.id).catch(ignore);
  }
}

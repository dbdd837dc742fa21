// When it installs an extension that has network rules, the browser drops the loads that are under way. That leaves the
// first tab empty in a browser which is started with --load-extension.

import { webOrigin } from "../overview.js";
import { ignore } from "./timing.js";

/** Only in tabs that have shown nothing yet, so no form is sent again. */
export async function restartDroppedLoads() {
  for (const { id, url, pendingUrl } of await chrome.tabs.query({ status: "complete" })) {
    if (!url && webOrigin(pendingUrl)) await chrome.tabs.update(id, { url: pendingUrl }).catch(ignore);
  }
}

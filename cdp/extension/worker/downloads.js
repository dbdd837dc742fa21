// Follows a download of an agent's tab to its file, and tells of it as the browser's own session would.

import { pause } from "./timing.js";

const checkInterval = 50;
const slowCheckInterval = 500;
const appearingTime = 10_000;
// The browser cuts a long data: address in its list.
const comparedLength = 1000;

export class Downloads {
  /** @type {Map<number, {url: string, at: number}>} Those of anyone that no tab's event has been matched with. */
  #unmatched = new Map();

  /** @param {{id: number, finalUrl: string, state: string}} item */
  noteCreated({ id, finalUrl, state }) {
    for (const [old, { at }] of this.#unmatched) if (at < Date.now() - appearingTime) this.#unmatched.delete(old);
    if (state === "in_progress") this.#unmatched.set(id, { url: finalUrl.slice(0, comparedLength), at: Date.now() });
  }

  /**
   * The tab's own events lack the file's path, and end with the tab.
   * @param {{guid: string, url: string}} begun
   * @param {(method: string, params: object) => void} emit
   */
  async follow(begun, emit) {
    emit("Browser.downloadWillBegin", begun);
    const start = Date.now();
    const id = await this.#match(begun.url.slice(0, comparedLength), start);
    let item;
    while (id !== undefined) {
      [item] = await chrome.downloads.search({ id });
      if (item?.state !== "in_progress") break;
      await pause(Date.now() < start + appearingTime ? checkInterval : slowCheckInterval);
    }
    emit("Browser.downloadProgress", {
      guid: begun.guid,
      state: item?.state === "complete" ? "completed" : "canceled",
      receivedBytes: item?.bytesReceived,
      filePath: item?.filename,
    });
  }

  /**
   * @param {string} url
   * @param {number} start
   */
  async #match(url, start) {
    for (; Date.now() < start + appearingTime; await pause(checkInterval)) {
      const found = [...this.#unmatched].find(([, item]) => item.url === url && item.at > start - slowCheckInterval);
      if (!found) continue;
      this.#unmatched.delete(found[0]);
      return found[0];
    }
    return undefined;
  }
}

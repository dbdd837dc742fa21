// Keeps an agent's tabs out of the person's way: in a named group, in a window that does not have the focus.

import { ignore, pause } from "./timing.js";

const groupLook = { title: "browser-agent", color: "purple" };
const windowSize = { width: 1300, height: 880 };
// What a window has around its page, with the bar about debugging.
const border = { width: 20, height: 160 };
// A window that got the focus this shortly before its tab was reported got it for that tab.
const focusLead = 300;
// The desktop moves the focus in its own time.
const focusCheckDelays = [0, 200, 400, 800];

/** Which window had the focus when. */
export class FocusHistory {
  /** @type {{windowId: number, since: number}[]} */
  #changes = [];

  /** @param {number} windowId */
  note(windowId) {
    this.#changes = [...this.#changes.slice(-8), { windowId, since: Date.now() }];
  }

  /**
   * Undoes what a page has done to the focus by opening a tab.
   * @param {number} windowId That of the tab.
   * @param {number} openedAt
   */
  async giveBack(windowId, openedAt) {
    const before = this.#changes.findLast(({ since }) => since < openedAt - focusLead)?.windowId;
    if (before === undefined || before === windowId) return;
    for (const delay of focusCheckDelays) {
      await pause(delay);
      if (!(await chrome.windows.get(windowId)).focused) continue;
      const wasElsewhere = before === chrome.windows.WINDOW_ID_NONE;
      await chrome.windows.update(wasElsewhere ? windowId : before, { focused: !wasElsewhere });
      return;
    }
  }
}

/**
 * A frame of another site gets no click where the window does not show it, and a popup's window can be of any size.
 * @param {number} tabId
 * @param {{width: number, height: number}} page
 * @param {(tab: {id: number}) => boolean} isAgents A window with a tab of the person's stays as it is.
 */
export async function makeRoom(tabId, page, isAgents) {
  const { windowId } = await chrome.tabs.get(tabId);
  const { width, height, state, tabs } = await chrome.windows.get(windowId, { populate: true });
  const wanted = {
    width: Math.max(width, page.width + border.width),
    height: Math.max(height, page.height + border.height),
  };
  const isTooSmall = wanted.width > width || wanted.height > height;
  if (isTooSmall && state === "normal" && tabs.every(isAgents)) await chrome.windows.update(windowId, wanted);
}

export class Placement {
  /** @type {number | undefined} */
  #groupId;

  /** @returns {Promise<number>} A blank tab. */
  async openTab() {
    const windowId = await this.#windowId();
    const tab = windowId
      ? await chrome.tabs.create({ url: "about:blank", windowId, active: false })
      : (await chrome.windows.create({ url: "about:blank", focused: false, ...windowSize })).tabs[0];
    await this.gather(tab.id);
    return tab.id;
  }

  /**
   * A popup with a window of its own cannot join a group, and stays where it is.
   * @param {number} tabId
   */
  async gather(tabId) {
    try {
      const hasGroup = await this.#windowId();
      const place = hasGroup
        ? { groupId: this.#groupId }
        : { createProperties: { windowId: (await chrome.tabs.get(tabId)).windowId } };
      this.#groupId = await chrome.tabs.group({ tabIds: [tabId], ...place });
      if (!hasGroup) await chrome.tabGroups.update(this.#groupId, groupLook);
    } catch {
      return;
    }
  }

  /**
   * Not over a tab of the person's, should they have put one beside it.
   * @param {number} tabId
   */
  async show(tabId) {
    const { windowId } = await chrome.tabs.get(tabId);
    const [shown] = await chrome.tabs.query({ windowId, active: true });
    if (shown?.groupId === this.#groupId) await chrome.tabs.update(tabId, { active: true });
  }

  /** @returns {Promise<number | undefined>} Nothing once the group's last tab has gone. */
  async #windowId() {
    return this.#groupId && (await chrome.tabGroups.get(this.#groupId).catch(ignore))?.windowId;
  }
}

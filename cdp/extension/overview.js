// What the worker tells the extension's page, and what the page may ask of it.

/** @typedef {"once" | "always" | "never" | "no"} Answer */

/**
 * @typedef {object} Question
 * @property {number} id
 * @property {string} who
 * @property {string} purpose
 * @property {string} origin
 * @property {string} [tabTitle] Set if it asks for one of the person's tabs.
 */

/**
 * @typedef {object} Overview
 * @property {boolean} isLinked Whether the native host runs.
 * @property {boolean} isStopped
 * @property {Question[]} questions
 * @property {{id: number, who: string, purpose: string, tabs: number, origins: string[]}[]} agents
 * @property {[string, "always" | "never"][]} standing By origin.
 * @property {number[]} sharedTabs
 * @property {number[]} agentsTabs
 */

/**
 * @typedef {{kind: "answer", question: number, answer: Answer}
 *   | {kind: "revoke", origin: string, agent?: number}
 *   | {kind: "share", tab: number, isShared: boolean}
 *   | {kind: "stop" | "resume"}} Order
 */

/**
 * Empty for an address that is not on the web.
 * @param {string | undefined} url
 */
export function webOrigin(url = "") {
  return /^https?:/.test(url) && URL.canParse(url) ? new URL(url).origin : "";
}

// The sections below the question: the current tab, the agents at work, and the standing answers.

import { webOrigin } from "../overview.js";
import { button, element, site } from "./dom.js";

/** @typedef {import("../overview.js").Overview} Overview */
/** @typedef {(order: import("../overview.js").Order) => void} Send */

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function list(title, rows) {
  return rows.length > 0 && element("section", element("h2", title), element("ul", rows));
}

/**
 * @param {string} origin
 * @param {string} verb
 * @param {() => void} revoke
 * @param {string} [note]
 */
function siteRow(origin, verb, revoke, note) {
  const words = element("div", site(origin), note && element("p.note", note));
  return element("li", words, button(".quiet", verb, revoke, `${verb} ${origin}`));
}

/**
 * @param {{id: number, url?: string, title?: string}} tab The one under the toolbar.
 * @param {Overview} overview
 * @param {Send} send
 */
export function tabSection(tab, { sharedTabs, agentsTabs, standing, isStopped }, send) {
  const origin = webOrigin(tab.url);
  const isBlocked = standing.some(([each, answer]) => each === origin && answer === "never");
  let [note, verb] = ["Only you use it.", "Share"];
  if (sharedTabs.includes(tab.id)) [note, verb] = ["The next agent may take it.", "Stop sharing"];
  if (agentsTabs.includes(tab.id)) [note, verb] = ["An agent works in it.", "Take over"];
  const isShared = verb === "Share";
  if (isShared && (!origin || isBlocked || isStopped)) return false;
  const words = element("div", element("p.name", element("bdi", tab.title || origin)), element("p.note", note));
  const control = button("", verb, () => send({ kind: "share", tab: tab.id, isShared }));
  return list("This tab", [element("li", words, control)]);
}

/**
 * @param {Overview} overview
 * @param {Send} send
 */
export function agentSections({ agents }, send) {
  return agents.map(({ id, who, purpose, tabs, origins }) => {
    const words = element("div", element("p.name", element("bdi", who)), element("p.note", element("bdi", purpose)));
    const count = element("p.count", tabs === 1 ? "1 tab" : `${tabs} tabs`);
    const grants = origins.map((origin) =>
      siteRow(origin, "Revoke", () => send({ kind: "revoke", origin, agent: id }), "Allowed once"),
    );
    return list("At work", [element("li", words, count), ...grants]);
  });
}

/**
 * @param {Overview} overview
 * @param {Send} send
 */
export function standingSections({ standing, questions }, send) {
  const rows = (/** @type {string} */ wanted, /** @type {string} */ verb) =>
    standing
      .filter(([, answer]) => answer === wanted)
      .map(([origin]) => siteRow(origin, verb, () => send({ kind: "revoke", origin })));
  const isBare = standing.length === 0 && questions.length === 0;
  return [
    list("Always allowed", rows("always", "Revoke")),
    list("Never allowed", rows("never", "Unblock")),
    isBare && element("p.empty", "You are asked before an agent uses a new site. Your standing answers appear here."),
  ];
}

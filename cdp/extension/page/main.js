// The extension's page: in a window of its own for a question, under the toolbar's button, and as its options.

import { button, element, fill } from "./dom.js";
import { agentSections, standingSections, tabSection } from "./lists.js";
import { questionCard } from "./question.js";

/** @typedef {import("../overview.js").Overview} Overview */

const reconnectionTime = 500;
const isUnderToolbar = location.search === "?toolbar";
const isOnlyForQuestions = location.search === "";

/** @type {any} */
let port;
/** @type {number | undefined} */
let shownQuestion;
/** @type {{id: number} | undefined} */
let currentTab;

/** @param {import("../overview.js").Order} order */
function send(order) {
  port.postMessage(order);
}

/** @param {Overview} overview */
function statusOf({ isStopped, isLinked, questions, agents }) {
  if (isStopped) return ["stopped", "Stopped"];
  if (!isLinked) return ["unlinked", "Not connected"];
  if (questions.length > 1) return ["asking", `${questions.length} questions for you`];
  if (questions.length > 0) return ["asking", "Waiting for you"];
  if (agents.length > 1) return ["working", `${agents.length} agents at work`];
  return agents.length > 0 ? ["working", "An agent is at work"] : ["idle", "Ready"];
}

/** @param {Overview} overview */
function banner({ isStopped, isLinked }) {
  if (isStopped) return element("p.banner", "No agent can work here until you press Resume or restart the browser.");
  const command = element("code", "browser-agent extension install");
  return !isLinked && element("p.banner", "The program cannot be reached. In a terminal, run ", command);
}

/** @param {Overview} overview */
function show(overview) {
  const [state, words] = statusOf(overview);
  document.body.dataset.state = state;
  fill("status", words);
  fill(
    "switch",
    overview.isStopped
      ? button(".primary", "Resume", () => send({ kind: "resume" }))
      : button(".danger", "Stop", () => send({ kind: "stop" })),
  );
  const [question] = overview.questions;
  if (question?.id !== shownQuestion) {
    const card =
      question && questionCard(question, (answer) => send({ kind: "answer", question: question.id, answer }));
    fill("question", card);
    card?.querySelector("h2")?.focus();
    shownQuestion = question?.id;
  }
  if (isOnlyForQuestions) return;
  fill(
    "lists",
    banner(overview),
    currentTab && tabSection(currentTab, overview, send),
    ...agentSections(overview, send),
    ...standingSections(overview, send),
  );
}

// The questions of a worker that has ended are void, and connecting starts the next one.
function connect() {
  port = chrome.runtime.connect();
  port.onMessage.addListener(show);
  port.onDisconnect.addListener(() => {
    shownQuestion = undefined;
    fill("question");
    if (isOnlyForQuestions) window.close();
    setTimeout(connect, reconnectionTime);
  });
}

async function start() {
  document.body.classList.toggle("toolbar", isUnderToolbar);
  if (isUnderToolbar) [currentTab] = await chrome.tabs.query({ active: true, currentWindow: true });
  connect();
}

void start();

// All that the worker knows: the connected programs, the person's answers, and whether they have stopped it.

import { Agent } from "./agent.js";
import { Answers } from "./answers.js";
import { Downloads } from "./downloads.js";
import { HostPort } from "./host_port.js";
import { NewTabs } from "./new_tabs.js";
import { FocusHistory } from "./placement.js";
import { Questions } from "./questions.js";
import { Rules } from "./rules.js";
import { Tab } from "./tab.js";
import { ignore } from "./timing.js";
import { showInToolbar } from "./toolbar.js";

// What a program may still do once the person has stopped all work.
const upkeep = /^Extension\.(hello|reload|uninstall)$/;
const stoppedReason = "The person has stopped all agents. They can press Resume under the extension's button.";

export class Hub {
  /** @type {Map<number, Agent>} */
  #agents = new Map();
  /** @type {Set<any>} The ports of the extension's open pages. */
  #pages = new Set();
  /** @type {Set<number>} Tabs that were closed by force, whose pages may have opened others in their last moment. */
  #ousted = new Set();
  #lastTold = new WeakMap();
  isStopped = false;
  /** Tells this browser profile from any other. */
  profile = "";
  rules = new Rules();
  answers = new Answers();
  downloads = new Downloads();
  focus = new FocusHistory();
  questions = new Questions(() => this.showChanges());
  newTabs = new NewTabs(this.rules, (openerId) => this.#adopterFor(openerId));
  host = new HostPort({
    onMessage: (id, message) => this.#take(id, message),
    onClose: (id) => this.#drop(id),
    onLinkChange: () => {
      for (const id of this.#agents.keys()) this.#drop(id);
      this.showChanges();
    },
  });

  /** The debugger stays attached when the browser ends a worker, so the next one lets go of that one's tabs. */
  async start() {
    const [{ isStopped = false, profile = crypto.randomUUID() }, { tabs = [] }, focused] = await Promise.all([
      chrome.storage.local.get(["isStopped", "profile"]),
      chrome.storage.session.get(),
      chrome.windows.getLastFocused().catch(ignore),
      this.answers.load(),
      this.rules.start(),
    ]);
    this.isStopped = isStopped;
    this.profile = profile;
    await chrome.storage.local.set({ profile });
    this.focus.note(focused?.focused ? focused.id : chrome.windows.WINDOW_ID_NONE);
    for (const { id, targetId, isPersons } of tabs) {
      const tab = new Tab(id, targetId, isPersons);
      this.#ousted.add(id);
      if (isPersons) tab.send("Page.stopLoading").catch(ignore);
      await (isPersons ? tab.handOver(this.rules) : tab.close(this.rules));
      if (isPersons) this.#ousted.delete(id);
    }
    this.noteTabsChanged();
    this.host.connect();
  }

  /** @param {number} tabId */
  agentOf(tabId) {
    return [...this.#agents.values()].find((agent) => agent.tabs.has(tabId));
  }

  /**
   * Returns whether the person agreed.
   * @param {Agent} agent
   * @param {Omit<import("../overview.js").Question, "id">} question
   */
  async ask(agent, question) {
    const answer = await this.questions.ask(agent, question);
    if (answer === "always" || answer === "never") this.answers.set(question.origin, answer);
    if (answer === "once" && question.tabTitle === undefined) agent.origins.add(question.origin);
    this.showChanges();
    return answer === "once" || answer === "always";
  }

  /**
   * @param {Agent} agent
   * @param {string} reason
   */
  async end(agent, reason) {
    agent.emit("Extension.ended", { reason });
    agent.hasEnded = true;
    this.questions.withdraw(agent);
    for (const tab of agent.tabs.values()) if (!tab.staysOpen) this.#ousted.add(tab.id);
    agent.leaving ??= Promise.all([...agent.tabs.values()].map((tab) => agent.dismiss(tab)));
    await agent.leaving;
    this.showChanges();
  }

  /**
   * No program gets a tab again until the person says so.
   * @param {string} reason
   */
  stop(reason) {
    this.#setStopped(true);
    this.answers.shared.clear();
    for (const agent of this.#agents.values()) void this.end(agent, reason);
  }

  resume() {
    this.#setStopped(false);
    this.showChanges();
  }

  /**
   * Before the extension is reloaded or removed, which would leave their tabs unguarded.
   * @param {Agent} caller
   */
  endOthers(caller) {
    const others = [...this.#agents.values()].filter((agent) => agent !== caller);
    return Promise.all(others.map((agent) => this.end(agent, "The extension was upgraded or removed.")));
  }

  /** @param {any} port Of the extension's page. */
  addPage(port) {
    this.#pages.add(port);
    port.onDisconnect.addListener(() => this.#pages.delete(port));
    port.onMessage.addListener((/** @type {import("../overview.js").Order} */ order) => this.#obey(order));
    this.showChanges();
  }

  noteTabsChanged() {
    const tabs = [...this.#agents.values()].flatMap((agent) => [...agent.tabs.values()]);
    void chrome.storage.session.set({
      tabs: tabs.map(({ id, targetId, staysOpen }) => ({ id, targetId, isPersons: staysOpen })),
    });
    if (tabs.length === 0) void this.rules.standDown();
    this.showChanges();
  }

  showChanges() {
    const held = [...this.#agents.values()].flatMap((agent) => [...agent.tabs.keys()]);
    this.rules.ban(this.answers.originsWith("never"), held);
    const agents = [...this.#agents.values()].filter((agent) => !agent.hasEnded);
    for (const agent of agents) this.tellAnswers(agent);
    /** @type {import("../overview.js").Overview} */
    const overview = {
      isLinked: this.host.isLinked,
      isStopped: this.isStopped,
      questions: this.questions.all,
      agents: agents
        .filter((agent) => agent.tabs.size > 0)
        .map(({ id, who, purpose, tabs, origins }) => ({ id, who, purpose, tabs: tabs.size, origins: [...origins] })),
      standing: [...this.answers.standing].sort(),
      sharedTabs: [...this.answers.shared.keys()],
      agentsTabs: agents.flatMap((agent) => [...agent.tabs.keys()]),
    };
    for (const page of this.#pages) page.postMessage(overview);
    showInToolbar(overview);
  }

  /** @param {Agent} agent */
  tellAnswers(agent) {
    const answers = {
      allowed: [...this.answers.originsWith("always"), ...agent.origins],
      blocked: this.answers.originsWith("never"),
      sharedTabs: [...this.answers.shared.values()].map(({ targetId }) => targetId),
    };
    if (this.#lastTold.get(agent) === JSON.stringify(answers)) return;
    this.#lastTold.set(agent, JSON.stringify(answers));
    agent.emit("Extension.answersChanged", answers);
  }

  /** @param {import("../overview.js").Order} order */
  async #obey(order) {
    if (order.kind === "answer") this.questions.answer(order.question, order.answer);
    if (order.kind === "revoke" && order.agent) this.#agents.get(order.agent)?.origins.delete(order.origin);
    if (order.kind === "revoke" && !order.agent) this.answers.set(order.origin);
    if (order.kind === "share" && order.isShared) await this.answers.share(order.tab);
    if (order.kind === "share" && !order.isShared) this.#takeBack(order.tab);
    if (order.kind === "stop") this.stop("The person pressed Stop in the extension.");
    if (order.kind === "resume") this.resume();
    this.showChanges();
  }

  /** @param {number} tabId */
  #takeBack(tabId) {
    this.answers.shared.delete(tabId);
    const agent = this.agentOf(tabId);
    const tab = agent?.tabs.get(tabId);
    if (!agent || !tab) return;
    agent.origins.delete(tab.grantedOrigin);
    void tab.handOver(this.rules);
    agent.forget(tab, "the person took it");
  }

  /** @param {boolean} isStopped */
  #setStopped(isStopped) {
    this.isStopped = isStopped;
    // An upgrade reloads the extension, which clears the storage of its session.
    void chrome.storage.local.set({ isStopped });
  }

  /**
   * @param {number} id
   * @param {any} message
   */
  #take(id, message) {
    const agent = this.#agents.get(id) ?? new Agent(id, this);
    this.#agents.set(id, agent);
    if (this.isStopped && !upkeep.test(message.method)) void this.end(agent, stoppedReason);
    else agent.take(message);
  }

  /** @param {number} id */
  #drop(id) {
    const agent = this.#agents.get(id);
    if (!agent) return;
    void this.end(agent, "").then(() => this.#agents.delete(id));
  }

  /**
   * @param {number} openerId
   * @returns {import("./new_tabs.js").Adopter | undefined}
   */
  #adopterFor(openerId) {
    const agent = this.agentOf(openerId);
    // What the person opens from a tab of their own is theirs, though they have shared that one.
    if (agent?.tabs.get(openerId)?.isPersons && !this.rules.followsInput) return undefined;
    if (agent) return agent.adopt.bind(agent);
    return this.#ousted.has(openerId) ? (tab) => chrome.tabs.remove(tab.id).catch(ignore) : undefined;
  }
}

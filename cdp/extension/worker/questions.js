// The questions that wait for the person, and the window that puts them.

import { ignore } from "./timing.js";

const windowSize = { width: 460, height: 560 };
// The next question often follows at once, and the window would flicker.
const lingeringTime = 400;

/** @typedef {import("../overview.js").Answer} Answer */
/** @typedef {import("../overview.js").Question} Question */
/** @typedef {{question: Question, agent: object, resolve: (answer: Answer) => void}} Entry */

export class Questions {
  /** @type {Entry[]} */
  #open = [];
  #lastId = 0;
  /** @type {Promise<number | undefined> | undefined} */
  #windowId;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get all() {
    return this.#open.map(({ question }) => question);
  }

  /**
   * @param {object} agent
   * @param {Omit<Question, "id">} question
   * @returns {Promise<Answer>}
   */
  ask(agent, question) {
    return new Promise((resolve) => {
      this.#open.push({ question: { ...question, id: ++this.#lastId }, agent, resolve });
      this.#windowId ??= chrome.windows
        .create({ url: "page.html", type: "popup", ...windowSize })
        .then((/** @type {{id: number}} */ opened) => opened.id, ignore);
      this.#onChange();
    });
  }

  /**
   * A standing answer is that of everyone who waits for the same origin.
   * @param {number} id
   * @param {Answer} answer
   */
  answer(id, answer) {
    const origin = this.all.find((question) => question.id === id)?.origin;
    const isCovered = (/** @type {Question} */ question) =>
      question.origin === origin && (answer === "never" || (answer === "always" && question.tabTitle === undefined));
    this.#settle(({ question }) => question.id === id || isCovered(question), answer);
  }

  /**
   * @param {object} asker
   * @param {string} [subject] An origin, or "tab". Nothing stands for all its questions.
   */
  withdraw(asker, subject) {
    const subjectOf = (/** @type {Question} */ question) => (question.tabTitle === undefined ? question.origin : "tab");
    this.#settle(({ agent, question }) => agent === asker && (!subject || subjectOf(question) === subject), "no");
  }

  /** @param {number} windowId */
  async noteWindowClosed(windowId) {
    if (windowId !== (await this.#windowId)) return;
    this.#windowId = undefined;
    this.#settle(() => true, "no");
  }

  /**
   * @param {(entry: Entry) => boolean} isMeant
   * @param {Answer} answer
   */
  #settle(isMeant, answer) {
    const meant = this.#open.filter(isMeant);
    if (meant.length === 0) return;
    this.#open = this.#open.filter((entry) => !meant.includes(entry));
    for (const { resolve } of meant) resolve(answer);
    this.#onChange();
    setTimeout(() => this.#closeIfIdle(), lingeringTime);
  }

  async #closeIfIdle() {
    if (this.#open.length > 0) return;
    const closing = this.#windowId;
    this.#windowId = undefined;
    const windowId = await closing;
    if (windowId) await chrome.windows.remove(windowId).catch(ignore);
  }
}

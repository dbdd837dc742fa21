// The port to the native host, which carries the messages of every program that is connected to it.

const hostName = "browser_agent.host";
const shortestRetry = 500;
const longestRetry = 20_000;

export class HostPort {
  /** @type {any} */
  #port = null;
  /** @type {Map<number, string>} The start of each message that comes in pieces. */
  #pieces = new Map();
  #retry = shortestRetry;
  #listener;
  isLinked = false;

  /**
   * @param {{
   *   onMessage: (program: number, message: any) => void,
   *   onClose: (program: number) => void,
   *   onLinkChange: () => void,
   * }} listener
   */
  constructor(listener) {
    this.#listener = listener;
  }

  connect() {
    if (this.#port) return;
    this.#port = chrome.runtime.connectNative(hostName);
    this.#port.onMessage.addListener((/** @type {any} */ packet) => this.#take(packet));
    this.#port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError; // Else the browser lists a missing host among the extension's errors.
      this.#port = null;
      this.#pieces.clear();
      this.#setLinked(false);
      setTimeout(() => this.connect(), this.#retry);
      this.#retry = Math.min(this.#retry * 2, longestRetry);
    });
  }

  /**
   * @param {number} program
   * @param {{id?: number} & Record<string, unknown>} message
   */
  send(program, message) {
    try {
      this.#port?.postMessage([program, message]);
    } catch {
      // It is larger than the browser carries.
      if (message.id) this.send(program, { id: message.id, unreadable: true });
    }
  }

  /** @param {{ready?: true, program: number, closed?: true, text: string, more?: boolean}} packet */
  #take({ ready, program, closed, text, more }) {
    if (ready) {
      this.#retry = shortestRetry;
      return this.#setLinked(true);
    }
    const whole = (this.#pieces.get(program) ?? "") + text;
    this.#pieces.delete(program);
    if (closed) this.#listener.onClose(program);
    else if (more) this.#pieces.set(program, whole);
    else this.#listener.onMessage(program, JSON.parse(whole));
  }

  /** @param {boolean} isLinked */
  #setLinked(isLinked) {
    this.isLinked = isLinked;
    this.#listener.onLinkChange();
  }
}

// Follows the page's timers without hooks/timers.js, so that the page's own world stays untouched. All worlds of a
// document draw ids from one counter, and a gap in ours shows that the page started a timer. It does not show for how
// long, so each counts as the longest that is waited for.
import { LONGEST_AWAITED_MS, LONGEST_CHAIN_MS, VERY_SHORT_MS } from "./timers.js";

/** A timer is seen up to this much later than it started. */
const LOOK_EVERY_MS = 50;

class IdWatch {
  #newestId = 0;
  /** How many ids the page has drawn. */
  #drawn = 0;
  #drawnAtCheck = 0;
  #drawnAtKey = 0;
  #due = 0;
  #waitMs;
  /** What is left to spend on this action, or a page that never rests would always take the full limit. */
  #budgetMs;
  #drawId;

  /**
   * @param {"setTimeout" | "requestAnimationFrame"} start
   * @param {"clearTimeout" | "cancelAnimationFrame"} cancel
   * @param {number} waitMs
   */
  constructor(start, cancel, waitMs) {
    this.#waitMs = waitMs;
    this.#budgetMs = waitMs + LONGEST_CHAIN_MS;
    const ownWorld = /** @type {any} */ (window);
    const original = ownWorld[start].bind(window);
    // The ids that our own scripts draw must not count as gaps.
    ownWorld[start] = (/** @type {unknown[]} */ ...args) => {
      const id = original(...args);
      this.#drawn += id - this.#newestId - 1;
      this.#newestId = id;
      return id;
    };
    this.#drawId = () => ownWorld[cancel](ownWorld[start](() => {}));
  }

  /** At an action's start or end. A page that starts timers between actions does so by habit. */
  restart() {
    this.#drawId();
    const hasHabit = this.#drawn > this.#drawnAtCheck;
    this.#budgetMs = this.#waitMs + (hasHabit ? 0 : LONGEST_CHAIN_MS);
    this.#drawnAtCheck = this.#drawnAtKey = this.#drawn;
    this.#due = 0;
  }

  takeStartedByKey() {
    this.#drawId();
    const started = this.#drawn > this.#drawnAtKey;
    this.#drawnAtKey = this.#drawn;
    return started;
  }

  /** @param {number} ranUntil timers that were due by this time have run */
  busyMs(ranUntil) {
    this.#drawId();
    const now = performance.now();
    if (this.#drawn > this.#drawnAtCheck && this.#budgetMs > 0) {
      const from = Math.max(this.#due, now);
      this.#due = now + this.#waitMs;
      this.#budgetMs -= this.#due - from;
    }
    this.#drawnAtCheck = this.#drawn;
    return this.#due > ranUntil ? Math.max(1, Math.min(LOOK_EVERY_MS, this.#due - now)) : 0;
  }
}

/** @type {IdWatch[]} empty where the hooks report */
let idWatches = [];

export function watchTimerIds() {
  if (idWatches.length > 0) return;
  idWatches = [
    new IdWatch("setTimeout", "clearTimeout", LONGEST_AWAITED_MS),
    new IdWatch("requestAnimationFrame", "cancelAnimationFrame", LOOK_EVERY_MS),
  ];
}

export function restartIdWatches() {
  for (const watch of idWatches) watch.restart();
}

/** As takeKeyTimerDelay. */
export function takeKeyIdDelay() {
  return idWatches.filter((watch) => watch.takeStartedByKey()).length > 0 ? VERY_SHORT_MS : undefined;
}

/**
 * As timersBusyMs.
 * @param {number} ranUntil
 */
export function timerIdsBusyMs(ranUntil) {
  return Math.max(0, ...idWatches.map((watch) => watch.busyMs(ranUntil)));
}

// Which of the page's timers an action started, and which the page keeps starting by itself.

export const LONGEST_AWAITED_MS = 500;
/** How long a timer that input started may go on restarting itself, as the steps of an animation do. */
export const LONGEST_CHAIN_MS = 1000;
/** Tooltips and hover cards hold back for about this long. */
const LONGEST_HOVER_DELAY_MS = 1000;
/** A habit that was not seen for this long is forgotten, since unrelated timers can share a signature. */
const HABIT_LIFETIME_MS = 1500;
/** A longer timer is a debounce or a delay, and no step of an animation or of handling a key. */
export const VERY_SHORT_MS = 50;
const MOST_REMEMBERED = 500;
/** An animation frame can come this much sooner than it was due. */
const FRAME_MS = 16;

/** @typedef {{ signature: string, started: number, due: number, byInput: boolean, animates: boolean }} Timer */

/** @type {Map<string, Timer>} by id */
const pending = new Map();
/** @type {Map<string, number>} when those are due that input started, and that only a hover waits for, by id */
const slow = new Map();
/** @type {Map<string, Timer>} the first of each signature during this action */
const firstOfKind = new Map();
/** @type {Map<string, number>} when each signature was last started by the page itself */
const habits = new Map();
/** @typedef {"loading" | "acting" | "idle"} Phase */
/** @type {Phase} */
let phase = "loading";

/** @type {number | undefined} */
let keyTimerDelay;

/** The longest of the very short timers that input has started since the last call. */
export function takeKeyTimerDelay() {
  const delay = keyTimerDelay;
  keyTimerDelay = undefined;
  return delay;
}

/**
 * Whether one of the action's timers falls due between the two times.
 * @param {number} after
 * @param {number} until
 */
export const hasTimerDue = (after, until) =>
  [...pending.values()].some(({ due, animates }) => !animates && due > after && due <= until);

/** @param {Phase} next */
export function enterPhase(next) {
  phase = next;
  keyTimerDelay = undefined;
  pending.clear();
  slow.clear();
  firstOfKind.clear();
}

/** @param {Timer} timer */
function isHabit({ signature, started, byInput }) {
  if (phase === "idle") return true;
  if (byInput) return false;
  const first = firstOfKind.get(signature);
  if (first?.byInput && started - first.started < LONGEST_CHAIN_MS) return false;
  const restartsItself = first !== undefined && first.due - FRAME_MS <= started;
  return restartsItself || started - (habits.get(signature) ?? -Infinity) < HABIT_LIFETIME_MS;
}

/**
 * @param {string} report from hooks/timers.js: "start ID DELAY SOURCE", the same with "repeat", or "clear ID"
 * @param {boolean} byInput whether an input event is being handled
 */
export function noteTimer(report, byInput) {
  const [verb, id, delay] = report.split(" ", 3);
  if (verb === "clear") {
    const cleared = pending.get(id);
    if (cleared && firstOfKind.get(cleared.signature) === cleared) firstOfKind.delete(cleared.signature);
    pending.delete(id);
    slow.delete(id);
    return;
  }
  for (const memory of [pending, slow, firstOfKind, habits]) if (memory.size > MOST_REMEMBERED) memory.clear();
  const started = performance.now();
  if (Number(delay) > LONGEST_AWAITED_MS) {
    if (byInput && Number(delay) <= LONGEST_HOVER_DELAY_MS) slow.set(id, started + Number(delay));
    return;
  }
  const signature = report.slice(verb.length + id.length + 2);
  const isVeryShort = Number(delay) <= VERY_SHORT_MS;
  // Script animations run on a quick interval, which they clear when they are done. Others get their first tick.
  const animates = verb === "repeat" && isVeryShort && phase === "acting";
  const timer = { signature, started, due: started + (animates ? LONGEST_CHAIN_MS : Number(delay)), byInput, animates };
  if (isHabit(timer)) {
    habits.set(signature, started);
    return;
  }
  pending.set(id, timer);
  if (byInput && isVeryShort) keyTimerDelay = Math.max(keyTimerDelay ?? 0, Number(delay));
  if (!firstOfKind.has(signature)) firstOfKind.set(signature, timer);
}

/**
 * Milliseconds until the action's timers are worth another look; 0 if none is left.
 * @param {number} ranUntil timers that were due by this time have run
 */
export function timersBusyMs(ranUntil) {
  for (const [id, { due }] of pending) if (due <= ranUntil) pending.delete(id);
  if (pending.size === 0) return 0;
  const left = Array.from(pending.values(), ({ due, animates }) => (animates ? FRAME_MS : due - performance.now()));
  return Math.max(1, ...left);
}

/**
 * The same for the slower timers of a hover.
 * @param {number} ranUntil
 */
export const hoverTimersBusyMs = (ranUntil) => Math.max(0, ...Array.from(slow.values(), (due) => due - ranUntil));

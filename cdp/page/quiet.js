// Tells whether a document has finished reacting to an action, and what it said on the way.
import { busyMarks } from "./busy_marks.js";
import { framesDrawn } from "./drawing.js";
import { isBeingDrawn, isDrawingAwaited, noteFrameRequest, restartMotion } from "./motion.js";
import { awaitsPasskey, cancelPasskey } from "./prompts/passkeys.js";
import { findPdfs, savePdf } from "./prompts/pdfs.js";
import { printoutOf } from "./prompts/printout.js";
import { beginAction, endAction, expectPrint, watchPrompts } from "./prompts/watch.js";
import { restartIdWatches, takeKeyIdDelay, timerIdsBusyMs, watchTimerIds } from "./timer_ids.js";
import {
  enterPhase,
  hasTimerDue,
  hoverTimersBusyMs,
  noteTimer,
  takeKeyTimerDelay,
  timersBusyMs,
  VERY_SHORT_MS,
} from "./timers.js";

const INPUT_EVENTS =
  `pointerover pointerenter pointermove pointerdown pointerup mouseover mouseenter mousemove mousedown
  mouseup click dblclick contextmenu keydown keypress keyup beforeinput input change submit focusin focusout wheel
  dragstart dragover drop paste`.split(/\s+/);
const LONGEST_ANIMATION_MS = 1000;
/** A busy page never runs a background task. */
const TURN_LIMIT_MS = 50;
/** A chart finds what is under the pointer in its own time, often on a loop that was running anyway. */
const CHART_HOVER_MS = 400;
/** A page with less is a shell that has yet to get its content. */
const BARE_PAGE = { elements: 300, characters: 200 };
const MOST_BODIES = 100;
const PAINT_ONLY = /color|shadow|outline|background|fill|stroke|offset|easing|composite/i;

/** @type {Event[]} the newest input events; one can be dispatched inside another */
let inputEvents = [];
/** @type {WeakSet<Animation>} */
let earlierAnimations = new WeakSet();
/** @type {string[]} */
let invalid = [];
/** @type {Event | undefined} */
let downloadRequest;
/** @type {number | undefined} */
let scrollBegan;
let earlierBusyMarks = 0;
/** @type {string[] | null} the addresses whose bodies the page has asked for; null without the hooks */
let bodiesRead = null;

const isBeingHandled = (/** @type {Event} */ event) => event.eventPhase !== Event.NONE;

/** @param {Event} event */
function noteInput(event) {
  inputEvents = [...inputEvents.filter(isBeingHandled), event];
}

/** @param {Event} event */
function noteReport(event) {
  const report = /** @type {CustomEvent<string>} */ (event).detail;
  if (report.startsWith("read ")) {
    bodiesRead = [...(bodiesRead ?? []).slice(-MOST_BODIES), report.slice("read ".length)];
    return;
  }
  if (report.startsWith("start frame")) noteFrameRequest(report.slice(report.indexOf(" ", "start frame".length)));
  noteTimer(report, inputEvents.some(isBeingHandled));
}

/** @param {Event} event */
function noteInvalid({ target }) {
  const field = /** @type {HTMLInputElement} */ (target);
  // A script that only asks whether the form is valid fires this event too.
  if (!field.matches(":user-invalid") || invalid.length >= 3) return;
  const label = field.labels?.[0]?.innerText.trim() || field.ariaLabel || field.placeholder || field.name;
  invalid.push(`${label}: ${field.validationMessage}`);
}

/** @param {Event} event */
function noteScroll({ type }) {
  scrollBegan = type === "scroll" ? (scrollBegan ?? performance.now()) : undefined;
}

/** document.open() removes listeners, and adding one twice does nothing. */
function addListeners() {
  for (const type of INPUT_EVENTS) addEventListener(type, noteInput, { capture: true, passive: true });
  addEventListener("invalid", noteInvalid, true);
  addEventListener("scroll", noteScroll, true);
  addEventListener("scrollend", noteScroll, true);
}

/** A browser that we did not start scrolls smoothly. */
function scrollBusyMs() {
  return scrollBegan !== undefined && performance.now() - scrollBegan < LONGEST_ANIMATION_MS ? TURN_LIMIT_MS : 0;
}

/** @param {Animation} animation */
function animationBusyMs(animation) {
  const { effect } = animation;
  if (earlierAnimations.has(animation) || animation.playState !== "running" || !(effect instanceof KeyframeEffect)) {
    return 0;
  }
  const { endTime, localTime } = effect.getComputedTiming();
  const left = Number(endTime) - Number(localTime);
  const movesContent = effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => !PAINT_ONLY.test(key)));
  const isButtonFeedback = effect.target?.closest("a, button, [role=button]")?.matches(":hover");
  return left <= LONGEST_ANIMATION_MS && movesContent && !isButtonFeedback ? left : 0;
}

/** @param {number} ranUntil */
function tooltipBusyMs(ranUntil) {
  const last = inputEvents.at(-1);
  const isOverChart = last?.target instanceof Element && last.target.closest("canvas, svg") !== null;
  return Math.max(hoverTimersBusyMs(ranUntil), isOverChart ? last.timeStamp + CHART_HOVER_MS - ranUntil : 0);
}

const isBare = () =>
  window === top &&
  !document.getElementsByTagName("*")[BARE_PAGE.elements] &&
  (document.body?.innerText.length ?? 0) < BARE_PAGE.characters;

function queuedTasksRun() {
  return new Promise((resolve) => {
    /** @type {any} */ (window).scheduler.postTask(resolve, { priority: "background" });
    setTimeout(resolve, TURN_LIMIT_MS);
  });
}

export default {
  /**
   * @param {string | null} channel the event on which the hooks report, if they run
   * @param {import("./prompts/reports.js").Settings} settings
   */
  listen(channel, settings) {
    addListeners();
    watchPrompts(channel, settings);
    if (channel === null) watchTimerIds();
    else performance.addEventListener(channel, noteReport);
    if (channel !== null) bodiesRead = [];
    /** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
      // The page may yet cancel it.
      if (event.downloadRequest !== null) downloadRequest = event;
    });
  },

  begin() {
    addListeners();
    beginAction();
    enterPhase("acting");
    restartIdWatches();
    restartMotion();
    earlierAnimations = new WeakSet(document.getAnimations());
    earlierBusyMarks = busyMarks([document]).length;
    bodiesRead &&= [];
    invalid = [];
    downloadRequest = undefined;
  },

  /**
   * Lets the page draw a frame and run its queued tasks, then reports what is left.
   * @param {{ tooltip?: boolean, greeting?: boolean }} expected a hover's tooltip; a new socket's first message
   */
  async check(expected = {}) {
    await framesDrawn(1, window === top);
    const ranUntil = performance.now();
    await queuedTasksRun();
    findPdfs();
    const isAtWork = busyMarks([document]).length > earlierBusyMarks || (expected.greeting && isBare());
    const busyMs = Math.max(
      isAtWork ? TURN_LIMIT_MS : 0,
      isDrawingAwaited() ? 1 : 0,
      expected.tooltip ? tooltipBusyMs(ranUntil) : 0,
      timersBusyMs(ranUntil),
      timerIdsBusyMs(ranUntil),
      scrollBusyMs(),
      ...document.getAnimations().map(animationBusyMs),
    );
    const report = { busyMs, invalid, bodiesRead, download: downloadRequest?.defaultPrevented === false };
    invalid = [];
    downloadRequest = undefined;
    return report;
  },

  /**
   * Masks and code boxes finish with a key in a timer, and the next key must not overtake it.
   * @param {boolean} always
   */
  async afterKey(always) {
    const delay = takeKeyTimerDelay() ?? takeKeyIdDelay();
    if (delay === undefined && !always) return false;
    await new Promise((resolve) => setTimeout(resolve, delay ?? 0));
    await framesDrawn(1, window === top);
    return true;
  },

  /**
   * A page works out in a later task, or on a quick interval, what a drag is over.
   * @param {number} patienceMs
   */
  async afterPointer(patienceMs) {
    const deadline = performance.now() + patienceMs;
    await new Promise((resolve) => setTimeout(resolve, VERY_SHORT_MS));
    for (let isBusy = true; isBusy;) {
      const ranUntil = performance.now();
      await framesDrawn(1, window === top);
      await queuedTasksRun();
      const endsInTime = (/** @type {number} */ left) => left > 0 && performance.now() + left <= deadline;
      isBusy =
        hasTimerDue(ranUntil, deadline) ||
        [timerIdsBusyMs(ranUntil), ...document.getAnimations().map(animationBusyMs)].some(endsInTime);
    }
  },

  lastInputTime: () => inputEvents.at(-1)?.timeStamp ?? 0,
  awaitsPasskey,
  cancelPasskey,
  expectPrint,
  isBeingDrawn,
  printout: () => printoutOf(document),
  savePdf,

  end() {
    endAction();
    enterPhase("idle");
    restartIdWatches();
  },
};

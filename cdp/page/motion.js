// Whether a picture is still being drawn, as a chart is while it grows. An animation that has gone on for long is taken
// never to end.
import { framesDrawn } from "./drawing.js";

/** A longer pause between two frames ends a run of them. A busy machine draws few. */
const LONGEST_GAP_MS = 250;
const LEAST_FRAMES = 3;
const AWAITED_MS = 1500;
const TOLD_MS = 6000;
/** In pixels, each way. A smaller one is an icon. */
const SMALLEST_DRAWING = 64;
const MOST_REMEMBERED = 100;

/** @typedef {{ began: number, last: number, frames: number }} Run */
/** @type {Map<string, Run>} by the start of the callback's source */
const runs = new Map();
let actionBegan = 0;
let lastMutation = -Infinity;
/** A run that has asked for no frame since then has ended. */
let lastCheck = 0;

/** Only while a run is young, so that other pages pay nothing. */
const mutations = new MutationObserver(() => {
  lastMutation = performance.now();
  if (youngRuns(TOLD_MS).length === 0) mutations.disconnect();
});

/** @param {number} age */
function youngRuns(age) {
  const now = performance.now();
  return [...runs.values()].filter(
    ({ began, last, frames }) => frames >= LEAST_FRAMES && now - last < LONGEST_GAP_MS && now - began < age,
  );
}

/** @param {string} signature of the callback */
export function noteFrameRequest(signature) {
  const now = performance.now();
  if (runs.size > MOST_REMEMBERED) runs.clear();
  let run = runs.get(signature);
  if (!run || now - run.last > LONGEST_GAP_MS) runs.set(signature, (run = { began: now, last: 0, frames: 0 }));
  run.last = now;
  if (++run.frames === 2) {
    mutations.observe(document, { subtree: true, attributes: true, childList: true, characterData: true });
  }
}

export function restartMotion() {
  actionBegan = performance.now();
}

/** @param {Element} element */
function isDrawingInView(element) {
  const { top, bottom, width, height } = element.getBoundingClientRect();
  return Math.min(width, height) >= SMALLEST_DRAWING && bottom > 0 && top < innerHeight && element.checkVisibility();
}

/** What a script paints on a canvas cannot be seen, so there a run of frames has to stand for it. */
const changesView = () =>
  performance.now() - lastMutation < LONGEST_GAP_MS ||
  [...document.getElementsByTagName("canvas")].some(isDrawingInView);

/** For calling once after each frame. Returns whether to look at the next one too. */
export function isDrawingAwaited() {
  const since = lastCheck;
  lastCheck = performance.now();
  const going = [...runs.values()].filter(
    ({ began, last }) => began >= actionBegan && last > since && lastCheck - began < AWAITED_MS,
  );
  // Two frames may be a page's way to wait for a paint, or the start of a run.
  if (going.some(({ frames }) => frames === LEAST_FRAMES - 1)) return true;
  return going.some(({ frames, last }) => frames >= LEAST_FRAMES && lastCheck - last < LONGEST_GAP_MS) && changesView();
}

/** @param {Animation} animation */
function drawsChart({ effect, playState }) {
  if (playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
  const drawing = effect.target instanceof SVGElement && effect.target.ownerSVGElement;
  return Boolean(drawing && Number(effect.getComputedTiming().endTime) < TOLD_MS && isDrawingInView(drawing));
}

export async function isBeingDrawn() {
  if (document.getAnimations().some(drawsChart)) return true;
  if (youngRuns(TOLD_MS).length === 0 || !changesView()) return false;
  // The last frame may just have been drawn.
  const asked = performance.now();
  await framesDrawn(2, window === top);
  return youngRuns(TOLD_MS).some(({ last }) => last > asked);
}

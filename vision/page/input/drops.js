// Tells whether a page takes files that are dragged over it, and what became of their drop.
import { closest, fits } from "../dom/tree.js";

const DROP_MS = 1500;

/** @type {DragEvent | undefined} */
let lastOver;
/** @type {DragEvent | undefined} until our own listener cancels it */
let lastDrop;
let isRefusedByEffect = false;
/** @type {"ignored" | "page" | "zone"} who cancelled the drop, which is how a page takes one */
let taker = "ignored";
/** @type {Promise<unknown> | undefined} */
let dropped;
let stop = new AbortController();

/**
 * Calls `listener` after the page's own listeners, at each node that the event reaches.
 * @param {Event} event
 * @param {(node: EventTarget) => void} listener
 */
function follow(event, listener) {
  for (const node of event.composedPath())
    node.addEventListener(event.type, () => listener(node), { once: true, signal: stop.signal });
}

/** @param {DragEvent} event */
function noteOver(event) {
  lastOver = event;
  follow(event, () => (isRefusedByEffect = event.defaultPrevented && event.dataTransfer?.dropEffect === "none"));
}

/** @param {DragEvent} event */
function noteDrop(event) {
  lastDrop = event;
  follow(event, (node) => {
    const isZone = node instanceof Element && !fits(node, "html, body");
    if (taker === "ignored" && event.defaultPrevented) taker = isZone ? "zone" : "page";
    // The browser would open the file.
    if (node !== window && !event.cancelBubble) return;
    lastDrop = undefined;
    event.preventDefault();
  });
}

export function watchDrop() {
  stop.abort();
  stop = new AbortController();
  [lastOver, lastDrop, isRefusedByEffect, taker] = [undefined, undefined, false, "ignored"];
  addEventListener("dragover", noteOver, { capture: true, signal: stop.signal });
  addEventListener("drop", noteDrop, { capture: true, signal: stop.signal });
  dropped = new Promise((resolve) => addEventListener("drop", resolve, { capture: true, signal: stop.signal }));
}

/** An editor gets drops without asking for them. */
export function acceptsDrop() {
  const target = lastOver?.target instanceof Element ? lastOver.target : null;
  const isEditor = closest(target, (element) => fits(element, ":read-write")) !== null;
  return !isRefusedByEffect && Boolean(lastOver?.defaultPrevented || isEditor);
}

/** The browser says that it has dropped them before the page has heard of it. */
export async function awaitDrop() {
  await Promise.race([
    dropped,
    new Promise((resolve) => AbortSignal.timeout(DROP_MS).addEventListener("abort", resolve)),
  ]);
  await /** @type {any} */ (window).scheduler.yield();
  // A listener can cancel it and keep it from ours, and there is then no telling whose it was.
  return taker === "ignored" && lastDrop?.defaultPrevented ? "page" : taker;
}

export const endDrop = () => stop.abort();

// Reports what a page copies, as far as its events tell.
import { isActing, isOurs, report } from "./reports.js";

/** The clipboard tells of a change a little after the event that made it. */
const ECHO_MS = 1000;

let copiedAt = -Infinity;
/** @type {Event | undefined} */
let shortcut;

/** @param {Event} event */
export function noteKey(event) {
  const { ctrlKey, metaKey, code } = /** @type {KeyboardEvent} */ (event);
  shortcut = (ctrlKey || metaKey) && ["KeyC", "KeyX", "Insert"].includes(code) ? event : undefined;
}

/**
 * Its data can be read only while it is dispatched, and any of the page's listeners may be the last.
 * @param {Event} event
 */
export function noteCopy(event) {
  if (!event.isTrusted || !isOurs()) return;
  copiedAt = performance.now();
  // Whoever pressed the keys knows what they selected.
  if (shortcut && copiedAt - shortcut.timeStamp < ECHO_MS) return;
  const { clipboardData } = /** @type {ClipboardEvent} */ (event);
  let text = String(getSelection());
  const read = () => {
    text = event.defaultPrevented ? (clipboardData?.getData("text/plain") ?? "") : String(getSelection());
  };
  const stop = new AbortController();
  for (const node of event.composedPath()) node.addEventListener(event.type, read, { signal: stop.signal });
  /** @type {any} */ (window).scheduler.postTask(() => {
    stop.abort();
    if (text) report({ kind: "copy", text });
  });
}

/** Without hooks, this is all that shows of the Clipboard API. */
export function noteClipboardChange() {
  if (isActing() && window === top && performance.now() - copiedAt > ECHO_MS) report({ kind: "clipboard" });
}

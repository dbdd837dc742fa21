// Learns what a document asks of the browser: from hooks/prompts.js, or without hooks from the traces that it leaves.
import { noteClipboardChange, noteCopy, noteKey } from "./copies.js";
import { findPdfs } from "./pdfs.js";
import { printoutOf } from "./printout.js";
import { configure, isOurs, isPersonsBrowser, notePress, report, setActing } from "./reports.js";

/** Those whose state changes when the browser refuses a request. */
const WATCHED_PERMISSIONS =
  "geolocation notifications camera microphone midi clipboard-read local-fonts window-management idle-detection";
const PRINT_ECHO_MS = 1000;

/** @type {Set<string>} the permissions that have been reported since the last action began */
const reported = new Set();
/** @type {EventTarget[]} Kept, since these stop listening once they are collected. */
const watched = [];
let hasHooks = false;
let isPrintOurs = false;
let printedAt = -Infinity;

/** @param {string} name */
function statusOf(name) {
  const descriptor = /** @type {PermissionDescriptor} */ ({ name, sysex: true });
  return navigator.permissions.query(descriptor).catch(() => undefined);
}

/** @param {string} subject */
async function reportPermission(subject) {
  if (reported.has(subject) || !isOurs()) return;
  reported.add(subject);
  const state = (await statusOf(subject))?.state;
  const isOpen = isPersonsBrowser() && state !== "denied";
  report({ kind: "prompt", subject, answer: state === "granted" ? "granted" : isOpen ? "left" : "refused" });
}

function reportPrint(printed = document) {
  printedAt = performance.now();
  if (!isOurs() || isPrintOurs) return;
  const id = String(Math.random());
  const send = () => report({ kind: "print", id, ...printoutOf(printed) });
  send();
  // The browser prints a page once it has loaded. One that is closed at once never gets that far.
  if (printed.readyState !== "complete") printed.defaultView?.addEventListener("load", send, { once: true });
}

/** @param {Event} event */
function noteHookReport(event) {
  const { detail } = /** @type {CustomEvent<string>} */ (event);
  if (isOurs()) event.preventDefault();
  const facts = detail ? JSON.parse(detail) : undefined;
  if (facts?.kind === "permission") reportPermission(facts.subject);
  else if (facts?.kind === "print") reportPrint();
  else if (facts) report(facts);
}

/** @param {Event} event */
function notePopupPrint(event) {
  reportPrint(/** @type {Document} */ (/** @type {FocusEvent} */ (event).relatedTarget));
}

/** @param {Event} event */
function noteAfterPrint({ isTrusted }) {
  if (isTrusted) reportPrint();
}

/** document.open() removes listeners, and adding one twice does nothing. */
function addListeners() {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, notePress, true);
  for (const type of ["copy", "cut"]) addEventListener(type, noteCopy, true);
  addEventListener("keydown", noteKey, true);
  addEventListener("load", findPdfs);
  // This listener is the first, so the page has not yet undone what it changed for printing.
  if (!hasHooks && !isPersonsBrowser()) addEventListener("afterprint", noteAfterPrint, true);
}

function watchTraces() {
  navigator.clipboard?.addEventListener("clipboardchange", noteClipboardChange);
  // This outlives document.open(), with which pages write what they print.
  const printing = matchMedia("print");
  printing.onchange = () => performance.now() - printedAt < PRINT_ECHO_MS || reportPrint();
  watched.push(printing);
  new MutationObserver(addListeners).observe(document, { childList: true });
  if (window !== top) return;
  for (const name of WATCHED_PERMISSIONS.split(" ")) {
    statusOf(name).then((status) => {
      if (!status) return;
      watched.push(status);
      status.onchange = () => reportPermission(name);
    });
  }
}

/**
 * @param {string | null} channel on which the hooks report, if they run
 * @param {import("./reports.js").Settings} settings
 */
export function watchPrompts(channel, settings) {
  configure(settings);
  hasHooks = channel !== null;
  addListeners();
  if (!hasHooks && !settings.isPersons) watchTraces();
  if (!hasHooks) return;
  performance.addEventListener(`${channel} prompt`, noteHookReport);
  performance.addEventListener(`${channel} prompt print`, notePopupPrint);
}

export function beginAction() {
  addListeners();
  reported.clear();
  setActing(true);
}

/** @param {boolean} isExpected while the program itself prints the page */
export function expectPrint(isExpected) {
  isPrintOurs = isExpected;
}

export const endAction = () => setActing(false);

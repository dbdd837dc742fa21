// Sends the program what must not wait to be asked for, and knows whose doing it is.

/** The longest that an action takes. A program that was killed in the middle of one never says that it ended. */
const LONGEST_ACTION_MS = 60_000;

/**
 * @typedef {object} Settings
 * @property {string} token marks our reports among the console's messages
 * @property {boolean} isPersons the browser is a person's
 * @property {boolean} hasWindow a person may be using it too
 */

/** @type {Settings} */
let settings = { token: "", isPersons: false, hasWindow: false };
let actingUntil = 0;
let wasPersons = false;

/** @param {Settings} given */
export function configure(given) {
  settings = given;
}

export const isPersonsBrowser = () => settings.isPersons;
export const isActing = () => performance.now() < actingUntil;
/** Whether the page's last input came from the program, and not from a person at the window. */
export const isOurs = () => !wasPersons;

/** @param {boolean} acts */
export function setActing(acts) {
  actingUntil = acts ? performance.now() + LONGEST_ACTION_MS : 0;
  if (acts) wasPersons = false;
}

/** @param {Event} event */
export function notePress(event) {
  if (event.isTrusted && settings.hasWindow) wasPersons = !isActing();
}

/**
 * The console is the one way out that a document has from its first moment, and that a page cannot read.
 * @param {object} facts
 */
export function report(facts) {
  console.debug(settings.token + JSON.stringify(facts));
}

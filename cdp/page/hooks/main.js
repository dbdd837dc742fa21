// The only script that runs in the page's own world. It adds no global, and wraps no callback.
// A page that looks for it can find it, so stealth does without.
import { hookPrompts } from "./prompts.js";
import { hookTimers } from "./timers.js";
import { hideWrapping } from "./wrapping.js";

/**
 * @param {string} channel the name of the event that carries the reports
 * @param {boolean} isPersons whether the browser is a person's
 */
export default function installHooks(channel, isPersons) {
  hookTimers(channel);
  hookPrompts(`${channel} prompt`, isPersons);
  hideWrapping();
}

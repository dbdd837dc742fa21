// The characters that page text is cleared of, and the marks that we write with some of them.

/** Tag characters and zero-width marks draw nothing. Joiners stay, as scripts and emoji need them. */
const UNDRAWN = /[\u{E0000}-\u{E007F}\u200B\u2060-\u2064\uFEFF\u00AD]/gu;

/** Our own marks, among the characters that page text is cleared of. The program draws them after redacting. */
export const MARKS = { heading: "\u2061", bullet: "\u2062", border: "\u2063", cutBefore: "\u2060", cutAfter: "\u2064" };

/** Sent beyond the view on either side. The program drops most of it after redacting, and any cut secret with it. */
export const CUT_MARGIN = 240;

/** @param {string} text */
export const drawnText = (text) => text.replace(UNDRAWN, "").replace(/[\u2028\u2029]/g, " ");

/**
 * Marks struck text as Markdown does, since an old price must not read as the price.
 * @param {string} text
 * @param {{ isStruck: boolean }} holder
 */
export const withStrike = (text, { isStruck }) => (isStruck ? text.replace(/\S(.*\S)?/s, "~~$&~~") : text);

/**
 * Makes one run of two that are struck, as a currency's sign and its amount often are.
 * @param {string} before
 * @param {string} after
 */
export const joinRuns = (before, after) =>
  after.startsWith("~~") && before.endsWith("~~") ? before.slice(0, -2) + after.slice(2) : before + after;

// Takes a CSS selector apart, as far as css.js needs. The browser's own parser judges the pieces.

/**
 * @typedef {object} Compound
 * @property {string} combinator what joins it to the compound before: " ", ">", "+" or "~"
 * @property {string} native the part that is left to the browser
 * @property {string[]} attributes each with its brackets
 * @property {{ name: string, argument: string }[]} functions the pseudo-classes that css.js decides
 */

const OWN_PSEUDO_CLASS = /^:(scope|visible|not|is|where|has|has-text|text|text-is|text-matches)$/i;
const TOKEN = /\\[\da-f]{1,6}\s?|\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|::?[\w-]+|>>|./gis;

/**
 * Strings, escapes, names of pseudo-classes and whatever is in brackets are one piece each.
 * @param {string} selector
 */
export function piecesOf(selector) {
  /** @type {string[]} */
  const pieces = [];
  let depth = 0;
  for (const token of selector.match(TOKEN) ?? []) {
    if (depth > 0) pieces[pieces.length - 1] += token;
    else pieces.push(token);
    if (token === "(" || token === "[") depth++;
    if (token === ")" || token === "]") depth--;
    if (depth < 0) break;
  }
  if (depth !== 0) throw new SyntaxError("Its brackets do not match.");
  return pieces;
}

/**
 * @param {string[]} pieces
 * @param {string} separator
 */
export function splitAt(pieces, separator) {
  const parts = [""];
  for (const piece of pieces) {
    if (piece === separator) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim());
}

/** @param {string} text with or without quotes */
export const unquoted = (text) => (/^(["']).*\1$/s.test(text) ? text.slice(1, -1).replace(/\\(.)/gs, "$1") : text);

/** @param {string} text with CSS escapes */
export const unescaped = (text) =>
  text.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gis, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)));

/**
 * @param {string} selector without commas at its top level
 * @returns {Compound[]}
 */
function parseComplex(selector) {
  const pieces = piecesOf(/^[>+~]/.test(selector) ? `:scope${selector}` : selector);
  /** @type {Compound[]} */
  const compounds = [];
  let combinator = " ";
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at];
    if (/^[\s>+~]$/.test(piece)) {
      if (piece.trim() && combinator.trim()) throw new SyntaxError("Two combinators follow one another.");
      combinator = piece.trim() || combinator || " ";
      continue;
    }
    if (combinator) compounds.push({ combinator, native: "", attributes: [], functions: [] });
    combinator = "";
    const compound = compounds[compounds.length - 1];
    if (piece.startsWith("[")) {
      compound.attributes.push(piece);
    } else if (OWN_PSEUDO_CLASS.test(piece)) {
      const argument = pieces[at + 1]?.startsWith("(") ? pieces[++at].slice(1, -1).trim() : "";
      compound.functions.push({ name: piece.slice(1).toLowerCase(), argument });
    } else if (piece.startsWith("(") && piece.includes("[")) {
      // The browser would test the attribute's real value.
      throw new SyntaxError("Attributes can be tested inside :is, :where, :not and :has only.");
    } else {
      compound.native += piece;
    }
  }
  if (combinator) throw new SyntaxError("It ends where an element should be named.");
  return compounds;
}

/** @param {string} selector */
export function parseSelectorList(selector) {
  // A quote in a comment would hide an attribute test from this parser, and not from the browser's.
  if (selector.match(TOKEN)?.includes("/")) throw new SyntaxError("CSS takes a slash only inside quotes.");
  return splitAt(piecesOf(selector), ",").map(parseComplex);
}

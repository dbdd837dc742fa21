// Finds text anywhere in the document, whatever its letter case and however elements and white space split it.
import { areaOf, canScroll, touches, viewportBox } from "./boxes.js";
import { foldCase } from "./case_folding.js";
import { handleOf } from "./handles.js";
import { drawnText, isLegible, isTransparent } from "./legibility.js";
import { panesInView } from "./observe.js";
import { SWEEP_LIMIT_MS, sweep } from "./scrolling.js";
import { closest, descendantsOf, findDeep, focusedElement, isWithin, selfAndAncestors, parentOf } from "./tree.js";

const MOST_MATCHES = 200;
const MOST_UNFOLDED = 10;
const CONTEXT = 1000;
const CONTEXT_NODES = 100;
/** A character with those that folding may join to it: accents, and the later parts of a Korean syllable. */
const LETTER = /.(?:\p{M}|[\u1160-\u11ff])*/suy;

/** @typedef {{ position: number, offset: number }} Spot a node, and a character in it */

/** @param {string} text */
const squeezed = (text) => drawnText(foldCase(text)).replace(/\s/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/**
 * The first and last offset in the node's own text of the letter at an offset into its squeezed text.
 * @param {Text} node
 * @param {number} offset
 */
function unsqueezed({ data }, offset) {
  for (let at = 0, seen = 0; ;) {
    const isPlain = data[at] > " " && data[at] <= "~" && !(data[at + 1] > "~");
    LETTER.lastIndex = at;
    const letter = isPlain ? data[at] : (LETTER.exec(data)?.[0] ?? "");
    seen += isPlain ? 1 : squeezed(letter).length;
    if (seen > offset || at + letter.length >= data.length) return { first: at, last: at + letter.length - 1 };
    at += letter.length;
  }
}

/**
 * @param {Text} node
 * @param {Range} range all or part of it
 */
function isOnDisplay(node, range) {
  const element = /** @type {Element} */ (parentOf(node));
  if (areaOf(range.getBoundingClientRect()) === 0) return false;
  return isLegible(element, getComputedStyle(element));
}

/**
 * What a person sees of a node, if it is in view.
 * @param {Text} node
 */
function shownData(node) {
  if (node.data.trim() === "") return node.data;
  const range = new Range();
  range.selectNodeContents(node);
  const isFaded = closest(/** @type {Element} */ (parentOf(node)), (layer) => isTransparent(getComputedStyle(layer)));
  return isOnDisplay(node, range) && !isFaded ? node.data : "";
}

/**
 * The text before, in and after a stretch of nodes. The program cuts it short, once it is redacted.
 * @param {Text[]} nodes
 * @param {Spot} first
 * @param {Spot} last
 */
function surroundings(nodes, first, last) {
  /** @type {(from: number, step: 1 | -1) => string} */
  const beside = (from, step) => {
    let text = "";
    for (let n = 1; n <= CONTEXT_NODES && nodes[from + n * step] && text.length < CONTEXT; n++) {
      const shown = shownData(nodes[from + n * step]);
      text = step > 0 ? text + shown : shown + text;
    }
    return text;
  };
  const stretch = nodes
    .slice(first.position, last.position + 1)
    .map(({ data }) => data)
    .join("");
  const rest = shownData(nodes[last.position]).slice(last.offset + 1);
  const end = stretch.length - (nodes[last.position].length - last.offset - 1);
  return {
    before: (beside(first.position, -1) + shownData(nodes[first.position]).slice(0, first.offset)).slice(-CONTEXT),
    found: stretch.slice(first.offset, end),
    after: (rest + beside(last.position, 1)).slice(0, CONTEXT),
  };
}

/**
 * Drawn occurrences, with those that are a whole element's text first: "Row 25" before "Row 250".
 * @param {string} text
 * @param {Element} [root]
 */
function matchesOf(text, root = document.documentElement) {
  const wanted = squeezed(text);
  const nodes = wanted === "" || !root ? [] : descendantsOf(root).filter((node) => node instanceof Text);
  const pieces = nodes.map((node) => squeezed(node.data));
  const whole = pieces.join("");
  const matches = [];
  let [position, start] = [0, 0];
  /**
   * @param {number} at in the whole text, and no earlier than the time before
   * @param {"first" | "last"} end of the letter there
   */
  const spotAt = (at, end) => {
    while (start + pieces[position].length <= at) start += pieces[position++].length;
    return { position, offset: unsqueezed(nodes[position], at - start)[end] };
  };
  let at = nodes.length > 0 ? whole.indexOf(wanted) : -1;
  for (; at >= 0 && matches.length < MOST_MATCHES; at = whole.indexOf(wanted, at + wanted.length)) {
    const [first, last] = [spotAt(at, "first"), spotAt(at + wanted.length - 1, "last")];
    const node = nodes[first.position];
    const range = new Range();
    range.setStart(node, first.offset);
    range.setEnd(node, first.offset + 1);
    if (!isOnDisplay(node, range)) continue;
    matches.push({
      range,
      end: { node: nodes[last.position], offset: last.offset + 1 },
      element: /** @type {Element} */ (parentOf(node)),
      isWhole: pieces[first.position] === wanted,
      quote: () => surroundings(nodes, first, last),
    });
  }
  return matches.sort((a, b) => Number(b.isWhole) - Number(a.isWhole));
}

/** @param {string} text */
export const findText = (text) =>
  matchesOf(text).map(({ range, element, isWhole, quote }, position) => {
    const { before, found, after } = quote();
    const inView = touches(range.getBoundingClientRect(), viewportBox());
    const bytes = new TextEncoder().encode(found).length;
    return { position, handle: handleOf(element), isWhole, inView, bytes, before, found, after };
  });

/**
 * @param {string} text
 * @param {number} position among the matches
 */
export function revealText(text, position) {
  const match = matchesOf(text)[position];
  if (!match) return;
  match.element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  // The element can be far taller than the view.
  for (const scroller of [...selfAndAncestors(match.element)].filter(canScroll)) {
    const port = scroller === document.scrollingElement ? viewportBox() : scroller.getBoundingClientRect();
    const { top, bottom } = match.range.getBoundingClientRect();
    if (top < port.top || bottom > port.bottom)
      scroller.scrollBy({ top: top - (port.top + port.bottom) / 2, behavior: "instant" });
  }
}

/**
 * Selects a match, as a drag over it would. Returns whether the page allows that.
 * @param {string} text
 * @param {number} position among the matches
 */
export function selectText(text, position) {
  const match = matchesOf(text)[position];
  const selection = getSelection();
  if (!match || !selection) return false;
  // Keys go to the focus, which may be in a field or another frame.
  const focus = focusedElement();
  if (focus instanceof HTMLElement && !isWithin(match.element, focus)) focus.blur();
  window.focus();
  selection.setBaseAndExtent(match.range.startContainer, match.range.startOffset, match.end.node, match.end.offset);
  return selection.toString() !== "";
}

/**
 * A virtual list holds only the rows near its view, so far fewer elements than its height would suggest.
 * @param {Element} pane
 */
const looksVirtual = (pane) =>
  pane.scrollHeight > 3 * pane.clientHeight && pane.scrollHeight > 8 * (pane.textContent ?? "").length;

/**
 * Opens the closed details that hold the text, as the browser's own search does.
 * @param {string} text
 */
function unfold(text) {
  const holdsText = (/** @type {Element} */ details) => squeezed(details.textContent ?? "").includes(squeezed(text));
  const opened = [];
  while (opened.length < MOST_UNFOLDED) {
    const details = findDeep(document.documentElement, "details:not([open])").find(holdsText);
    if (!details) break;
    details.setAttribute("open", "");
    opened.push(details);
  }
  if (opened.length > 0 && matchesOf(text).length > 0) return true;
  for (const details of opened) details.removeAttribute("open");
  return false;
}

/**
 * Makes the page draw text that is folded away, or in a virtual list. Returns whether it did.
 * @param {string} text
 */
export async function uncoverText(text) {
  if (squeezed(text) === "") return false;
  if (unfold(text)) return true;
  const deadline = performance.now() + SWEEP_LIMIT_MS;
  for (const pane of panesInView.filter(looksVirtual)) {
    if (await sweep(pane, () => matchesOf(text, pane).length > 0, deadline)) return true;
  }
  return false;
}

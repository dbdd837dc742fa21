// Finds text anywhere in the document, whatever its letter case and however elements and white space split it.
import { areaOf, canScroll, touches, viewportBox } from "./boxes.js";
import { handleOf } from "./handles.js";
import { drawnText } from "./legibility.js";
import { panesInView } from "./observe.js";
import { SWEEP_LIMIT_MS, sweep } from "./scrolling.js";
import { collapse, descendantsOf, findDeep, lineOf, parentOf } from "./tree.js";

const MOST_MATCHES = 200;
const MOST_UNFOLDED = 10;

/** @param {string} text */
const squeezed = (text) => drawnText(text).toLowerCase().replace(/\s/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/**
 * The range of the character at an offset into the node's squeezed text.
 * @param {Text} node
 * @param {number} offset
 */
function rangeAt(node, offset) {
  let at = 0;
  for (let seen = 0; at < node.length - 1; at++) {
    seen += squeezed(node.data[at]).length;
    if (seen > offset) break;
  }
  const range = new Range();
  range.setStart(node, at);
  range.setEnd(node, at + 1);
  return range;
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
  for (
    let at = whole.indexOf(wanted);
    at >= 0 && nodes.length > 0 && matches.length < MOST_MATCHES;
    at = whole.indexOf(wanted, at + wanted.length)
  ) {
    while (start + pieces[position].length <= at) start += pieces[position++].length;
    const range = rangeAt(nodes[position], at - start);
    const element = /** @type {Element} */ (parentOf(nodes[position]));
    const isDrawn = areaOf(range.getBoundingClientRect()) > 0 && getComputedStyle(element).visibility === "visible";
    if (isDrawn) matches.push({ range, element, isWhole: pieces[position] === wanted });
  }
  return matches.sort((a, b) => Number(b.isWhole) - Number(a.isWhole));
}

/** @param {string} text */
export const countText = (text) => matchesOf(text).length;

/**
 * The elements that show the text, for clicking on it.
 * @param {string} text
 */
export const elementsWithText = (text) =>
  matchesOf(text).map(({ range, element, isWhole }) => ({
    handle: handleOf(element),
    isWhole,
    inView: touches(range.getBoundingClientRect(), viewportBox()),
  }));

/**
 * @param {string} text
 * @param {number} position among the matches
 */
export function revealText(text, position) {
  const match = matchesOf(text)[position];
  if (!match) return;
  match.element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  // The element can be far taller than the view.
  for (const scroller of [...lineOf(match.element)].filter(canScroll)) {
    const port = scroller === document.scrollingElement ? viewportBox() : scroller.getBoundingClientRect();
    const { top, bottom } = match.range.getBoundingClientRect();
    if (top < port.top || bottom > port.bottom)
      scroller.scrollBy({ top: top - (port.top + port.bottom) / 2, behavior: "instant" });
  }
  const { startContainer, startOffset } = match.range;
  return { text: collapse(startContainer.textContent?.slice(Math.max(0, startOffset - 40), startOffset + 1000) ?? "") };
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
  if (opened.length > 0 && countText(text) > 0) return true;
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

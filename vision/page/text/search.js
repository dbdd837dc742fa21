// Finds shown text anywhere in the document, whatever its letter case and however elements and white space split it.
import { areaOf, boxOf, rangeIn, touches, viewportBox } from "../dom/boxes.js";
import { elementOf, handleOf } from "../dom/handles.js";
import { summaryOf } from "../dom/names.js";
import { generatingSelector } from "../dom/style_rules.js";
import { childrenOf, closest, fits, isWithin, parentOf, shadowOf } from "../dom/tree.js";
import { fallbackLines } from "../layout/fallback.js";
import { isBlock, standsOff } from "../layout/flow.js";
import { generatedWords } from "../layout/generated.js";
import { CELL } from "../layout/tables.js";
import { pageNodes } from "../layout/view_tree.js";
import { isShown, shownBoxOf, showsText } from "../layout/visibility.js";
import { controlRunsWith } from "./control_runs.js";
import { drawnText, MARKS } from "./marks.js";
import { squeezed } from "./matching.js";

const MOST_MATCHES = 200;
const CONTEXT = 1000;
const CONTEXT_NODES = 100;
/** A character with those that folding may join to it: accents, and the later parts of a Korean syllable. */
const LETTER = /.(?:\p{M}|[\u1160-\u11ff])*/suy;
/** Where the style sheets do not tell which elements get text from them. */
const MOST_STYLES_READ = 5000;
const MOST_HIDDEN_IN_A_MATCH = 20;

/**
 * A text node, or an element that draws words without one. `key` is its text as it is searched.
 * `part` is set if that is a control's value or name.
 * @typedef {{ node: Text | Element, text: string, key: string, position: number, part?: string, block?: Element | null }} Run
 */
/** @typedef {{ run: Run, offset: number }} Spot */
/** @typedef {{ first: Spot, last: Spot, element: Element, isWhole: boolean }} Match */

/**
 * The first and last offset in the run's text of the letter at an offset into its key.
 * @param {Run} run
 * @param {number} offset
 */
function unsqueezed({ text }, offset) {
  for (let at = 0, seen = 0; ;) {
    const isPlain = text[at] > " " && text[at] <= "~" && !(text[at + 1] > "~");
    LETTER.lastIndex = at;
    const letter = isPlain ? text[at] : (LETTER.exec(text)?.[0] ?? "");
    seen += isPlain ? 1 : squeezed(letter).length;
    if (seen > offset || at + letter.length >= text.length) return { first: at, last: at + letter.length - 1 };
    at += letter.length;
  }
}

/** @param {Element} root */
export function runsBelow(root) {
  /** @type {Run[]} */
  const runs = [];
  const add = (/** @type {Text | Element} */ node, /** @type {string} */ text) =>
    text && runs.push({ node, text, key: squeezed(text), position: runs.length });
  const selector = generatingSelector();
  const generators = new Set(selector === "*" ? [] : root.querySelectorAll(selector));
  let stylesRead = 0;
  const visit = (/** @type {Element} */ parent, /** @type {boolean} */ isInShadow) => {
    for (const node of childrenOf(parent)) {
      if (node instanceof Text) add(node, node.data);
      if (!(node instanceof Element)) continue;
      const isUnknown = selector === "*" || isInShadow;
      const generates = isUnknown ? stylesRead++ < MOST_STYLES_READ : generators.has(node);
      const [before, after] = generates ? generatedWords(node) : ["", ""];
      add(node, before);
      if (node instanceof HTMLInputElement && /^(submit|button|reset)$/.test(node.type)) add(node, node.value);
      for (const line of fallbackLines(node)) add(node, ` ${line.replaceAll(MARKS.border, "|")} `);
      visit(node, isInShadow || Boolean(shadowOf(node)));
      add(node, after);
    }
  };
  visit(root, root.getRootNode() !== document || Boolean(shadowOf(root)));
  return runs;
}

/** @param {Run} run */
const elementOfRun = ({ node }) => (node instanceof Element ? node : /** @type {Element} */ (parentOf(node)));

/**
 * "Part 2" beside "37" is not "Part 237".
 * @param {Run} run
 */
const cellOf = (run) => closest(elementOfRun(run), (box) => fits(box, CELL));

/** @param {Run} run */
const blockOf = (run) =>
  (run.block ??= closest(elementOfRun(run), (element) => {
    const style = getComputedStyle(element);
    const isNumber = /\d/.test(run.key) && element === elementOfRun(run);
    return isBlock(style) || (isNumber && standsOff({ element, style, display: style.display, box: boxOf(element) }));
  }));

/**
 * Whether two runs that follow each other read as two words. Letters in boxes of their own are an animated word.
 * @param {Run} first
 * @param {Run} second
 */
const standApart = (first, second) => first.key.length + second.key.length > 2 && blockOf(first) !== blockOf(second);

/**
 * Good until the page changes.
 * @param {boolean} [expectsFades]
 * @returns {(run: Run) => boolean}
 */
export function shownTest(expectsFades) {
  const nodeOf = pageNodes(expectsFades);
  return (run) => {
    const holder = nodeOf(elementOfRun(run));
    if (!holder) return false;
    if (run.node instanceof Text) return Boolean(shownBoxOf(run.node, holder));
    return isShown(holder) && (run.part ? areaOf(holder.box) > 1 : showsText(holder));
  };
}

/**
 * Shown occurrences, with those that are a whole element's text first: "Row 25" before "Row 250".
 * @param {string} text
 * @param {Run[]} runs
 */
export function matchesIn(text, runs, shows = shownTest()) {
  const wanted = squeezed(text);
  const words = wanted === "" ? [] : runs.filter(({ key }) => key !== "");
  /** The offsets in it at which the text has white space. */
  const gaps = new Set(Array.from(text.matchAll(/\s+/g), ({ index }) => squeezed(text.slice(0, index)).length));
  /** @type {(key: string, at: number, matched: number) => boolean} */
  const goesOn = (key, at, matched) => key.startsWith(wanted.slice(matched, matched + key.length - at), at);
  /**
   * Where a match that starts there ends. It passes over what is hidden, as a reader does.
   * @param {number} word
   * @param {number} at
   */
  const endFrom = (word, at) => {
    let matched = words[word].key.length - at;
    const following = matched < wanted.length ? words.slice(word + 1, word + 2 + MOST_HIDDEN_IN_A_MATCH) : undefined;
    // The words are compared first, as it costs far more to find out what is shown.
    if (following?.every(({ key }) => !goesOn(key, 0, matched)) || !shows(words[word])) return;
    const cell = following && cellOf(words[word]);
    while (matched < wanted.length) {
      const previous = words[word];
      do word++;
      while (word < words.length && !shows(words[word]));
      if (word === words.length || !goesOn(words[word].key, 0, matched) || cellOf(words[word]) !== cell) return;
      // Digits, and the letters of scripts that have spaces, make no word across two blocks.
      const joinsWords = !gaps.has(matched) && /^[\p{Ll}\p{N}]{2}$/u.test(wanted.slice(matched - 1, matched + 1));
      if (joinsWords && standApart(previous, words[word])) return;
      matched += words[word].key.length;
    }
    return { word, at: words[word].key.length - (matched - wanted.length) - 1 };
  };
  /** @type {Match[]} */
  const matches = [];
  for (let word = 0, at = 0; word < words.length && matches.length < MOST_MATCHES; at++) {
    const run = words[word];
    at = run.key.indexOf(wanted[0], at);
    if (at < 0) word++;
    const end = at >= 0 && goesOn(run.key, at, 0) && endFrom(word, at);
    if (!end) continue;
    matches.push({
      first: { run, offset: unsqueezed(run, at).first },
      last: { run: words[end.word], offset: unsqueezed(words[end.word], end.at).last },
      element: elementOfRun(run),
      isWhole: run.key === wanted,
    });
    ({ word, at } = end);
  }
  return matches.sort((a, b) => Number(b.isWhole) - Number(a.isWhole));
}

export const allRuns = () => (document.documentElement ? runsBelow(document.documentElement) : []);

/**
 * The text before, in and after a match. The program cuts it short, once it is redacted.
 * @param {Match} match
 * @param {Run[]} runs
 * @param {(run: Run) => boolean} shows
 */
function quote({ first, last }, runs, shows) {
  const textOf = (/** @type {Run} */ run) => (run.key === "" || shows(run) ? run.text : "");
  /** @type {(from: Run, step: 1 | -1) => string} */
  const beside = (from, step) => {
    let text = "";
    for (let n = 1, last = from; n <= CONTEXT_NODES && runs[from.position + n * step] && text.length < CONTEXT; n++) {
      const run = runs[from.position + n * step];
      const shown = textOf(run);
      const gap = run.key !== "" && shown !== "" && standApart(last, run) ? " " : "";
      if (run.key !== "" && shown !== "") last = run;
      text = step > 0 ? text + gap + shown : shown + gap + text;
    }
    return text;
  };
  const stretch = runs
    .slice(first.run.position, last.run.position + 1)
    .map(textOf)
    .join("");
  const rest = last.run.text.slice(last.offset + 1);
  return {
    before: drawnText((beside(first.run, -1) + stretch.slice(0, first.offset)).slice(-CONTEXT)),
    found: drawnText(stretch.slice(first.offset, stretch.length - rest.length)),
    after: drawnText((rest + beside(last.run, 1)).slice(0, CONTEXT)),
  };
}

/** @param {Match} match */
export const startBoxOf = ({ first: { run, offset } }) =>
  run.node instanceof Element ? boxOf(run.node) : rangeIn(run.node, offset, offset + 1).getBoundingClientRect();

/** Scrolling to a match changes what is shown, and so how a new search would count. */
let lastSearch = { text: "", matches: /** @type {Match[]} */ ([]) };

/**
 * @param {string} text
 * @param {boolean} inControls also in their values and names, which come last
 */
export function findText(text, inControls) {
  const [runs, shows] = [allRuns(), shownTest()];
  const inText = matchesIn(text, runs, shows);
  const held = inControls && squeezed(text) !== "" ? controlRunsWith(text) : [];
  const isTold = (/** @type {Run} */ run) => inText.some(({ element }) => isWithin(element, elementOfRun(run)));
  const matches = [...inText, ...held.flatMap((run) => (isTold(run) ? [] : matchesIn(text, [run], shows)))];
  lastSearch = { text, matches: matches.slice(0, MOST_MATCHES) };
  return lastSearch.matches.map((match, position) => {
    const { run } = match.first;
    const { before, found, after } = quote(match, run.part ? [run] : runs, shows);
    const inView = touches(startBoxOf(match), viewportBox());
    const bytes = new TextEncoder().encode(found).length;
    const control = run.part && { part: run.part, ...summaryOf(match.element) };
    const { isWhole, element } = match;
    return { position, handle: handleOf(element), isWhole, inView, bytes, control, before, found, after };
  });
}

/**
 * @param {string} text
 * @param {number} position among the matches
 * @returns {Match | undefined}
 */
export function matchAt(text, position) {
  const match = lastSearch.text === text ? lastSearch.matches[position] : undefined;
  const stands = (/** @type {Spot} */ { run }) =>
    run.node.isConnected && (run.node instanceof Element || run.node.data === run.text);
  return match && stands(match.first) && stands(match.last) ? match : matchesIn(text, allRuns())[position];
}

/**
 * Whether what a frame holds can be read.
 * @param {number} handle
 */
export function showsFrame(handle) {
  const frame = elementOf(handle);
  const node = frame && pageNodes()(frame);
  return node !== undefined && isShown(node) && areaOf(node.box) > 1;
}

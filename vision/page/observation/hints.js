// Something to go by for a control without a name: the words that stand beside it, its icon, or a clue in the markup.
import { isNativeToggle, takesText, widgetRole } from "../dom/roles.js";
import { collapse, fits, parentOf } from "../dom/tree.js";
import { shownPhrases } from "../layout/shown_phrases.js";

const FIELD =
  "input:not([type=hidden]), select, textarea, [contenteditable], " +
  "[role=switch], [role=checkbox], [role=radio], [role=combobox], [role=textbox], [role=slider], [role=spinbutton]";
const CELL = "td, th, [role=cell], [role=gridcell]";
const TOGGLE_CLASS = /switch|toggle|check|radio/i;
const SAYING_ATTRIBUTES =
  `data-tooltip-content data-tooltip data-original-title data-bs-original-title data-title data-tip
  data-action data-command data-cmd data-label`.split(/\s+/);
const ICON_CLASS =
  /(^|[-_])(icon|ico|glyph|glyphicon)[-_]+\w|^(fa|bi|mdi|octicon|lucide|ri|ti|pi|ph|bx|codicon|dashicons)-\w/;
const ICON_STYLE =
  /[-_](solid|regular|light|outlined?|fw|xs|sm|md|lg|xl|small|large|only|button|btn|container|selectable|wrap\w*|\d\w*)$/;
/** What frameworks for style call spacing, colours and the like, and the names that build tools make up. */
const UTILITY_CLASS = new RegExp(
  `[:/[\\]!.]|\\d|^(css|sc|jsx?|ng|svelte|tw)-|^[-_]?([mp][trblxyse]?|[whzd]|gap|min|max|size|text|font|bg|border|ring|
  shadow|rounded|outline|flex|grid|col|row|items|justify|self|align|float|block|inline|hidden|relative|absolute|fixed|
  inset|top|left|right|bottom|overflow|cursor|select|transition|duration|ease|opacity|shrink|grow|leading|tracking|
  truncate|whitespace|appearance|pointer|fill|stroke|group|peer|space|form|btn|button|ui|active|checked|selected)(-|$)`.replace(
    /\n */g,
    "",
  ),
);
const LEVELS_CLIMBED = 4;
const SIBLINGS_READ = 6;
const PARTS_READ = 6;
const MOST_CLASSES = 3;
/** In characters. Longer text beside a field explains it, and is no label. */
const LONGEST_LABEL = 100;
/** A label and its explanation. */
const MOST_LINES = 2;

/** @param {Node} node */
const holdsField = (node) => node instanceof Element && (fits(node, FIELD) || node.querySelector(FIELD) !== null);

/** @param {Node[]} nodes */
function labelIn(nodes) {
  const phrases = shownPhrases(nodes, MOST_LINES + 1, (part) => widgetRole(part) === "button" || fits(part, "h1, h2"));
  return phrases.length <= MOST_LINES && phrases[0]?.length <= LONGEST_LABEL ? phrases[0] : "";
}

/**
 * The nearest words among its siblings on one side, up to the next field. A `label` counts for more than nearer text.
 * @param {Element} box
 * @param {"previousSibling" | "nextSibling"} step
 */
function wordsBeside(box, step) {
  const run = [];
  let node = box[step];
  for (; node && !holdsField(node) && run.length < SIBLINGS_READ; node = node[step]) run.push(node);
  const label = run.find((each) => each instanceof HTMLLabelElement && !each.control);
  const texts = (label ? [label] : run).values().map((each) => labelIn([each]));
  return { text: texts.find(Boolean) ?? "", isLabel: label !== undefined, meetsField: node !== null };
}

/**
 * The header of a cell's column, or else the cell before it.
 * @param {Element} cell
 */
function labelOfCell(cell) {
  const row = cell.parentElement;
  const first = cell.closest("table, [role=table], [role=grid], [role=treegrid]")?.querySelector("tr, [role=row]");
  const isHeaderRow =
    first && first !== row && first.childElementCount === row?.childElementCount && !fits(first, ":has(> td input)");
  const header = isHeaderRow && first.children[[...row.children].indexOf(cell)];
  if (header && fits(header, "th, thead td, [role=columnheader]"))
    return shownPhrases([header], 1, () => false)[0] ?? "";
  const before = cell.previousElementSibling;
  return before && !holdsField(before) ? labelIn([before]) : "";
}

/** @param {Element} field */
function labelBeside(field) {
  let fallback = "";
  /** @type {Element | null} */
  let box = field;
  for (let level = 0; box && box !== document.body && level < LEVELS_CLIMBED; level++, box = parentOf(box)) {
    if (fits(box, CELL)) return labelOfCell(box) || fallback;
    const [before, after] = [wordsBeside(box, "previousSibling"), wordsBeside(box, "nextSibling")];
    // A box or a radio button comes before its words, and a floating label after its field.
    if (after.text && (isNativeToggle(field) || (after.isLabel && !before.text))) return after.text;
    if (before.text) return before.text;
    fallback ||= after.meetsField ? "" : after.text;
    if (before.meetsField) break;
  }
  return fallback;
}

/** @param {Element} part */
function fileOf(part) {
  const address = part.getAttribute("src") ?? part.getAttribute("href") ?? part.getAttribute("xlink:href") ?? "";
  const path = address.replace(/^(data|javascript|blob):.*|\?[^#]*/gs, "");
  return path.split(/[/#]/).findLast((piece) => piece !== "" && !/^[\da-f]{16}/.test(piece));
}

/** @param {Element} part */
const iconOf = (part) =>
  part.getAttribute("data-icon") ||
  /^\w+Icon$/.exec(part.getAttribute("data-testid") ?? "")?.[0] ||
  (fits(part, "img, use") && fileOf(part)) ||
  [...part.classList].findLast((name) => ICON_CLASS.test(name) && !ICON_STYLE.test(name));

/** @param {Element} part */
const tellingClassesOf = (part) =>
  [...part.classList]
    .filter((name) => !UTILITY_CLASS.test(name))
    .slice(0, MOST_CLASSES)
    .join(" ");

/**
 * @param {Element} element
 * @param {boolean} isToggle it is drawn as one
 */
export function hintFor(element, isToggle) {
  const parts = [element, ...Array.prototype.slice.call(element.querySelectorAll("*"), 0, PARTS_READ)];
  const clues = [
    () => (isToggle || fits(element, FIELD)) && labelBeside(element),
    () => SAYING_ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean),
    () => parts.map((part) => part.getAttribute("title")).find(Boolean),
    () => parts.map(iconOf).findLast(Boolean),
    () => (takesText(element) || TOGGLE_CLASS.test(element.classList[0] ?? "")) && labelBeside(element),
    () => element.getAttribute("name"),
    () => /^[a-z][\w-]*$/i.exec(element.getAttribute("id") ?? "")?.[0],
    () => fileOf(element),
    () => parts.map(tellingClassesOf).find(Boolean),
    () => labelBeside(element),
  ];
  const found = clues.values().map((clue) => clue());
  return collapse(found.find(Boolean) || element.localName);
}

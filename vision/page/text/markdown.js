// The whole document as compact Markdown.
import { areaOf, boxOf } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { areasOf } from "../dom/image_maps.js";
import { nameOf } from "../dom/names.js";
import { controlOf, declaredRole, isFrame, isNativeField, isNativeToggle, widgetRole } from "../dom/roles.js";
import { collapse, fits } from "../dom/tree.js";
import { isPrivate, valueOf } from "../dom/values.js";
import { fallbackLines } from "../layout/fallback.js";
import { isBlock, isStack, looksLikeRow, standsOff } from "../layout/flow.js";
import { numberOf, shownGeneratedWords } from "../layout/generated.js";
import { captionOf, shownPartOf } from "../layout/shown_text.js";
import { DITTO, furtherColumnsOf, spannedColumnsBefore } from "../layout/tables.js";
import { buildPageTree } from "../layout/view_tree.js";
import { isRendered, isShown } from "../layout/visibility.js";
import { drawnStateOf, sortOf } from "../observation/drawn_states.js";
import { drawnText, joinRuns, MARKS, withStrike } from "./marks.js";

/** @typedef {import("../layout/view_tree.js").ViewNode} ViewNode */

/** Stand for a space that must survive, and on both sides of a frame's handle. Page text is cleared of them. */
const HARD_SPACE = "\u0001";
const FRAME_MARK = "\u0002";

/** @param {string} text */
const pageText = (text) => text.replaceAll(HARD_SPACE, "").replaceAll(FRAME_MARK, "");

/** @param {Element} element */
const isRow = (element) => element.localName === "tr" || declaredRole(element) === "row";

/**
 * @param {boolean} isChecked
 * @param {boolean} [isMixed]
 */
const tick = (isChecked, isMixed) => (isMixed ? " [-] " : isChecked ? " [x] " : " [ ] ");

/** @param {Element} element */
const holdsValue = (element) =>
  isNativeField(element) ||
  isPrivate(element) ||
  element instanceof HTMLSelectElement ||
  /^(slider|spinbutton)$/.test(widgetRole(element));

/** @param {Element} element */
const fieldText = (element) =>
  ` [${pageText(nameOf(element))}: ${isPrivate(element) ? "withheld" : pageText(drawnText(valueOf(element)))}] `;

/**
 * @param {ViewNode} row
 * @param {ViewNode[]} cells
 * @param {boolean} links
 */
function rowText(row, cells, links) {
  const texts = cells.map((cell) => collapse(convert(cell, links)).replaceAll("|", "\\|"));
  if (!isShown(row) && !texts.some(Boolean)) return "";
  const spanning = cells.map(
    ({ element }, at) =>
      `${DITTO} ${MARKS.border} `.repeat(spannedColumnsBefore(element)) +
      texts[at] +
      ` ${MARKS.border}`.repeat(furtherColumnsOf(element)),
  );
  const isHeader = cells.every(({ element }) => fits(element, "th, [role=columnheader]"));
  const line = (/** @type {string[]} */ parts) => ["\n", ...parts, "\n"].join(` ${MARKS.border} `);
  return line(spanning) + (isHeader ? line(texts.map(() => MARKS.bullet)) : "");
}

/**
 * None unless the node is a row of cells and nothing else. A table that holds tables is layout.
 * @param {ViewNode} node
 */
function cellsOf({ element, children }) {
  if (children.some((child) => child instanceof Text && child.data.trim() !== "")) return [];
  const parts = children.flatMap((child) => (child instanceof Text ? [] : child));
  const isRowOfBoxes = () => parts.every(isBlock) && looksLikeRow(element, parts);
  return (isRow(element) || isRowOfBoxes()) && !element.querySelector("table, iframe") ? parts : [];
}

/** @param {Element} item */
const bulletOf = (item) => (numberOf(item) === undefined ? MARKS.bullet : `${numberOf(item)}.`);

/**
 * @param {Element} element
 * @param {string} inner
 * @param {boolean} links
 */
function decorate(element, inner, links) {
  const level = /^h([1-6])$/.exec(element.localName)?.[1];
  if (level) return `${MARKS.heading.repeat(Number(level))} ${collapse(inner)}`;
  if (element.localName === "pre") return `\`\`\`\n${inner}\n\`\`\``;
  if (element instanceof HTMLLIElement)
    return `${bulletOf(element)} ${inner.trim().replace(/\n\s*/g, `\n${HARD_SPACE.repeat(2)}`)}`;
  const isLink = element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement;
  return links && isLink && /^(https?|mailto|tel):/.test(element.href)
    ? `[${collapse(inner)}](${element.href})`
    : inner;
}

/**
 * @param {ViewNode} node
 * @param {boolean} links
 */
function contentOf(node, links) {
  const keepsSpaces = node.style.whiteSpaceCollapse !== "collapse";
  const [before, after] = shownGeneratedWords(node);
  const fallback = fallbackLines(node.element).map((line) => (isShown(node) ? `\n${line}\n` : ""));
  let content = pageText(captionOf(node) + fallback.join("") + before);
  for (const child of node.children) {
    if (child instanceof Text) {
      const shown =
        child.data.trim() !== ""
          ? shownPartOf(child, node)
          : keepsSpaces && !isShown(node)
            ? ""
            : drawnText(child.data);
      const text = withStrike(pageText(shown), node);
      const spaced = keepsSpaces
        ? text.replaceAll("\t", "    ").replaceAll(" ", HARD_SPACE)
        : text.replace(/^\u00A0{2,}/, (indent) => HARD_SPACE.repeat(indent.length)).replace(/\s+/g, " ");
      content = joinRuns(content, spaced);
    } else if (!isNativeToggle(child.element) || isShown(node)) {
      content = joinRuns(content, convert(child, links));
    }
  }
  return content + pageText(after);
}

/**
 * What an element without text or a role draws: a switch, a tick, or a named icon, which may be all that a list says of a person.
 * @param {Element} element
 */
function wordlessText(element) {
  if (areaOf(boxOf(element)) === 0 || element instanceof HTMLFormElement || element.querySelector("input")) return "";
  const state = drawnStateOf(element, true);
  const isNamed = element.ariaLabel || element.getAttribute("title");
  return (
    (isNamed ? ` ${pageText(nameOf(element))} ` : "") + (/^(on|off|checked)$/.test(state) ? tick(state !== "off") : "")
  );
}

/**
 * What the observation says of a control besides its text.
 * @param {Element} element
 * @param {string} content
 */
function withControl(element, content) {
  const control = controlOf(element);
  if (isNativeToggle(control))
    return isRendered(control) ? content : tick(control.checked, control.indeterminate) + content;
  const sort = sortOf(element);
  if (sort) return `${content} (sorted ${sort})`;
  if (!widgetRole(element)) return content.trim() === "" ? wordlessText(element) || content : content;
  const words = content.trim() === "" ? ` ${pageText(nameOf(element))} ` : content;
  return element.ariaChecked === null
    ? (content.trim() === "" && wordlessText(element)) || words
    : tick(element.ariaChecked === "true", element.ariaChecked === "mixed") + words;
}

/**
 * @param {ViewNode} node
 * @param {boolean} links
 * @returns {string}
 */
function convert(node, links) {
  const { element } = node;
  const shows = isShown(node);
  if (isFrame(element))
    return shows && areaOf(node.box) > 1 ? `\n${FRAME_MARK}${handleOf(element)}${FRAME_MARK}\n` : "";
  if (element.localName === "br") return "\n";
  if (element instanceof HTMLImageElement) {
    // One that is loaded when it is scrolled to has no size yet.
    const name = shows && (!element.complete || captionOf(node)) ? pageText(nameOf(element, false)) : "";
    const areas = shows ? areasOf(element).map((area) => decorate(area, pageText(nameOf(area)), links)) : [];
    return ["", name && `![${name}]`, ...areas, ""].join(name || areas.length > 0 ? " " : "");
  }
  // It counts wherever its parent is shown, since pages hide the input and draw one of their own beside it.
  if (isNativeToggle(element)) return isRendered(element) ? tick(element.checked, element.indeterminate) : "";
  if (holdsValue(element)) return shows ? fieldText(element) : "";
  const cells = cellsOf(node);
  if (cells.length > 0) return rowText(node, cells, links);

  const content = shows ? withControl(element, contentOf(node, links)) : contentOf(node, links);
  const text =
    content.trim() === "" && !(shows && element.localName === "a") ? content : decorate(element, content, links);
  if (isBlock(node) || (node.display === "inline-block" && isStack(node))) return `\n${text}\n`;
  return (node.display.startsWith("inline-") && text.length > 1) || standsOff(node) ? ` ${text} ` : text;
}

/**
 * Text, and in its place the handle of each frame.
 * @param {boolean} links whether to give the addresses of links
 * @returns {(string | number)[]}
 */
export function markdown(links) {
  const { root, isComplete } = buildPageTree();
  let text = root ? convert(root, links) : "";
  if (!isComplete) text += "\n(The rest of the page is too much to read. find_text searches all of it.)";
  const lines = text.split("\n").map(collapse).filter(Boolean);
  const pieces = lines.join("\n").replaceAll(HARD_SPACE, " ").split(FRAME_MARK);
  return pieces.map((piece, position) => (position % 2 === 1 ? Number(piece) : piece));
}

// Reads a view tree aloud: its text and its controls, in order.
import { areaOf, canScroll, overlap, touches } from "./boxes.js";
import { controlItem, signOfControl } from "./controls.js";
import { handleOf } from "./handles.js";
import { coverOf, pointsOn, surfaceOf } from "./hit_test.js";
import { isLegible, isTransparent, MARKS, textInView } from "./legibility.js";
import { Lines } from "./lines.js";
import { nameOf } from "./names.js";
import { declaredRole, isDialog, isEditingHost, isFrame, widgetRole } from "./roles.js";
import { collapse, elementAt, isWithin } from "./tree.js";

/** @typedef {import("./view_tree.js").ViewNode} ViewNode */
/**
 * What an element's ancestors mean for it.
 * @typedef {object} Surroundings
 * @property {boolean} [silent] its text is invisible, or has been said as a control's name
 * @property {boolean} [inControl]
 * @property {boolean} [inCell]
 */

const LONGEST_TEXT_AS_NAME = 100;
const TALLEST_INLINE_BLOCK = 64;
const SMALLEST_PANE = 30;

/** @param {ViewNode} node */
const elementChildren = (node) => node.children.flatMap((child) => (child instanceof Text ? [] : [child]));

/**
 * @param {ViewNode} node
 * @param {(node: ViewNode) => unknown} matches
 * @returns {boolean}
 */
const hasBelow = (node, matches) => elementChildren(node).some((child) => matches(child) || hasBelow(child, matches));

/** @param {ViewNode} node */
const isBlock = ({ style }) => !/^(inline|contents|ruby|math)/.test(style.display);

/** @param {ViewNode} node */
const isCell = ({ element, style }) =>
  style.display === "table-cell" || /^(cell|gridcell|columnheader|rowheader)$/.test(declaredRole(element));

/** @param {ViewNode} node */
const isPane = ({ element, style, box }) =>
  /auto|scroll/.test(style.overflow) &&
  Math.min(box.width, box.height) >= SMALLEST_PANE &&
  element !== document.documentElement &&
  element !== document.scrollingElement &&
  canScroll(element);

/**
 * Whether two boxes are short and side by side, as the parts of a row built from blocks are.
 * @param {DOMRect} left
 * @param {DOMRect} right
 */
const shareRow = (left, right) =>
  right.left >= left.right - 1 &&
  Math.min(left.bottom, right.bottom) > Math.max(left.top, right.top) &&
  Math.max(left.height, right.height) <= TALLEST_INLINE_BLOCK;

/**
 * @param {ViewNode} node
 * @returns {string}
 */
function shownText(node) {
  if (isTransparent(node.style)) return "";
  const parts = node.children.map((child) => {
    if (child instanceof Text) return node.style.visibility === "visible" ? textInView(child, node.innerClip) : "";
    return widgetRole(child.element) ? " " : shownText(child);
  });
  return isBlock(node) ? ` ${parts.join("")} ` : parts.join("");
}

export class Reading {
  lines = new Lines();
  /** @type {Element[]} for each control that is in view and cannot be reached, what is on top of it */
  covers = [];
  /** @type {Set<Element>} */
  listed = new Set();
  /** @type {Element[]} */
  panes = [];

  /** @param {number} mostPoints for each control; a frame needs spares, as its parents may cover some */
  constructor(mostPoints) {
    this.mostPoints = mostPoints;
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} outer
   */
  read(node, outer) {
    const { element } = node;
    const inner = { ...outer, silent: outer.silent || isTransparent(node.style) };
    if (isFrame(element)) return this.#readFrame(node, inner);
    const showsDialog = isDialog(element) && !inner.silent && node.style.visibility === "visible";
    if (showsDialog) this.lines.add({ kind: "dialog", text: nameOf(element, false) });
    this.#open(node, inner);
    if (!this.#readControl(node, inner)) this.#readPane(node);
    if (!isEditingHost(element) || !this.listed.has(element)) this.#readChildren(node, inner);
    this.#close(node, outer);
    if (showsDialog) this.lines.add({ kind: "dialogEnd" });
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner updated for the node's children
   */
  #open(node, inner) {
    const { element } = node;
    if (isCell(node)) {
      inner.inCell = true;
      if (!inner.silent) this.lines.write(` ${MARKS.border} `);
    } else if (elementChildren(node).some(isCell)) {
      this.lines.forceBreak();
    } else if (isBlock(node) || element.localName === "br" || element.localName === "text") {
      this.#separate(inner);
    }
    const level = /^h([1-6])$/.exec(element.localName)?.[1];
    if (level) this.lines.setPrefix(`${MARKS.heading.repeat(Number(level))} `);
    const alt = element instanceof HTMLImageElement && touches(node.box, node.clip) ? element.alt.trim() : "";
    if (alt && !inner.silent && node.style.visibility === "visible") this.lines.write(` (image: ${alt}) `);
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} outer
   */
  #close(node, outer) {
    if (elementChildren(node).some(isCell)) this.lines.forceBreak();
    else if (isBlock(node) && !isCell(node)) this.#separate(outer);
    if (/^h[1-6]$/.test(node.element.localName)) this.lines.setPrefix("");
  }

  /** @param {Surroundings} surroundings */
  #separate({ inCell }) {
    if (inCell) this.lines.write(" ");
    else this.lines.breakLine();
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner
   */
  #readChildren(node, inner) {
    const keepsSpaces = node.style.whiteSpace.startsWith("pre") && !inner.inCell;
    /** @type {boolean | undefined} */
    let legible;
    /** @type {DOMRect | undefined} */
    let previous;
    for (const child of node.children) {
      if (!(child instanceof Text)) {
        const isBeside = previous && isBlock(child) && !isCell(child) && shareRow(previous, child.box);
        if (isBeside) this.lines.standBeside();
        this.read(child, inner);
        if (isBlock(child) && areaOf(child.box) > 0) previous = child.box;
      } else if (child.data.trim() === "" && !keepsSpaces) {
        this.lines.write(" ");
      } else if (!inner.silent && areaOf(node.innerClip) > 1 && (legible ??= isLegible(node.element, node.style))) {
        this.lines.write(textInView(child, node.innerClip), keepsSpaces);
      }
    }
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner updated for the node's children
   * @returns {boolean} whether the node became an item
   */
  #readControl(node, inner) {
    const { element } = node;
    if (element instanceof HTMLLabelElement && element.control) return this.#readLabel(node, element.control, inner);
    const isWidget = widgetRole(element) !== "";
    const sign = isWidget || inner.inControl ? undefined : signOfControl(element, node.style);
    if (!isWidget && !sign) return false;
    const holdsControls = hasBelow(
      node,
      (below) => widgetRole(below.element) || isFrame(below.element) || signOfControl(below.element, below.style),
    );
    if (sign === "wiring" && (holdsControls || isPane(node))) return false;

    const text = collapse(shownText(node));
    // A card is a control, but its text is the page's and its parts are controls of their own.
    const isCard = !isWidget && (holdsControls || text.length > LONGEST_TEXT_AS_NAME);
    if (isCard && text === "" && !nameOf(element, false)) return false;
    const name = isWidget ? nameOf(element) : nameOf(element, false) || text || nameOf(element);
    if (!this.#list(element, node.clip, { name, text: isCard || inner.silent ? "" : text })) return false;
    inner.inControl = !isCard;
    inner.silent ||= !isCard;
    return true;
  }

  /**
   * @param {ViewNode} node
   * @param {Element} control
   * @param {Surroundings} inner
   */
  #readLabel(node, control, inner) {
    const isHidden =
      control.matches("input") &&
      (surfaceOf(control) !== control || !touches(control.getBoundingClientRect(), node.clip));
    if (isHidden && /checkbox|radio|button/.test(widgetRole(control))) this.#list(control, node.clip, {});
    inner.inControl = true;
    const text = collapse(shownText(node));
    inner.silent ||=
      text.length <= LONGEST_TEXT_AS_NAME && surfaceOf(control) !== undefined && nameOf(control).includes(text);
    return false;
  }

  /**
   * @param {Element} element
   * @param {import("./boxes.js").Box} clip
   * @param {{ role?: string, name?: string, text?: string }} known
   */
  #list(element, clip, known) {
    if (this.listed.has(element)) return false;
    const points = pointsOn(element, clip, this.mostPoints);
    if (points.length > 0) {
      this.listed.add(element);
      this.lines.add(controlItem(element, points, known));
      return true;
    }
    const cover = element.checkVisibility({ visibilityProperty: true }) ? coverOf(element, clip) : null;
    if (cover && !isWithin(cover, element) && !isWithin(element, cover)) this.covers.push(cover);
    return false;
  }

  /** @param {ViewNode} node */
  #readPane(node) {
    if (!isPane(node)) return;
    const { left, top, right, bottom } = overlap(node.box, node.clip);
    /** @type {import("./boxes.js").Point} */
    const point = [Math.floor((left + right) / 2), Math.floor((top + bottom) / 2)];
    if (!touches(node.box, node.clip) || !isWithin(elementAt(...point), node.element)) return;
    this.panes.push(node.element);
    this.lines.add(controlItem(node.element, [point], { role: "scrollable", name: nameOf(node.element, false) }));
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner
   */
  #readFrame({ element, box, clip }, inner) {
    if (inner.silent || pointsOn(element, clip, 1).length === 0) return;
    this.listed.add(element);
    this.lines.add(frameItem(element, overlap(box, clip)));
  }
}

/**
 * @param {Element} element
 * @param {import("./boxes.js").Box} [visible] nothing if it is out of view
 */
export const frameItem = (element, visible) => ({
  kind: "frame",
  handle: handleOf(element),
  text: nameOf(element, false),
  visible,
});

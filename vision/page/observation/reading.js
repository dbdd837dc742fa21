// Reads a view tree aloud: its text and its controls, in order.
import { areaOf, boxOf, overlap, plainBox, touches } from "../dom/boxes.js";
import { inputsByFace } from "../dom/faces.js";
import { handleOf } from "../dom/handles.js";
import { coverOf, pointsOn, worksThroughLabel } from "../dom/hit_test.js";
import { areasOf } from "../dom/image_maps.js";
import { nameOf } from "../dom/names.js";
import { controlOf, isDialog, isDisabled, isEditingHost, isFrame, widgetRole } from "../dom/roles.js";
import { collapse, elementAt, isWithin } from "../dom/tree.js";
import { isBlock, isCell, isPane, isWideInlineBox, shareRow } from "../layout/flow.js";
import { captionOf, shownPartOf, shownText } from "../layout/shown_text.js";
import { MARKS, withStrike } from "../text/marks.js";
import { controlItem, signOfControl } from "./controls.js";
import { Lines } from "./lines.js";

/** @typedef {import("../dom/boxes.js").Box} Box */
/** @typedef {import("../dom/boxes.js").Point} Point */
/** @typedef {import("../layout/view_tree.js").ViewNode} ViewNode */
/**
 * What an element's ancestors mean for it.
 * @typedef {object} Surroundings
 * @property {boolean} [silent] its text is invisible, or has been said as a control's name
 * @property {boolean} [inControl]
 * @property {boolean} [inCell]
 */

/** In bytes, as the program cuts names. */
const LONGEST_TEXT_AS_NAME = 150;
/** A taller cell lays out a page, and its paragraphs keep their lines. */
const TALLEST_DATA_CELL = 200;

/** @param {string} text */
const isShortEnoughForName = (text) =>
  text.length * 3 <= LONGEST_TEXT_AS_NAME || new TextEncoder().encode(text).length <= LONGEST_TEXT_AS_NAME;

/**
 * @param {Box} box
 * @returns {Point}
 */
const middleOf = ({ left, top, right, bottom }) => [Math.floor((left + right) / 2), Math.floor((top + bottom) / 2)];

/**
 * True of most links, whose text then need not be measured.
 * @param {Element} element
 * @param {string} name
 */
const isNamedByItsText = (element, name) =>
  name !== "" && isShortEnoughForName(name) && name === collapse(element.textContent ?? "");

export class Reading {
  lines = new Lines();
  /** @type {Element[]} for each control that is in view and cannot be reached, what is on top of it */
  covers = [];
  /** @type {Set<Element>} */
  listed = new Set();
  /** @type {Element[]} */
  panes = [];
  /** @type {Map<Element, { clip: Box, points: Point[] }>} hit tests are the dearest part of a reading */
  #tested = new Map();
  /** @type {Map<Element, string>} a field's name is needed at its label too */
  #names = new Map();
  #inputsByFace = inputsByFace();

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
    const inner = { ...outer, silent: outer.silent || node.isFaded };
    if (isFrame(element)) return this.#readFrame(node, inner);
    const showsDialog =
      isDialog(element) && !inner.silent && node.style.visibility === "visible" && node.children.length > 0;
    if (showsDialog) this.lines.add({ kind: "dialog", text: nameOf(element, false) });
    const holdsCells = node.children.some(isCell);
    if (holdsCells) this.lines.forceBreak();
    this.#open(node, inner);
    if (!this.#readFace(node, inner) && !this.#readControl(node, inner)) this.#readPane(node);
    if (!inner.silent) this.lines.write(captionOf(node));
    if (element instanceof HTMLImageElement) for (const area of areasOf(element)) this.#list(area, node.clip, {});
    if (!isEditingHost(element) || !this.listed.has(element)) this.#readChildren(node, inner);
    this.#close(node, outer);
    if (holdsCells) this.lines.forceBreak();
    if (showsDialog) this.lines.add({ kind: "dialogEnd" });
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner updated for the node's children
   */
  #open(node, inner) {
    const { element } = node;
    if (isCell(node)) {
      inner.inCell = node.box.height <= TALLEST_DATA_CELL;
      if (!inner.silent) this.lines.write(` ${MARKS.border} `);
    } else if (isBlock(node) || element.localName === "br" || element.localName === "text") {
      this.#separate(inner);
    } else if (isWideInlineBox(node)) {
      this.lines.write(" ");
    }
    const level = /^h([1-6])$/.exec(element.localName)?.[1];
    if (level) this.lines.setPrefix(`${MARKS.heading.repeat(Number(level))} `);
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} outer
   */
  #close(node, outer) {
    if (isBlock(node) && !isCell(node)) this.#separate(outer);
    else if (isWideInlineBox(node)) this.lines.write(" ");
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
    if (node.children.length === 0) return;
    const keepsSpaces = !inner.silent && !inner.inCell && node.style.whiteSpace.startsWith("pre");
    /** @type {DOMRect | undefined} */
    let previous;
    for (const child of node.children) {
      if (!(child instanceof Text)) {
        const isBeside = previous && isBlock(child) && !isCell(child) && shareRow(previous, child.box);
        if (isBeside) this.lines.standBeside();
        this.read(child, inner);
        if (isBlock(child) && areaOf(child.box) > 0) previous = child.box;
      } else if (child.data.trim() === "") {
        // White space has no box to be found in view by.
        if (child.data !== "") this.lines.write(child.data, keepsSpaces);
      } else if (!inner.silent) {
        this.lines.write(withStrike(shownPartOf(child, node), node.style), keepsSpaces);
      }
    }
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner updated for the node's children
   * @returns {boolean} whether a hidden input was listed in the node's place
   */
  #readFace({ element, clip, isFaded }, inner) {
    const inputs = this.#inputsByFace.get(element)?.filter((input) => !this.listed.has(input)) ?? [];
    const points = inputs.length > 0 && !isFaded && !widgetRole(element) ? this.#pointsOn(element, clip) : [];
    if (points.length === 0) return false;
    for (const input of inputs) {
      this.listed.add(input);
      const item = { ...controlItem(input, points), box: plainBox(boxOf(element)) };
      this.lines.add(item);
    }
    inner.inControl = true;
    return true;
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner updated for the node's children
   * @returns {boolean} whether the node became an item
   */
  #readControl(node, inner) {
    const { element } = node;
    if (element instanceof HTMLLabelElement && element.control) return this.#readLabel(node, element.control, inner);
    if (element instanceof HTMLAreaElement) return false; // Listed with its image.
    const isWidget = widgetRole(element) !== "";
    const sign = isWidget || inner.inControl ? undefined : signOfControl(element, node.style);
    if (!isWidget && !sign) return false;
    const holdsControls = !isWidget && this.#holdsControls(node);
    if (sign === "wiring" && (holdsControls || isPane(node))) return false;

    const widgetName = isWidget ? this.#nameOf(element) : "";
    const text = isNamedByItsText(element, widgetName) ? widgetName : collapse(shownText(node));
    // A card is a control, but its text is the page's and its parts are controls of their own.
    const isCard = holdsControls || !isShortEnoughForName(text);
    if (isCard && text === "" && !nameOf(element, false)) return false;
    const name = isWidget ? widgetName : nameOf(element, false) || text || nameOf(element);
    if (!this.#list(element, node.clip, { name, text: isCard || inner.silent ? "" : text })) return false;
    inner.inControl = isWidget || !isCard;
    inner.silent ||= !isCard;
    return true;
  }

  /**
   * @param {ViewNode} node
   * @param {Element} control
   * @param {Surroundings} inner
   */
  #readLabel(node, control, inner) {
    if (worksThroughLabel(control) && !this.listed.has(control)) {
      const [point] = this.#pointsOn(control, node.clip);
      if (point && elementAt(...point) !== control) this.#list(control, node.clip, {});
    }
    inner.inControl = true;
    const text = collapse(shownText(node));
    inner.silent ||=
      isShortEnoughForName(text) &&
      this.#pointsOn(control, node.clip).length > 0 &&
      this.#nameOf(control).includes(text);
    return false;
  }

  /** @param {Element} element */
  #nameOf(element) {
    const name = this.#names.get(element) ?? nameOf(element);
    this.#names.set(element, name);
    return name;
  }

  /**
   * Only those count that a click can reach. A drawn switch, say, has to stand in for the input that it hides.
   * @param {ViewNode} node
   * @returns {boolean}
   */
  #holdsControls(node) {
    return node.children.some((child) => {
      if (child instanceof Text) return false;
      const { element, style, clip } = child;
      const control = controlOf(element);
      const isControl =
        widgetRole(control) || isFrame(control) || this.#inputsByFace.has(element) || signOfControl(element, style);
      return (isControl && this.#pointsOn(control, clip).length > 0) || this.#holdsControls(child);
    });
  }

  /**
   * @param {Element} element
   * @param {Box} clip
   */
  #pointsOn(element, clip) {
    const known = this.#tested.get(element);
    if (known && (known.points.length > 0 || known.clip === clip)) return known.points;
    const points = pointsOn(element, clip, this.mostPoints);
    this.#tested.set(element, { clip, points });
    return points;
  }

  /**
   * @param {Element} element
   * @param {Box} clip
   * @param {{ role?: string, name?: string, text?: string }} known
   */
  #list(element, clip, known) {
    if (this.listed.has(element)) return false;
    let points = this.#pointsOn(element, clip);
    if (points.length === 0 && element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) {
      const cover = coverOf(element, clip);
      if (cover && isWithin(element, cover)) {
        // Style sheets let clicks fall through a disabled button. It is in plain view all the same.
        const isGreyedOut = isDisabled(element) && getComputedStyle(element).pointerEvents === "none";
        if (isGreyedOut) points = [middleOf(overlap(element.getBoundingClientRect(), clip))];
      } else if (cover && !isWithin(cover, element)) {
        this.covers.push(cover);
      }
    }
    if (points.length === 0) return false;
    this.listed.add(element);
    this.lines.add(controlItem(element, points, known));
    return true;
  }

  /** @param {ViewNode} node */
  #readPane(node) {
    if (!isPane(node)) return;
    const point = middleOf(overlap(node.box, node.clip));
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
 * @param {Box} [visible] nothing if it is out of view
 */
export const frameItem = (element, visible) => ({
  kind: "frame",
  handle: handleOf(element),
  text: nameOf(element, false),
  visible,
});

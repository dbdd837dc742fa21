// Reads a view tree aloud: its text and its controls, in order.
import { areaOf } from "../dom/boxes.js";
import { nameOf } from "../dom/names.js";
import { isDialog, isFrame } from "../dom/roles.js";
import { fallbackLines } from "../layout/fallback.js";
import { isBlock, isCell, isStack, looksLikeRow, standsOff, shareRow, TALLEST_DATA_CELL } from "../layout/flow.js";
import { numberOf, shownGeneratedWords } from "../layout/generated.js";
import { captionOf, shownPartOf } from "../layout/shown_text.js";
import { DITTO, furtherColumnsOf, spannedColumnsBefore } from "../layout/tables.js";
import { isShown } from "../layout/visibility.js";
import { MARKS, withStrike } from "../text/marks.js";
import { sortOf } from "./drawn_states.js";
import { Lines } from "./lines.js";

/** @typedef {import("../layout/view_tree.js").ViewNode} ViewNode */
/**
 * What an element's ancestors mean for it.
 * @typedef {object} Surroundings
 * @property {boolean} [isFaded]
 * @property {boolean} [silent] its text is invisible, or has been said as a control's name
 * @property {boolean} [inControl]
 * @property {string} [host] the role of the control that it is in
 * @property {DOMRect} [cell] of a row, in which its lines are joined
 * @property {boolean} [inTable] that row is a table's, so that a border stands for nothing but a column
 * @property {boolean} [inRow] the row's controls come after it
 */
/**
 * @typedef {object} ReadingRules
 * @property {(node: ViewNode) => boolean} isCovered its own text lies behind a modal layer
 * @property {Set<Node>} said gains what this reading says; what it holds already needs no line
 * @property {Set<Element>} [skipped] was read whole before
 */

/** In pixels. Something narrower that is empty is a gap or an icon. */
const NARROWEST_COLUMN = 48;
/** In characters. More is a title over a paragraph, and no label over a value. */
const LONGEST_JOINED = 60;

/**
 * @param {ViewNode | Text} node
 * @returns {node is ViewNode}
 */
const takesRoom = (node) =>
  !(node instanceof Text) &&
  !isCell(node) &&
  areaOf(node.box) > 0 &&
  (isBlock(node) || (node.display === "inline-block" && isStack(node)));

export class Reading {
  lines = new Lines();

  /**
   * @param {import("./listing.js").Listing} listing
   * @param {ReadingRules} rules
   */
  constructor(listing, rules) {
    this.listing = listing;
    this.rules = rules;
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} outer
   */
  read(node, outer) {
    const { element, box } = node;
    if (this.rules.skipped?.has(element)) return this.lines.skip();
    // A popover shows, though its parent is transparent.
    const inner = { ...outer, isFaded: node.isFaded, silent: node.isFaded || (outer.silent && !outer.isFaded) };
    // A menu that drops out of a cell is no part of its row.
    if (outer.cell && node.isPlaced && box.height > outer.cell.height) inner.cell = undefined;
    if (isFrame(element)) {
      const frame = !inner.silent && this.listing.frameAt(node);
      return frame && this.lines.add(frame);
    }
    const showsDialog = !this.rules.skipped && isDialog(element) && !inner.silent && this.#showsContent(node);
    if (showsDialog) this.lines.add({ kind: "dialog", text: nameOf(element, false) });
    const holdsCells = node.children.some(isCell);
    if (holdsCells) this.lines.beginRow(true, box.height <= TALLEST_DATA_CELL);
    if (holdsCells) inner.inRow = box.height <= TALLEST_DATA_CELL;
    this.#open(node, inner);
    for (const { item, words } of this.listing.controlsAt(node, inner))
      this.lines.addControl(item, inner.cell ? words : "");
    if (!this.listing.tellsContent(element)) this.#readContent(node, inner);
    this.#close(node, outer, inner);
    if (holdsCells) this.lines.endRow();
    if (showsDialog) this.lines.add({ kind: "dialogEnd" });
  }

  /** @param {ViewNode} node */
  #showsContent = ({ style, children }) => style.visibility === "visible" && children.length > 0;

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner updated for the node's children
   */
  #open(node, inner) {
    const { element, box } = node;
    if (isCell(node)) {
      inner.inTable = box.height <= TALLEST_DATA_CELL;
      inner.cell = inner.inTable ? box : undefined;
      for (let spanned = inner.inTable && !inner.silent ? spannedColumnsBefore(element) : 0; spanned > 0; spanned--) {
        this.lines.beginCell(true);
        this.lines.write(DITTO, { isKnown: true });
      }
      if (!inner.silent) this.lines.beginCell(inner.inTable);
    } else if (isBlock(node) || element.localName === "br" || element.localName === "text") {
      this.#separate(inner);
    } else if (standsOff(node)) {
      this.lines.write(" ");
    }
    const level = /^h([1-6])$/.exec(element.localName)?.[1];
    if (level) this.lines.setPrefix(`${MARKS.heading.repeat(Number(level))} `);
    const number = node.display === "list-item" && node.style.listStyleType === "decimal" && numberOf(element);
    if (number) this.lines.setPrefix(`${number}. `);
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} outer
   * @param {Surroundings} inner
   */
  #close(node, outer, inner) {
    const { element } = node;
    if (isCell(node)) {
      const sort = !inner.silent && sortOf(element);
      if (sort) this.#say(node, element, ` (sorted ${sort})`);
      const further = inner.inTable && !inner.silent ? furtherColumnsOf(element) : 0;
      for (let column = 0; column < further; column++) this.lines.beginCell(true);
    } else if (isBlock(node)) {
      this.#separate(inner.cell ? outer : inner);
    } else if (standsOff(node)) {
      this.lines.write(" ");
    }
    if (/^(h[1-6]|li)$/.test(element.localName)) this.lines.setPrefix("");
  }

  /** @param {Surroundings} surroundings */
  #separate({ cell }) {
    if (cell) this.lines.write(" ");
    else this.lines.breakLine();
  }

  /**
   * @param {ViewNode} node
   * @param {Node} source of the text
   * @param {string} text
   * @param {string} [spacing]
   */
  #say(node, source, text, spacing) {
    if (text === "" || this.rules.isCovered(node)) return;
    const isKnown = Boolean(this.rules.skipped) && this.rules.said.has(source);
    if (!text.includes(MARKS.cutBefore) && !text.includes(MARKS.cutAfter)) this.rules.said.add(source);
    this.lines.write(text, { spacing, isKnown });
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner
   */
  #readContent(node, inner) {
    if (inner.silent) return this.#readChildren(node, inner);
    const { element } = node;
    const [before, after] = shownGeneratedWords(node);
    this.#say(node, element, captionOf(node) + before);
    const fallback = element.localName === "canvas" && isShown(node) ? fallbackLines(element) : [];
    if (fallback.length > 0) this.#say(node, element, `\n${fallback.join("\n")}\n`, "preserve-breaks");
    this.#readChildren(node, inner);
    this.#say(node, element, after);
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} outer
   */
  #readChildren(node, outer) {
    if (node.children.length === 0) return;
    const hasText = !outer.silent && node.children.some((child) => child instanceof Text);
    const spacing = hasText ? node.style.whiteSpaceCollapse : "collapse";
    const blocks = node.children.filter(takesRoom);
    const isRow = !outer.inRow && !outer.silent && looksLikeRow(node.element, blocks);
    const inner = isRow ? { ...outer, inRow: true } : outer;
    if (isRow) this.lines.beginRow(false, true);
    let block = 0;
    for (const child of node.children) {
      if (child === blocks[block]) {
        this.#readBlock(blocks[block], blocks[block - 1], blocks[block + 1], inner);
        block++;
      } else if (!(child instanceof Text)) {
        this.read(child, inner);
      } else if (child.data.trim() === "") {
        // White space has no box to be found in view by.
        this.lines.write(child.data, { spacing });
      } else if (!inner.silent) {
        this.#say(node, child, withStrike(shownPartOf(child, node), node), spacing);
      }
    }
    if (isRow) this.lines.endRow();
  }

  /**
   * Blocks that stand side by side are cells. Each keeps its lines together, as a label and its value.
   * @param {ViewNode} node
   * @param {ViewNode | undefined} before
   * @param {ViewNode | undefined} after
   * @param {Surroundings} outer
   */
  #readBlock(node, before, after, outer) {
    const follows = before && shareRow(before.box, node.box);
    const leads = after && shareRow(node.box, after.box);
    if ((outer.inTable && outer.cell) || !(follows || leads)) return this.read(node, outer);
    const endLine = () => (outer.cell ? this.lines.write(" ") : this.lines.newLine());
    const isEmpty = node.children.length === 0 && node.box.width >= NARROWEST_COLUMN && !outer.silent;
    // Two figures on one line would put the value of one next to the label of the other.
    if (!follows || (!outer.inRow && isStack(before) && isStack(node))) endLine();
    // An empty cell keeps its border, or the values after it would move into its column.
    else if (isEmpty && leads) this.lines.beginCell(true);
    else this.lines.standBeside();
    const isShort = (node.element.textContent ?? "").replace(/\s/g, "").length <= LONGEST_JOINED;
    this.read(node, outer.inRow || isShort || !isStack(node) ? { ...outer, cell: node.box } : outer);
    if (!leads) endLine();
  }
}

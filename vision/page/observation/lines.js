// Gathers runs of text into lines, between the other items of an observation.
import { collapse } from "../dom/tree.js";
import { joinRuns, MARKS } from "../text/marks.js";

/** @typedef {{ kind: string, text?: string } & Partial<Omit<import("./controls.js").ControlItem, "kind">>} Item */
/**
 * @typedef {object} Manner
 * @property {string} [spacing] as CSS's white-space-collapse
 * @property {boolean} [isKnown] an earlier reading has it, so that it is not worth a line by itself
 */
/**
 * A row's text and controls, held back until it is known whether they make a line of a table.
 * @typedef {object} Row
 * @property {((asRow: boolean) => unknown)[]} steps
 * @property {Item[]} controls
 * @property {boolean} isTable
 * @property {number} cells so far
 * @property {Set<number>} texts the cells that have plain text
 * @property {number} words how many controls have words of their own, as links do
 */

/** Stands for a space that is kept. Page text is cleared of it. */
const KEPT_SPACE = "\u200B";
/** Editors indent with no-break spaces. */
const INDENT = /^\u00A0{2,}/;
const TAB_WIDTH = 4;
/** Punctuation between two links is not worth a line. */
const WORTH_A_LINE = /[^\s\u200B\u2063|,.;:·»›/()[\]]/;

export class Lines {
  /** @type {Item[]} */
  #items = [];
  #line = "";
  #isNews = false;
  /** What comes between the line so far and the next text: nothing, a cell's border or a new line. */
  #gap = "";
  #prefix = "";
  #hasSkipped = false;
  /** @type {Row | undefined} */
  #row;

  /**
   * @param {string} text
   * @param {Manner} [manner]
   */
  write(text, manner = {}) {
    if (text === "") return;
    if (this.#row && text.trim() !== "") this.#row.texts.add(this.#row.cells);
    this.#do(() => this.#write(text, manner));
  }

  /** Ends the line, unless the next text was already found to stand beside it. */
  breakLine() {
    this.#do(() => (this.#gap ||= "\n"));
  }

  /** Ends the line, whatever comes next. */
  newLine() {
    this.#do(() => this.#endLine());
  }

  /** Goes on with the line after a border, if both sides have text. */
  standBeside() {
    if (this.#row) this.#row.cells++;
    this.#do(() => (this.#gap = "|"));
  }

  /**
   * Writes a border even if the cell stays empty, which keeps the columns apart.
   * @param {boolean} holdsData and not a part of the page's layout, so that it goes on with the row's line
   */
  beginCell(holdsData) {
    if (this.#row) this.#row.cells++;
    this.#do(() => {
      if (holdsData) this.#gap = "";
      this.#append(` ${MARKS.border} `);
    });
  }

  /** Marks the place of what an earlier reading has. */
  skip() {
    this.#do(() => {
      this.#endLine();
      this.#hasSkipped = true;
    });
  }

  /** @param {string} prefix goes before the next text, if any comes */
  setPrefix(prefix) {
    this.#do(() => (this.#prefix = prefix));
  }

  /** @param {Item} item */
  add(item) {
    this.#do(() => this.#add(item));
  }

  /**
   * In a row, the control's words stay in their cell, and its own line follows the row's.
   * @param {Item | undefined} item nothing if an earlier reading has listed it
   * @param {string} words
   */
  addControl(item, words) {
    if (item) this.#row?.controls.push(item);
    if (this.#row && words !== "" && words === (item?.name ?? words)) this.#row.words++;
    this.#do((asRow) => {
      if (asRow) this.#write(` ${words} `, { isKnown: !item });
      else if (item) this.#add(item);
    });
  }

  /**
   * @param {boolean} isTable by its markup, and not only by where its parts stand
   * @param {boolean} holdsData
   */
  beginRow(isTable, holdsData) {
    this.endRow();
    if (isTable) this.#endLine();
    if (holdsData) this.#row = { steps: [], controls: [], isTable, cells: 0, texts: new Set(), words: 0 };
  }

  endRow() {
    const row = this.#row;
    this.#row = undefined;
    if (!row) return this.breakLine();
    // Otherwise the order of the lines says all that a row would.
    const asRow = row.isTable
      ? row.texts.size + row.words > 1 || (row.texts.size > 0 && row.controls.length > 0)
      : row.texts.size > 1;
    for (const step of row.steps) step(asRow);
    if (asRow || row.isTable) this.#endLine();
    if (asRow) for (const control of row.controls) this.#push(Object.assign(control, { isInRow: true }));
  }

  finish() {
    this.endRow();
    this.#endLine();
    return this.#items;
  }

  /** @param {(asRow: boolean) => unknown} step */
  #do(step) {
    if (this.#row) this.#row.steps.push(step);
    else step(false);
  }

  /**
   * @param {string} text
   * @param {Manner} manner
   */
  #write(text, { spacing = "collapse", isKnown = false }) {
    if (spacing === "collapse" && text[0] !== "\u00A0") return this.#writePart(text, isKnown);
    const keepsSpaces = spacing === "preserve" || spacing === "break-spaces";
    (spacing === "collapse" ? [text] : text.split("\n")).forEach((part, position) => {
      if (position > 0) this.#gap = "\n";
      const startsLine = this.#gap !== "" || /(^|\u2063) *\u200B*$/.test(this.#line);
      const spaces = keepsSpaces ? /[ \t\u00A0]+/g : startsLine && INDENT;
      this.#writePart(spaces ? part.replace(spaces, (run) => KEPT_SPACE.repeat(widthOf(run))) : part, isKnown);
    });
  }

  /**
   * @param {string} text without a line break that counts
   * @param {boolean} isKnown
   */
  #writePart(text, isKnown) {
    if (text.trim() === "") {
      if (text !== "" && this.#gap === "") this.#line += " ";
      return;
    }
    this.#append(text);
    this.#isNews ||= !isKnown && /[^\s\u200B]/.test(text);
  }

  /** @param {string} text */
  #append(text) {
    if (this.#gap === "\n") this.#endLine();
    if (this.#gap === "|" && this.#line.trim() !== "") this.#line += ` ${MARKS.border} `;
    this.#line = joinRuns(this.#line, this.#prefix + text);
    [this.#gap, this.#prefix] = ["", ""];
  }

  /** @param {Item} item */
  #add(item) {
    this.#endLine();
    this.#prefix = "";
    this.#push(item);
  }

  /** @param {Item} item */
  #push(item) {
    if (this.#hasSkipped && this.#items.length > 0) this.#items.push({ kind: "text", text: "…" });
    this.#hasSkipped = false;
    this.#items.push(item);
  }

  #endLine() {
    if (this.#isNews && WORTH_A_LINE.test(this.#line)) {
      const text = collapse(this.#line).replace(/[ \u200B\u2063]+$/, "");
      this.#push({ kind: "text", text: text.replaceAll(KEPT_SPACE, " ") });
    }
    [this.#line, this.#gap, this.#isNews] = ["", "", false];
  }
}

/** @param {string} spaces */
const widthOf = (spaces) => spaces.replaceAll("\t", " ".repeat(TAB_WIDTH)).length;

// Gathers runs of text into lines, between the other items of an observation.
import { collapse } from "../dom/tree.js";
import { MARKS } from "../text/marks.js";

/** @typedef {{ kind: string, text?: string }} Item */

export class Lines {
  /** @type {Item[]} */
  items = [];
  #line = "";
  #keepsSpaces = false;
  /** What comes between the line so far and the next text: nothing, a cell border or a new line. */
  #gap = "";
  #prefix = "";

  /**
   * @param {string} text
   * @param {boolean} [keepsSpaces] as in preformatted text
   */
  write(text, keepsSpaces = false) {
    if (text === "") return;
    if (!keepsSpaces && text.trim() === "") {
      if (this.#gap === "") this.#line += " ";
      return;
    }
    if (this.#gap === "\n") this.#flush();
    if (this.#gap === "|" && this.#line.trim() !== "") this.#line += ` ${MARKS.border} `;
    this.#gap = "";
    const [first, ...rest] = keepsSpaces ? text.split("\n") : [text];
    this.#line += this.#prefix + first;
    this.#prefix = "";
    this.#keepsSpaces ||= keepsSpaces;
    for (const line of rest) {
      this.#flush();
      this.#keepsSpaces = true;
      this.#line = line;
    }
  }

  /** Ends the line, unless the next text was already found to stand beside it. */
  breakLine() {
    if (this.#gap === "") this.#gap = "\n";
  }

  forceBreak() {
    this.#gap = "\n";
  }

  standBeside() {
    this.#gap = "|";
  }

  /** @param {string} prefix goes before the next text, if any comes */
  setPrefix(prefix) {
    this.#prefix = prefix;
  }

  /** @param {Item} item */
  add(item) {
    this.#flush();
    this.#gap = "";
    this.#prefix = "";
    this.items.push(item);
  }

  finish() {
    this.#flush();
    return this.items;
  }

  #flush() {
    const text = this.#keepsSpaces ? this.#line.trimEnd() : collapse(this.#line).replace(/ \u2063$/, "");
    // Punctuation between two links is not worth a line.
    if (/[^\s\u2063|,.;:·»›/()[\]]/.test(text)) this.items.push({ kind: "text", text });
    this.#line = "";
    this.#keepsSpaces = false;
  }
}

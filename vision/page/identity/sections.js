// The section and the record that a control stands under: its headings, and the words that lead up to it.
import { allMatching } from "../dom/queries.js";
import { childrenOf, fits, parentOf, selfAndAncestors } from "../dom/tree.js";
import { namingWordsOf, phrasesIn } from "./phrases.js";
import { isRepeated, LIST_ROW } from "./rows.js";

const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading], legend, caption";
const MOST_HEADINGS = 300;
const MOST_SIBLINGS = 200;
const MOST_PHRASES_IN_HEADING = 5;

/** Reads sections. Good until the page changes. */
export class Sections {
  /** @type {Map<Element, Element>} the first heading in each box, but for those of its rows */
  #firstHeadings = new Map();
  /** @type {Map<Element | null, string>} */
  #paths = new Map([[null, ""]]);
  /** @type {Map<Element | null, string[]>} */
  #leads = new Map([[null, []]]);
  /** @type {Map<Element | undefined, string>} by heading */
  #words = new Map();
  /** @type {Map<Element, boolean>} each child of a box asks about those before it */
  #noLeads = new Map();
  #pageHeading;

  /** @param {number} leadLength how many phrases at the start of each box count */
  constructor(leadLength) {
    this.leadLength = leadLength;
    const headings = allMatching(HEADING)
      .slice(0, MOST_HEADINGS)
      .filter((heading) => heading.checkVisibility());
    for (const heading of headings) {
      for (const box of selfAndAncestors(heading)) {
        if (this.#firstHeadings.has(box)) break;
        this.#firstHeadings.set(box, heading);
        if (isRepeated(box, HEADING)) break;
      }
    }
    this.#pageHeading = this.#wordsIn(headings.find((heading) => heading.localName === "h1"));
  }

  /** @param {Element | undefined} heading */
  #wordsIn(heading) {
    const words =
      this.#words.get(heading) ?? namingWordsOf(phrasesIn(heading ? [heading] : [], MOST_PHRASES_IN_HEADING)).join(" ");
    this.#words.set(heading, words);
    return words;
  }

  /**
   * The headings that it stands under, and the nearest one, since a toolbar may come before its record's title.
   * @param {Element} element
   */
  titlesOf(element) {
    const around = [...selfAndAncestors(parentOf(element))].find((box) => this.#firstHeadings.has(box));
    return [this.#pathTo(element), this.#wordsIn(around && this.#firstHeadings.get(around)), this.#pageHeading].join(
      "\n",
    );
  }

  /**
   * @param {Element | null} box
   * @returns {string}
   */
  #pathTo(box) {
    let path = this.#paths.get(box);
    if (path === undefined && box) {
      const parent = parentOf(box);
      const label = namingWordsOf([parent?.getAttribute("aria-label") ?? ""]).join(" ");
      path = [this.#pathTo(parent), label, this.#wordsIn(this.#headingBefore(box))].filter(Boolean).join(" > ");
      this.#paths.set(box, path);
    }
    return path ?? "";
  }

  /**
   * That of another card does not count.
   * @param {Element} box
   */
  #headingBefore(box) {
    let other = box.previousElementSibling;
    for (let passed = 0; other && passed < MOST_SIBLINGS; passed++, other = other.previousElementSibling) {
      const heading = this.#firstHeadings.get(other);
      if (heading === other || (heading && !fits(other, LIST_ROW) && !isRepeated(other, HEADING))) return heading;
    }
    return undefined;
  }

  /** @param {Element} element */
  #isNoLead = (element) => {
    const isNoLead =
      this.#noLeads.get(element) ??
      (fits(element, "button, [role=button], [hidden], nav") || isRepeated(element, "a, button, input"));
    this.#noLeads.set(element, isNoLead);
    return isNoLead;
  };

  /**
   * The words with which the boxes around it begin. On a page without headings, they name the record.
   * @param {Element | null} box
   * @returns {string[]}
   */
  leadOf(box) {
    let lead = this.#leads.get(box);
    if (!lead && box) {
      const parent = parentOf(box);
      const before = phrasesIn(parent ? nodesBefore(box, parent) : [], this.leadLength, this.#isNoLead);
      lead = [...this.leadOf(parent), ...namingWordsOf(before)];
      this.#leads.set(box, lead);
    }
    return lead ?? [];
  }
}

/**
 * @param {Element} box
 * @param {Element} parent
 */
function* nodesBefore(box, parent) {
  for (const node of childrenOf(parent)) {
    if (node === box) return;
    yield node;
  }
}

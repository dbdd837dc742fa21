// The section and the record that a control stands under: its headings, and the words that lead up to it.
import { builtIn, childrenOf, closest, fits, parentOf } from "../dom/tree.js";
import { namingWordsOf, phrasesIn } from "./phrases.js";
import { isRepeated } from "./rows.js";

export const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading], legend, caption";
const MOST_SIBLINGS = 200;
const MOST_PHRASES_IN_HEADING = 5;

/** Reads sections. Good until the page changes. */
export class Sections {
  /** @type {Map<Element, boolean>} */
  #holders = new Map();
  /** @type {Map<Element, Element | undefined>} by box */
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
    const titles = Iterator.from(document.getElementsByTagName("h1")).take(MOST_SIBLINGS);
    this.#pageHeading = this.#wordsIn(titles.find((heading) => heading.checkVisibility()));
  }

  /**
   * Boxes are asked from the top down, so that a large one without headings is searched once.
   * @param {Element} box
   * @returns {boolean}
   */
  #holdsHeading(box) {
    const parent = builtIn(box, "parentElement");
    const holds =
      this.#holders.get(box) ??
      ((!parent || this.#holdsHeading(parent)) && Element.prototype.querySelector.call(box, HEADING) !== null);
    this.#holders.set(box, holds);
    return holds;
  }

  /**
   * The first that is drawn, but for those of its rows.
   * @param {Element} box
   * @returns {Element | undefined}
   */
  #firstHeadingIn(box) {
    if (this.#firstHeadings.has(box)) return this.#firstHeadings.get(box);
    let first = fits(box, HEADING) && box.checkVisibility() ? box : undefined;
    let child = this.#holdsHeading(box) ? box.firstElementChild : null;
    for (let passed = 0; child && !first && passed < MOST_SIBLINGS; passed++, child = child.nextElementSibling)
      first = this.#headingFrom(child);
    this.#firstHeadings.set(box, first);
    return first;
  }

  /**
   * The heading that it gives to the boxes around it and after it. A row or a card gives none.
   * @param {Element} box
   */
  #headingFrom(box) {
    if (this.#holdsHeading(box) && isRepeated(box, HEADING)) return undefined;
    return this.#firstHeadingIn(box);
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
    const around = closest(parentOf(element), (box) => this.#firstHeadingIn(box));
    return [
      this.#pathTo(element),
      this.#wordsIn(around ? this.#firstHeadingIn(around) : undefined),
      this.#pageHeading,
    ].join("\n");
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

  /** @param {Element} box */
  #headingBefore(box) {
    let other = box.previousElementSibling;
    for (let passed = 0; other && passed < MOST_SIBLINGS; passed++, other = other.previousElementSibling) {
      const heading = this.#headingFrom(other);
      if (heading) return heading;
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

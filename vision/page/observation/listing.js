// Decides which nodes of a view tree get a control's line, so that one control has one line.
import { areaOf, boxOf, encloses, overlap, plainBox, touches } from "../dom/boxes.js";
import { inputsByFace } from "../dom/faces.js";
import { handleOf } from "../dom/handles.js";
import { worksThroughLabel } from "../dom/hit_test.js";
import { areasOf } from "../dom/image_maps.js";
import { nameOf } from "../dom/names.js";
import { controlOf, declaredRole, isEditingHost, isFrame, widgetRole } from "../dom/roles.js";
import { collapse, elementAt, isWithin } from "../dom/tree.js";
import { isPane } from "../layout/flow.js";
import { shownPhrases } from "../layout/shown_phrases.js";
import { shownText } from "../layout/shown_text.js";
import { controlItem, isHandleOfPart, isResizeHandle, signOfControl } from "./controls.js";
import { middleOf } from "./places.js";
import { LONGEST_SHOWN_VALUE } from "./states.js";

/** @typedef {import("../dom/boxes.js").Box} Box */
/** @typedef {import("../layout/view_tree.js").ViewNode} ViewNode */
/** @typedef {import("./reading.js").Surroundings} Surroundings */
/** @typedef {import("./controls.js").ControlItem} ControlItem */
/**
 * A control, and what its cell says if it is in a table. There is no item if an earlier listing has it.
 * @typedef {{ item?: ControlItem, words: string }} Entry
 */

/** In bytes, as the program cuts names. */
const LONGEST_TEXT_AS_NAME = 150;
const CONTAINER_ROLES =
  /^(toolbar|tablist|menubar|navigation|complementary|region|main|list|listbox|tree|grid|dialog)$/;
/** In characters. */
const LONGEST_VALUE_IN_CELL = 40;
/** In characters. The phrase that passes this is the last. */
const LONGEST_TITLE = 30;
/** Some grids have one for each cell. */
const MOST_RESIZE_HANDLES = 8;

/** @param {string} text */
const isShortEnoughForName = (text) =>
  text.length * 3 <= LONGEST_TEXT_AS_NAME || new TextEncoder().encode(text).length <= LONGEST_TEXT_AS_NAME;

/**
 * True of most links, whose text then need not be measured.
 * @param {Element} element
 * @param {string} name
 */
const isNamedByItsText = (element, name) =>
  name !== "" && isShortEnoughForName(name) && name === collapse(element.textContent ?? "");

/**
 * @param {Element} element
 * @param {ControlItem} item
 * @param {string} text that it shows
 */
function wordsInCell(element, { role, name, states }, text) {
  if (/^(checkbox|radio|switch)$/.test(role)) return `[${states.mixed ? "-" : states.checked ? "x" : " "}] ${text}`;
  const value = String(states.value ?? "");
  return (
    text ||
    (value.length > LONGEST_VALUE_IN_CELL ? "…" : value) ||
    (role === "link" && element.querySelector("img") ? name : "")
  );
}

/**
 * Its first words, which tell it from the other cards.
 * @param {Element} card
 */
function titleOf(card) {
  const phrases = shownPhrases([card], 3, (part) => widgetRole(part) === "button");
  return phrases.reduce((title, phrase) => (title.length < LONGEST_TITLE ? `${title} ${phrase}` : title), "").trim();
}

export class Listing {
  /** @type {Map<Element, ControlItem>} */
  controls = new Map();
  /** @type {Set<Element>} */
  frames = new Set();
  /** @type {Element[]} */
  panes = [];
  /** @type {Map<Element, string>} accessible names, which are needed more than once */
  names = new Map();
  #resizeHandles = 0;
  /** @type {Set<Element>} What has no line although all of it is in view needs none out of view either. */
  #inFullView = new Set();
  /** @type {Map<Element | undefined, Element[]>} */
  #inputsByFace;

  /**
   * @param {import("./places.js").Places} places
   * @param {Listing} [earlier] that of the view, if this is of the rest
   */
  constructor(places, earlier) {
    this.places = places;
    this.earlier = earlier;
    this.#inputsByFace = earlier ? earlier.#inputsByFace : inputsByFace();
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner updated for the node's children
   * @returns {Entry[]}
   */
  controlsAt(node, inner) {
    const { element, clip } = node;
    if (!this.earlier && areaOf(node.box) > 0 && encloses(clip, node.box)) this.#inFullView.add(element);
    const scrolls = isPane(node);
    if (scrolls) this.panes.push(element);
    const own = this.#atFace(node, inner) ?? this.#asControl(node, inner) ?? (scrolls ? this.#asPane(node) : []);
    if (!(element instanceof HTMLImageElement)) return own;
    return [...own, ...areasOf(element).flatMap((area) => this.#list(area, clip, {}) ?? [])];
  }

  /**
   * Whether the control's line has all its text, as the value of an editor.
   * @param {Element} element
   */
  tellsContent(element) {
    const item = isEditingHost(element) && (this.controls.get(element) ?? this.earlier?.controls.get(element));
    return item && String(item.states.value ?? "").length <= LONGEST_SHOWN_VALUE;
  }

  /** @param {ViewNode} node */
  frameAt({ element, box, clip }) {
    if (this.earlier?.frames.has(element) || !this.places.reaches(element, clip)) return undefined;
    this.frames.add(element);
    return frameItem(element, this.earlier ? undefined : overlap(box, clip));
  }

  /**
   * Hidden inputs are listed in the place of what is drawn for them.
   * @param {ViewNode} node
   * @param {Surroundings} inner
   */
  #atFace({ element, clip, isFaded }, inner) {
    const inputs = this.#inputsByFace.get(element)?.filter((input) => !this.controls.has(input)) ?? [];
    if (inputs.length === 0 || isFaded || widgetRole(element) || !this.places.reaches(element, clip)) return undefined;
    inner.inControl = true;
    const points = this.places.pointsFor(element, clip) ?? [];
    return inputs.map((input) => {
      if (this.earlier?.controls.has(input)) return { words: "" };
      const item = { ...controlItem(input, points), box: plainBox(boxOf(element)) };
      this.controls.set(input, item);
      return { item, words: "" };
    });
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner
   * @returns {Entry[] | undefined}
   */
  #asControl(node, inner) {
    const { element } = node;
    if (element instanceof HTMLLabelElement && element.control) return this.#atLabel(node, element.control, inner);
    if (element instanceof HTMLAreaElement) return undefined; // Listed with its image.
    const role = widgetRole(element);
    if (role) return this.#asWidget(node, role, inner);
    if (!inner.inControl) return this.#asClickable(node, inner);
    return isHandleOfPart(node, inner.host) ? this.#asPart(node, inner) : undefined;
  }

  /**
   * @param {ViewNode} node
   * @param {string} role
   * @param {Surroundings} inner
   */
  #asWidget(node, role, inner) {
    const name = this.#nameOf(node.element);
    const text = isNamedByItsText(node.element, name) ? name : collapse(shownText(node));
    // Text that is too long for its line is read as the page's.
    const isSaid = isShortEnoughForName(text);
    const entry = this.#list(node.element, node.clip, { name, text: isSaid && !inner.silent ? text : "" });
    if (entry) Object.assign(inner, { inControl: true, host: role, silent: inner.silent || isSaid });
    return entry && [isSaid ? entry : { ...entry, words: "" }];
  }

  /**
   * One that has much text or holds controls is a card, whose parts are controls of their own.
   * @param {ViewNode} node
   * @param {Surroundings} inner
   */
  #asClickable(node, inner) {
    const { element, style, box, clip } = node;
    const sign = signOfControl(element, style);
    if (!sign || isPane(node)) return undefined;
    if (isResizeHandle(node) && ++this.#resizeHandles > MOST_RESIZE_HANDLES) return undefined;
    const parts = this.#controlsIn(node);
    if (parts.length > 0 && (sign === "wiring" || CONTAINER_ROLES.test(declaredRole(element)))) return undefined;
    const text = collapse(shownText(node, parts));
    // Only its edge is in view, and what it holds is yet to be seen.
    if (text === "" && !encloses(clip, box) && element.textContent?.trim()) return undefined;
    const ownName = nameOf(element, false);
    if (parts.length > 0 && !ownName && !/[\p{L}\p{N}]/u.test(text)) return undefined;

    const isCard = parts.length > 0 || !isShortEnoughForName(text);
    // A card whose parts are buttons and icons says all its words in its name. Any other has only its title there.
    const isPlain = (/** @type {Element} */ part) => widgetRole(part) === "button" || !part.textContent?.trim();
    const isSaid = !isCard || (!inner.inRow && isShortEnoughForName(text) && parts.every(isPlain));
    const name = ownName || (isSaid ? text : titleOf(element)) || nameOf(element);
    const entry = this.#list(element, clip, { name, text: isSaid && !inner.silent ? text : "" });
    if (entry) Object.assign(inner, { inControl: !isCard, silent: inner.silent || isSaid });
    return entry && [entry];
  }

  /** How many handles for resizing were left out. */
  get foldedHandles() {
    return Math.max(0, this.#resizeHandles - MOST_RESIZE_HANDLES);
  }

  /**
   * @param {ViewNode} node
   * @param {Surroundings} inner
   */
  #asPart({ element, clip }, inner) {
    const entry = this.#list(element, clip, {});
    if (entry) inner.host = undefined;
    return entry && [entry];
  }

  /**
   * @param {ViewNode} node
   * @param {Element} control
   * @param {Surroundings} inner
   */
  #atLabel(node, control, inner) {
    const { clip } = node;
    const isReached = this.places.reaches(control, clip);
    const [point] = (isReached && worksThroughLabel(control) && this.places.pointsFor(control, clip)) || [];
    const isDrawn = point ? elementAt(...point) === control : !worksThroughLabel(control) || areaOf(boxOf(control)) > 1;
    const entry = isReached && !isDrawn && this.#list(control, clip, {});
    inner.inControl = true;
    const text = collapse(shownText(node));
    inner.silent ||= isShortEnoughForName(text) && isReached && this.#nameOf(control).includes(text);
    return entry ? [entry] : undefined;
  }

  /** @param {Element} element */
  #nameOf(element) {
    const name = this.names.get(element) ?? nameOf(element);
    this.names.set(element, name);
    return name;
  }

  /**
   * The outermost. Only those count that a click can reach: a drawn switch has to stand in for the input that it hides.
   * @param {ViewNode} node
   * @returns {Element[]}
   */
  #controlsIn(node) {
    return node.children.flatMap((child) => {
      if (child instanceof Text) return [];
      const { element, style, clip } = child;
      const control = controlOf(element);
      const isControl =
        widgetRole(control) || isFrame(control) || this.#inputsByFace.has(element) || signOfControl(element, style);
      return isControl && this.places.reaches(control, clip) ? [element] : this.#controlsIn(child);
    });
  }

  /**
   * @param {Element} element
   * @param {Box} clip
   * @param {{ role?: string, name?: string, text?: string }} known
   * @returns {Entry | undefined}
   */
  #list(element, clip, known) {
    const earlier = this.earlier?.controls.get(element);
    if (earlier) return { words: wordsInCell(element, earlier, known.text ?? "") };
    const isSettled = this.controls.has(element) || (this.earlier && this.earlier.#inFullView.has(element));
    const points = isSettled ? undefined : this.places.pointsFor(element, clip);
    if (!points) return undefined;
    const item = controlItem(element, points, known);
    this.controls.set(element, item);
    return { item, words: wordsInCell(element, item, known.text ?? "") };
  }

  /** @param {ViewNode} node */
  #asPane({ element, box, clip }) {
    const point = middleOf(overlap(box, clip));
    if (this.earlier || !touches(box, clip) || !isWithin(elementAt(...point), element)) return [];
    return [{ item: controlItem(element, [point], { role: "scrollable", name: nameOf(element, false) }), words: "" }];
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

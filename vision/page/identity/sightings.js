// What each listed control was when it was seen. A handle passes to the one control that is the same after a redraw,
// and ends when its element has come to stand for something else.
import { elementOf, handleOf, passHandle } from "../dom/handles.js";
import { inputCount } from "../dom/input_count.js";
import { nameOf } from "../dom/names.js";
import { roleOf } from "../dom/roles.js";
import { closest, findDeep, fits } from "../dom/tree.js";
import { hasVisibleSurface } from "../layout/visibility.js";
import { includesAll } from "./phrases.js";
import { ancestorAt, isRecycled, isSameRecord, Rows, sharedBoxes, valuesIn } from "./rows.js";
import { Sections } from "./sections.js";

/** These lead to the same place whatever record is shown. */
const OF_THE_SITE =
  "nav *, [role=navigation] *, [role=banner] *, body > header *, a[href]:not([href='#'], [href^=javascript])";
const MOST_REMEMBERED = 600;
/** In phrases. A message may push the words that lead a box further down. */
const LEAD = { seen: 2, searched: 5 };
/** A row that says so much, its control's name included, needs no lead to be known by. */
const TELLING_ROW = 3;

/**
 * @typedef {object} Sighting
 * @property {string} tag
 * @property {string} text
 * @property {string} label its role and name
 * @property {boolean} isInShadow
 * @property {import("./rows.js").WayToRow} [way]
 * @property {import("./rows.js").Row} [row]
 * @property {string} titles
 * @property {string[]} lead
 * @property {string} values of its form
 * @property {string} place the page's address, without its query
 * @property {string} query
 * @property {number} inputs
 * @property {Sighting[]} namesakes itself included
 */

/** @type {Map<number, Sighting>} by handle, the oldest first */
const sightings = new Map();
/** @type {WeakSet<Element>} A heading that keeps changing must not keep the controls under it from being used. */
const retitled = new WeakSet();

/** @param {Element} element */
const labelOf = (element, name = nameOf(element)) => `${roleOf(element)} ${name}`;

/** Many buttons are links to "#", which gives no hash. */
const currentPlace = () => location.pathname + location.hash.replace(/\?.*/, "");

/** @type {{ href: string, inputs: number, handles: Set<number> } | undefined} the sightings since the last change */
let fresh;
const changeWatcher = new MutationObserver(forgetFresh);

function forgetFresh() {
  fresh = undefined;
  changeWatcher.disconnect();
}

/** Those whose sighting nothing can have outdated. Reading them again is most of what a look at a still page costs. */
function freshHandles() {
  if (changeWatcher.takeRecords().length > 0 || fresh?.href !== location.href || fresh.inputs !== inputCount())
    forgetFresh();
  return fresh?.handles ?? new Set();
}

/** The page as it is now. Good until it changes. */
class Scene {
  rows = new Rows();
  /** @type {Sections | undefined} */
  #sections;
  /** @type {Map<string, Map<string, Element[]>>} by tag, and then by text */
  #elements = new Map();
  /** @type {Map<Element | null, string>} */
  #values = new Map();

  /** @param {number} leadLength */
  constructor(leadLength) {
    this.leadLength = leadLength;
  }

  /**
   * @param {Element} element
   * @param {import("./rows.js").WayToRow | undefined} way
   */
  rowOf(element, way) {
    const box = way && ancestorAt(element, way.depth);
    return box ? this.rows.read(box, way.isRun) : undefined;
  }

  /**
   * @param {Element} element
   * @param {import("./rows.js").WayToRow | undefined} way
   */
  surroundingsOf(element, way) {
    const sections = (this.#sections ??= new Sections(this.leadLength));
    const form = closest(element, (box) => box instanceof HTMLFormElement);
    if (!this.#values.has(form)) this.#values.set(form, valuesIn(form));
    return {
      row: this.rowOf(element, way),
      titles: sections.titlesOf(element),
      lead: sections.leadOf(ancestorAt(element, way?.depth ?? 0)),
      values: this.#values.get(form) ?? "",
      place: currentPlace(),
      query: location.search + location.hash.replace(/^[^?]*/, ""),
    };
  }

  /**
   * Names are dear, so the text is compared first.
   * @param {Sighting} seen
   */
  namesakesOf({ tag, isInShadow, text, label }) {
    const key = `${tag} ${isInShadow}`;
    const selector = CSS.escape(tag);
    const all = () => (isInShadow ? findDeep(document.documentElement, selector) : document.querySelectorAll(selector));
    const byText = this.#elements.get(key) ?? Map.groupBy(all(), textOf);
    this.#elements.set(key, byText);
    return (byText.get(text) ?? []).filter((element) => labelOf(element) === label);
  }
}

/** @param {Element} element */
const textOf = (element) => (element.childElementCount > 20 ? "" : (element.textContent ?? "").trim().slice(0, 200));

/** @typedef {ReturnType<Scene["surroundingsOf"]>} Surroundings */

/**
 * @param {Sighting} seen
 * @param {Surroundings | Sighting} now
 */
function isSame(seen, now) {
  if (seen.titles !== now.titles || seen.place !== now.place) return false;
  if (seen.row && !(now.row && isSameRecord(seen.row, now.row))) return false;
  if (seen.row && seen.row.phrases.length >= TELLING_ROW) return true;
  return seen.query === now.query && includesAll(now.lead, seen.lead);
}

/**
 * Of two that were alike, the one that is left could be either.
 * @param {Sighting} seen
 */
const hadTwin = (seen) => seen.row?.hasTwin || seen.namesakes.some((other) => other !== seen && isSame(seen, other));

/**
 * @param {Sighting} seen
 * @param {Scene} scene
 */
function heirOf(seen, scene) {
  if (hadTwin(seen)) return undefined;
  const same = scene
    .namesakesOf(seen)
    .filter((element) => isSame(seen, scene.surroundingsOf(element, seen.way)) && hasVisibleSurface(element));
  return same.length === 1 ? same[0] : undefined;
}

/**
 * Whether the page has kept the element, and shows another record with it.
 * @param {Element} element
 * @param {Sighting} seen
 * @param {Scene} scene
 */
function isReused(element, seen, scene) {
  const row = scene.rowOf(element, seen.way);
  if (seen.row && row && isRecycled(seen.row, row, seen.inputs !== inputCount())) return true;
  if (seen.place === currentPlace() || fits(element, OF_THE_SITE)) return false;
  const now = scene.surroundingsOf(element, seen.way);
  return seen.titles !== now.titles || seen.values !== now.values || !includesAll(now.lead, seen.lead);
}

/**
 * Whether the page has turned to another record by itself, as a queue does. After input, that may be just what the
 * next press is meant for.
 * @param {Element} element
 * @param {Sighting} seen
 * @param {Scene} scene
 */
function isRetitled(element, seen, scene) {
  if (seen.inputs !== inputCount() || roleOf(element) !== "button" || fits(element, OF_THE_SITE)) return false;
  if (retitled.has(element) || seen.titles === scene.surroundingsOf(element, seen.way).titles) return false;
  retitled.add(element);
  return true;
}

/**
 * Takes the handles from their elements first, since one's heir may be another's element.
 * @param {[number, Sighting][]} lost
 * @param {Scene} scene
 */
function passOn(lost, scene) {
  for (const [handle] of lost) passHandle(handle, undefined);
  for (const [handle, seen] of lost) {
    const heir = heirOf(seen, scene);
    if (heir) passHandle(handle, heir);
  }
}

/**
 * The element of a handle, or the one that is drawn in its place.
 * @param {number} handle
 */
export function elementOrHeir(handle) {
  const seen = sightings.get(handle);
  if (seen && !elementOf(handle)) passOn([[handle, seen]], new Scene(LEAD.searched));
  return elementOf(handle);
}

/**
 * Whether a handle still has the control that was seen, or has it again.
 * @param {number} handle
 */
export function isAsSeen(handle) {
  const [seen, element, scene] = [sightings.get(handle), elementOf(handle), new Scene(LEAD.searched)];
  if (seen && (!element || isReused(element, seen, scene) || isRetitled(element, seen, scene)))
    passOn([[handle, seen]], scene);
  return elementOf(handle) !== undefined;
}

/** For before elements are listed, so that each has the handle under which that control was seen, and no other's. */
export function followRedraws() {
  const scene = new Scene(LEAD.searched);
  const known = freshHandles();
  const lost = [...sightings].filter(([handle, seen]) => {
    const element = elementOf(handle);
    return !element || (!known.has(handle) && isReused(element, seen, scene));
  });
  passOn(lost, scene);
  // What was seen to be gone stays gone: a menu that opens again may be another row's.
  for (const [handle] of lost) if (!elementOf(handle)) sightings.delete(handle);
}

/**
 * @param {Element[]} controls those of an observation
 * @param {Map<Element, string>} names those that are known already
 * @param {boolean} hasShadowRoots whose changes cannot be watched from here
 */
export function noteSightings(controls, names, hasShadowRoots) {
  const known = freshHandles();
  if (controls.every((control) => known.has(handleOf(control)))) return;
  forgetFresh();
  if (!hasShadowRoots) {
    fresh = { href: location.href, inputs: inputCount(), handles: new Set(controls.map(handleOf)) };
    changeWatcher.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  }
  const scene = new Scene(LEAD.seen);
  for (const [label, elements] of Map.groupBy(controls, (control) => labelOf(control, names.get(control)))) {
    const shared = sharedBoxes(elements);
    /** @type {Sighting[]} */
    const namesakes = [];
    for (const element of elements) {
      const way = scene.rows.wayFrom(element, shared);
      /** @type {Sighting} */
      const seen = {
        ...scene.surroundingsOf(element, way),
        tag: element.localName,
        text: textOf(element),
        label,
        isInShadow: element.getRootNode() !== document,
        way,
        inputs: inputCount(),
        namesakes,
      };
      namesakes.push(seen);
      sightings.delete(handleOf(element));
      sightings.set(handleOf(element), seen);
    }
  }
  for (const handle of sightings.keys()) if (sightings.size > MOST_REMEMBERED) sightings.delete(handle);
}

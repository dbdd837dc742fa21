// The states that a page draws and does not declare: those of its own switches, ticks, chosen items and sorted columns.
import { areaOf, boxOf } from "../dom/boxes.js";
import { childrenOf, findDeep, fits } from "../dom/tree.js";
import { colourOf } from "../layout/contrast.js";

const STATE_WORDS = "checked|selected|current|active|disabled|on|off";
/** What may stand before the word in a class: `is-active`, `tab--active`, `nav-item-active` or `tab_active__x1y`. */
const STATE_PREFIX =
  "(?:is|mod|state|Mui|switch|toggle|checkbox|radio|option|item|tab|node|row|link|page|step)-|[a-z\\d](?:--|_)";
const STATE_CLASS = new RegExp(`(?:^|\\s)(?:[\\w-]*(?:${STATE_PREFIX}))?(${STATE_WORDS})(?:__\\w+)?(?=\\s|$)`);
const STATE_VALUE = /^(checked|selected|active|on|off)$/;
const TICK = /check|tick/i;
/** The most elements that a control may have for their classes to speak of it. */
const MOST_PARTS = 8;
/** In pixels. */
const TRACK = { lowest: 10, highest: 44, widest: 100 };

/** @param {Element} element */
function stateWordOf(element) {
  const declared = element.getAttribute("data-state") ?? "";
  if (STATE_VALUE.test(declared)) return declared;
  const flag = ["checked", "selected", "active"].find((word) =>
    /^(true|)$/.test(element.getAttribute(`data-${word}`) ?? "false"),
  );
  if (flag) return flag;
  return STATE_CLASS.exec(element.getAttribute("class") ?? "")?.[1] ?? "";
}

/**
 * Where the middle of a switch's knob is, from the track's left edge. Nothing if it has no such thing.
 * @param {Element} track
 * @param {DOMRect} box
 */
function knobOffset(track, box) {
  const isKnob = (/** @type {number} */ width, /** @type {number} */ height) =>
    Math.abs(width - height) < 3 && height >= box.height / 2 && width < box.width * 0.7;
  const knobs = [...childrenOf(track)]
    .flatMap((child) => (child instanceof Element ? boxOf(child) : []))
    .filter(({ width, height }) => isKnob(width, height));
  if (knobs.length > 0) return knobs.length === 1 ? knobs[0].left + knobs[0].width / 2 - box.left : undefined;
  for (const pseudo of ["::before", "::after"]) {
    const { position, left, width, height, transform, translate } = getComputedStyle(track, pseudo);
    if (position === "absolute" && isKnob(parseFloat(width), parseFloat(height)))
      return parseFloat(left) + parseFloat(width) / 2 + new DOMMatrix(transform).e + (parseFloat(translate) || 0);
  }
  return undefined;
}

/**
 * "on" or "off", if the element is a filled, rounded track with a knob at one end.
 * @param {Element} track
 */
function switchPosition(track) {
  const box = boxOf(track);
  const { width, height } = box;
  const hasShape = height >= TRACK.lowest && height <= TRACK.highest && width >= 1.5 * height && width <= TRACK.widest;
  // A chip has the same shape, but its icon or picture stands beside words.
  const saysMore = (/** @type {Node} */ child) =>
    /\S/.test(child.textContent ?? "") && boxOf(child).width > 2 && !/^\s*o(n|ff)\s*$/i.test(child.textContent ?? "");
  if (!hasShape || [...childrenOf(track)].some(saysMore) || track.querySelector("img, :scope > svg")) return "";
  const style = getComputedStyle(track);
  if (parseFloat(style.borderTopLeftRadius) < height / 3 || colourOf(style.backgroundColor)[3] === 0) return "";
  const side = (knobOffset(track, box) ?? width / 2) / width - 0.5;
  if (!(Math.abs(side) > 0.1)) return "";
  return side > 0 === (style.direction !== "rtl") ? "on" : "off";
}

/** @param {Element} item */
const showsTick = (item) =>
  [...item.querySelectorAll("svg, i")].some(
    (icon) =>
      TICK.test(`${icon.getAttribute("class")} ${icon.getAttribute("data-icon")}`) &&
      icon.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      areaOf(boxOf(icon)) > 0,
  );

/**
 * A tick is a state only in a menu whose other items keep room for one. On a button it is an ornament.
 * @param {Element} item
 */
const isTicked = (item) =>
  fits(item, "[role=option], [role=menuitem], li:not(:has(a, button))") &&
  showsTick(item) &&
  [item.previousElementSibling, item.nextElementSibling].some(
    (other) => other?.localName === item.localName && !showsTick(other),
  );

/**
 * The page's own word for the state of a control that declares none, or nothing.
 * @param {Element} element
 * @param {boolean} mayBeToggle it is no link or field
 */
export function drawnStateOf(element, mayBeToggle) {
  const all = mayBeToggle && !element.getElementsByTagName("*")[MOST_PARTS] ? findDeep(element, "*") : [];
  const parts = mayBeToggle ? [element, ...(all.length <= MOST_PARTS ? all : [])] : [];
  for (const part of parts) {
    const position = switchPosition(part);
    if (position) return position;
  }
  const holder = element.parentElement;
  const isAlone = holder?.localName === "li" && holder.firstElementChild === element;
  // An icon's class may say "off" or "active" of something else, as in "eye-off".
  const ofPart = () =>
    parts
      .filter((part) => !part.textContent?.trim())
      .map(stateWordOf)
      .find((word) => word === "checked" || word === "selected");
  const own = stateWordOf(element).replace(/^o(n|ff)$/, (word) => (fits(element, "i, svg") ? "" : word));
  return own || (isAlone && stateWordOf(holder)) || ofPart() || (mayBeToggle && isTicked(element) ? "checked" : "");
}

/**
 * "ascending" or "descending", if the table is sorted by the column of this header.
 * @param {Element} header
 */
export function sortOf(header) {
  if (header.ariaSort) return /^(a|de)scending$/.test(header.ariaSort) ? header.ariaSort : "";
  const classes = fits(header, "th, [role=columnheader]") ? (header.getAttribute("class") ?? "") : "";
  // "sortable desc" tells how a click would sort.
  const found = /sort(ed|ing)?(\b|_)/.test(classes) && /(?:\b|_)(a|de)sc(ending)?(?=\s|$)/.exec(classes);
  return found ? `${found[1]}scending` : "";
}

// Which elements are controls, also where only a listener or the cursor gives them away.
import { areaOf, boxOf, overlap, plainBox, viewportBox } from "../dom/boxes.js";
import { isSpeck } from "../dom/faces.js";
import { handleOf } from "../dom/handles.js";
import { ownBoxes, surfaceOf } from "../dom/hit_test.js";
import { listens } from "../dom/listeners.js";
import { nameOf } from "../dom/names.js";
import { declaredRole, widgetRole } from "../dom/roles.js";
import { fits, parentOf } from "../dom/tree.js";
import { statesOf } from "./states.js";

const ACTIVE_CURSOR = /^(pointer|grab|move|zoom-in|(col|row|[nesw]{1,4})-resize)$/;
/** The classes of what opens an item of a tree, and of what takes a tab or a chosen value away. */
const OPENER_CLASS = /toggle|switcher|expand|collaps|twist|arrow|caret|chevron/i;
const REMOVER_CLASS = /close|remove|delete|clear/i;
/** In pixels, each way. */
const LARGEST_PART = 48;
const ROLES_THAT_SAY_NOTHING = /^(|presentation|none|generic)$/;
const LONGEST_NAME = 2000;
/** In square pixels. A listener on more than this, and on most of the view, is there for the whole page. */
const LARGEST_LONE_CONTROL = 100_000;
/** These take the focus so that the keyboard can scroll them. */
const FOCUSABLE_FOR_READING = "pre, main, [role=tabpanel], [role=region], [role=document], [role=main]";
/** Data attributes that frameworks and test tools put everywhere. */
const INCIDENTAL_DATA = /^data-(v-|test|qa|cy|react|astro|svelte)/;

/** @param {Element} element */
const neighboursOf = (element) =>
  [element.previousElementSibling, element.nextElementSibling].filter(
    (other) => other?.localName === element.localName,
  );

/**
 * What a whole column has is its label, and nothing for a listener to go by.
 * @param {Element} element
 */
function carriesData(element) {
  const row = element instanceof HTMLTableCellElement ? element.parentElement : null;
  const otherRow = row?.previousElementSibling ?? row?.nextElementSibling;
  const inColumn = otherRow?.children[/** @type {HTMLTableCellElement} */ (element).cellIndex];
  const isOwn = (/** @type {string} */ name) => inColumn?.getAttribute(name) !== element.getAttribute(name);
  return element
    .getAttributeNames()
    .some((name) => name.startsWith("data-") && !INCIDENTAL_DATA.test(name) && isOwn(name));
}

/**
 * Whether the element is one of the items that a single listener on their list or table serves.
 * @param {Element} element
 * @param {Element | null} parent
 */
function isServed(element, parent) {
  const isTablePart = /^t[rdh]$/.test(element.localName);
  const servers = isTablePart ? [element.closest("thead, tbody"), element.closest("table")] : [parent];
  if (!servers.some(listens)) return false;
  return fits(element, "li, tr, thead th") || (carriesData(element) && neighboursOf(element).length > 0);
}

/**
 * A line around a cell or between the items of a menu, or a slash between the parts of a date.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function isDivider(element, style) {
  if (ACTIVE_CURSOR.test(style.cursor) || element.childElementCount > 4) return false;
  const text = element.textContent?.trim() ?? "";
  if (text === "" && element instanceof HTMLElement && !element.firstChild && isSpeck(element)) return true;
  return (
    /^[/:.,|]$/.test(text) ||
    (text === "" && fits(element, "li:is([role=presentation], [role=none], [role=separator], [aria-hidden=true])"))
  );
}

/**
 * How the element shows that it reacts to the mouse, without being a control by its markup. It is "sure" if a person
 * can see it or if it is a card among cards. Other "wiring" is often there only to serve the controls inside it.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function signOfControl(element, style) {
  if (element === document.body || element === document.documentElement) return undefined;
  if (element instanceof HTMLLabelElement && element.control) return undefined;
  const parent = parentOf(element);
  const { cursor } = style;
  const isActive = ACTIVE_CURSOR.test(cursor);
  // A link without an address may owe its cursor to its row, and is a link all the same.
  const standsOut = () => !parent || getComputedStyle(parent).cursor !== cursor || element.localName === "a";
  if (isActive && (listens(element) || standsOut())) return "sure";
  if (element.getAttribute("draggable") === "true") return "sure";

  const isFocusable = Number(element.getAttribute("tabindex") ?? -1) >= 0 && !fits(element, FOCUSABLE_FOR_READING);
  const isItem = isActive && fits(element, "li, tr");
  if (!listens(element) && !isFocusable && !isItem && !isServed(element, parent)) return undefined;
  if (fits(element, "ul, ol, table, thead, tbody") || isDivider(element, style)) return undefined;
  const area = areaOf(overlap(boxOf(element), viewportBox()));
  if (area > Math.max(LARGEST_LONE_CONTROL, areaOf(viewportBox()) / 2) && !fits(element, "canvas, img"))
    return undefined;
  const isCard = listens(element) && (element.hasAttribute("onclick") || neighboursOf(element).some(listens));
  return isCard ? "sure" : "wiring";
}

/**
 * Whether a small part of a control does something of its own, as the arrow of a tree's item does.
 * @param {import("../layout/view_tree.js").ViewNode} node
 * @param {string | undefined} host the control's role
 */
export function isHandleOfPart({ element, box, style }, host) {
  if (!/^(treeitem|tab|combobox)$/.test(host ?? "") || Math.max(box.width, box.height) > LARGEST_PART) return false;
  if (
    /[\p{L}\p{N}]{2}/u.test(element.textContent ?? "") ||
    (!element.firstChild && /noop|leaf/.test(element.className))
  )
    return false;
  const classes = element.getAttribute("class") ?? "";
  if (REMOVER_CLASS.test(classes)) return true;
  if (host === "combobox") return false;
  return (host === "treeitem" && OPENER_CLASS.test(classes)) || signOfControl(element, style) === "sure";
}

/** @param {import("../layout/view_tree.js").ViewNode} node */
export const isResizeHandle = ({ element, style }) =>
  (style.cursor.endsWith("-resize") || /resiz/.test(element.getAttribute("class") ?? "")) &&
  !element.textContent?.trim();

/** @param {Element} element */
function controlRole(element) {
  const declared = declaredRole(element);
  const isUseful = /^[a-z]+$/.test(declared) && !ROLES_THAT_SAY_NOTHING.test(declared);
  return widgetRole(element) || (isUseful ? declared.slice(0, 20) : "clickable");
}

/** @param {Element} element */
function drawnBox(element) {
  if (element instanceof HTMLAreaElement) return ownBoxes(element)[0];
  const box = boxOf(element);
  return areaOf(box) > 1 ? box : boxOf(surfaceOf(element) ?? element);
}

/**
 * @typedef {object} ControlItem
 * @property {"control"} kind
 * @property {number} handle
 * @property {string} role
 * @property {string} name
 * @property {import("./states.js").States} states
 * @property {import("../dom/boxes.js").Point[]} points none if it is out of view
 * @property {import("../dom/boxes.js").Box} box
 * @property {string} [owner] the words of its row or section, if others have its name
 * @property {boolean} [isInRow] the line before it, or before its neighbours, is its table's row
 */

/**
 * @param {Element} element
 * @param {import("../dom/boxes.js").Point[]} points
 * @param {{ role?: string, name?: string, text?: string }} [known]
 * @returns {ControlItem}
 */
export function controlItem(element, points, { role = controlRole(element), name = nameOf(element), text = "" } = {}) {
  return {
    kind: "control",
    handle: handleOf(element),
    role,
    name: name.slice(0, LONGEST_NAME),
    states: statesOf(element, name, text.slice(0, LONGEST_NAME)),
    points,
    box: plainBox(drawnBox(element)),
  };
}

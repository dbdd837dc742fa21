// Which elements are controls, also where only a listener or the cursor gives them away.
import { areaOf, boxOf, overlap, plainBox, viewportBox } from "./boxes.js";
import { handleOf, nodeIds } from "./handles.js";
import { surfaceOf } from "./hit_test.js";
import { nameOf } from "./names.js";
import { declaredRole, widgetRole } from "./roles.js";
import { statesOf } from "./states.js";
import { parentOf } from "./tree.js";

const ACTIVE_CURSOR = /^(pointer|grab|move|zoom-in|(col|row|[nesw]{1,4})-resize)$/;
const ROLES_THAT_SAY_NOTHING = /^(|presentation|none|generic)$/;
const LONGEST_NAME = 2000;

/** @type {Set<number>} */
let listening = new Set();

/** @param {number[]} ids the nodes that listen for the mouse */
export function setListeningNodes(ids) {
  listening = new Set(ids);
}

/** @param {Element | null | undefined} element */
const listens = (element) => Boolean(element && listening.has(nodeIds.get(element) ?? 0));

/**
 * How the element shows that it reacts to the mouse, without being a control by its markup: by its "look", which a
 * person sees, or by its "wiring", which is often there only to serve the controls inside it.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function signOfControl(element, style) {
  if (element === document.body || element === document.documentElement) return undefined;
  if (element instanceof HTMLLabelElement && element.control) return undefined;
  const parent = parentOf(element);
  const { cursor } = style;
  const isActive = ACTIVE_CURSOR.test(cursor);
  if (isActive && (!parent || getComputedStyle(parent).cursor !== cursor || listens(element))) return "look";
  if (element.getAttribute("draggable") === "true") return "look";
  // One listener on a list serves each of its items.
  if (element.matches("ul, ol, table, tbody")) return undefined;
  const isItem = element.localName === "li" || element.localName === "tr";
  const isServed =
    isItem && (isActive || listens(parent) || (element.localName === "tr" && listens(parent?.parentElement)));
  const isFocusable = Number(element.getAttribute("tabindex") ?? -1) >= 0 && element.localName !== "pre";
  const fillsView = areaOf(overlap(boxOf(element), viewportBox())) > areaOf(viewportBox()) / 2;
  if (fillsView && element.localName !== "canvas") return undefined;
  return listens(element) || isServed || isFocusable ? "wiring" : undefined;
}

/** @param {Element} element */
export function controlRole(element) {
  const declared = declaredRole(element);
  const isUseful = /^[a-z]+$/.test(declared) && !ROLES_THAT_SAY_NOTHING.test(declared);
  return widgetRole(element) || (isUseful ? declared.slice(0, 20) : "clickable");
}

/**
 * @typedef {object} ControlItem
 * @property {"control"} kind
 * @property {number} handle
 * @property {string} role
 * @property {string} name
 * @property {import("./states.js").States} states
 * @property {import("./boxes.js").Point[]} points none if it is out of view
 * @property {import("./boxes.js").Box} box
 */

/**
 * @param {Element} element
 * @param {import("./boxes.js").Point[]} points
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
    box: plainBox(boxOf(surfaceOf(element) ?? element)),
  };
}

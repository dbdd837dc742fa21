// Lists the elements that a phrase or a flow's description could mean, each with its role and name.
import { boxOf, plainBox } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { nameOf } from "../dom/names.js";
import { roleOf, widgetRole } from "../dom/roles.js";
import { collapse, descendantsOf, fits } from "../dom/tree.js";
import { isPrivate } from "../dom/values.js";
import { followRedraws } from "../identity/sightings.js";
import { checkedState } from "../input/fields.js";
import { hasVisibleSurface } from "../layout/visibility.js";

/** In characters. An element with more text is a part of the page, and no label. */
export const LONGEST_LABEL = 300;

/** @param {Node} node */
export const lengthOf = (node) => collapse(node.textContent ?? "").length;

/** @param {Element} element */
export const labelOf = (element) =>
  widgetRole(element) || lengthOf(element) <= LONGEST_LABEL ? nameOf(element) : nameOf(element, false);

/**
 * Of plain boxes that wrap the same text, the innermost stands for all.
 * @param {Element} element
 * @returns {Element}
 */
function innermostOf(element) {
  if (widgetRole(element)) return element;
  const text = collapse(element.textContent ?? "");
  let core = element;
  for (let inner = element.firstElementChild; text && inner;) {
    const hasText = collapse(inner.textContent ?? "") === text;
    if (hasText && roleOf(inner) === roleOf(element)) core = inner;
    inner = hasText ? inner.firstElementChild : inner.nextElementSibling;
  }
  return core;
}

/**
 * Every visible element of the role, in view or not.
 * @param {string} role empty for any control
 */
export function listCandidates(role) {
  followRedraws();
  return [document.documentElement, ...descendantsOf(document.documentElement)]
    .filter((node) => node instanceof Element)
    .filter((element) => (role ? roleOf(element) === role : widgetRole(element) !== ""))
    .filter((element) => hasVisibleSurface(element) && innermostOf(element) === element)
    .map((element) => ({ handle: handleOf(element), name: labelOf(element) }));
}

/** @param {Element} given */
export function identify(given) {
  const element = innermostOf(given);
  return {
    handle: handleOf(element),
    role: roleOf(element),
    name: labelOf(element),
    // A point on such an element means the element; on any other, it means that very spot.
    isWhole: widgetRole(element)
      ? !/^(slider|video|audio)$/.test(widgetRole(element))
      : element.childElementCount === 0 && lengthOf(element) > 0 && !fits(element, "canvas"),
    isPrivate: isPrivate(element),
    checked: checkedState(element) ?? null,
    box: plainBox(boxOf(element)),
  };
}

/** @param {Element} frame */
export function frameLabel(frame) {
  const name = frame.getAttribute("name") ?? "";
  const path = URL.parse(frame.getAttribute("src") ?? "", document.baseURI)?.pathname;
  return nameOf(frame, false) || (/\d/.test(name) ? "" : name) || (frame.hasAttribute("src") && path) || "frame";
}

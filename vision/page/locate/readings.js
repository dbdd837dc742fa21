// What a program can ask about one element.
import { handleOf } from "../dom/handles.js";
import { parentOrHost } from "../dom/markup_tree.js";
import { controlOf, isDisabled } from "../dom/roles.js";
import { fits } from "../dom/tree.js";
import { isInPrivateField, isPrivate } from "../dom/values.js";
import { checkedState } from "../input/fields.js";
import { isVisible } from "../layout/visibility.js";
import { normalized } from "../text/matching.js";
import { accessibleName, ariaRoleOf } from "./aria.js";
import { holdsFragment, isProtectedAttribute, screenedContent } from "./screening.js";
import { textOf } from "./text.js";

/** @typedef {{ value: unknown } | { isProtected: true } | { needs: string }} Reading */

const LONGEST_EXCERPT = 200;
/** @type {Reading} */
const REFUSED = { isProtected: true };

/**
 * The host filters what is read as a whole. Only a part of a secret has to be taken out here.
 * @param {Element} element
 * @param {() => string | null} read
 * @returns {Reading}
 */
function textReading(element, read) {
  if (isInPrivateField(element)) return REFUSED;
  return { value: holdsFragment(element) ? screenedContent(element) : read() };
}

/** @type {Record<string, (element: Element, argument: any) => Reading>} */
export const READINGS = {
  isVisible: (element) => ({ value: isVisible(element) }),
  isEnabled: (element) => ({ value: !isDisabled(controlOf(element)) }),
  isChecked(element) {
    const value = checkedState(controlOf(element));
    return value === undefined ? { needs: "a checkbox, a radio button or a switch" } : { value };
  },
  textContent: (element) => textReading(element, () => element.textContent),
  innerText: (element) =>
    textReading(element, () => (element instanceof HTMLElement ? element.innerText : element.textContent)),
  inputValue(element) {
    const field = controlOf(element);
    if (isInPrivateField(field)) return REFUSED;
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement || field instanceof HTMLSelectElement)
      return { value: field.value };
    return { needs: "an input, a textarea or a select" };
  },
  getAttribute: (element, name) =>
    isProtectedAttribute(element, name) ? REFUSED : { value: element.getAttribute(name) },
  frameHandle: (element) => (fits(element, "iframe, frame") ? { value: handleOf(element) } : { needs: "a frame" }),
  // What an action says of its element would quote the fragment.
  handle: (element) =>
    holdsFragment(element) && !isPrivate(element) && !element.querySelector("textarea, [contenteditable]")
      ? REFUSED
      : { value: handleOf(element) },
};

/**
 * For telling the matches of an ambiguous locator apart.
 * @param {Element} element
 */
export function describeMatch(element) {
  const parent = parentOrHost(element);
  const excerpt = (/** @type {Element} */ holder) =>
    isInPrivateField(holder) ? "" : normalized(textOf(holder)).slice(0, LONGEST_EXCERPT);
  return {
    role: ariaRoleOf(element) || element.localName,
    name: accessibleName(element).slice(0, LONGEST_EXCERPT),
    text: excerpt(element),
    around: parent ? excerpt(parent) : "",
    visible: isVisible(element),
  };
}

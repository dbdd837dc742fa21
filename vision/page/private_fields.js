// The quick look that tells whether a picture of this document needs masks at all.
import { boxOf, touches, viewportBox } from "./boxes.js";
import { handleOf } from "./handles.js";
import { mayHideRoot } from "./observe.js";
import { isFrame } from "./roles.js";
import { fits, shadowOf } from "./tree.js";
import { isPrivate } from "./values.js";

/**
 * Those in view that pass the test, whatever covers them and in any shadow root that is known.
 * @param {(element: Element) => boolean} isWanted
 */
function wantedInView(isWanted) {
  const view = viewportBox();
  /** @type {Element[]} */
  const found = [];
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const element = /** @type {Element} */ (walker.currentNode);
      const shadow = shadowOf(element);
      if (shadow) roots.push(shadow);
      if (isWanted(element) && touches(boxOf(element), view)) found.push(element);
    }
  }
  return found;
}

export const likelyHostsInView = () => wantedInView(mayHideRoot);

/** Whether a field in view would draw a private value, and the frames in view, which have to be asked too. */
export function findPrivateField() {
  const elements = wantedInView((element) => element instanceof HTMLInputElement || isFrame(element));
  return {
    isFound: elements.some((element) => isPrivate(element) && !fits(element, "[type=password]")),
    frames: elements.filter(isFrame).map(handleOf),
  };
}

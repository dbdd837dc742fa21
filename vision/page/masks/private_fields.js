// The quick look that tells whether a picture of this document needs masks at all.
import { boxOf, touches, viewportBox } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { elementsBelow } from "../dom/markup_tree.js";
import { isFrame } from "../dom/roles.js";
import { mayHideRoot } from "../dom/shadow_hosts.js";
import { shadowOf } from "../dom/tree.js";
import { drawsPrivateValue, isPrivate, valueOf } from "../dom/values.js";

/**
 * Whatever covers them, and in any shadow root that is known.
 * @param {string} selector
 * @param {(element: Element) => boolean} isWanted
 */
export function wantedInView(selector, isWanted = () => true) {
  const view = viewportBox();
  return elementsBelow(document, selector, shadowOf).filter(
    (element) => isWanted(element) && touches(boxOf(element), view),
  );
}

export const likelyHostsInView = () => wantedInView("*", mayHideRoot);

/** Whether a field in view would draw a private value, and the frames in view, which have to be asked too. */
export function findPrivateField() {
  const elements = wantedInView("input, iframe, frame, object");
  return { isFound: elements.some(drawsPrivateValue), frames: elements.filter(isFrame).map(handleOf) };
}

/** What its private fields hold, for the program to keep from the model. Shorter values would match by chance. */
export const privateValues = () =>
  elementsBelow(document, "input", shadowOf)
    .filter(isPrivate)
    .map(valueOf)
    .filter((value) => value.length >= 3);

/** Whether a field anywhere in the document draws a private value. */
export const showsPrivateValue = () =>
  elementsBelow(document, "input", shadowOf).some((field) => valueOf(field) !== "" && drawsPrivateValue(field));

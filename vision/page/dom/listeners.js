// Which elements listen for the mouse, as the protocol last reported.
import { nodeIds } from "./handles.js";

/** @type {Set<number>} */
let listening = new Set();

/** @param {number[]} ids */
export function setListeningNodes(ids) {
  listening = new Set(ids);
}

/** @param {Element | null | undefined} element */
export const listens = (element) => Boolean(element && listening.has(nodeIds.get(element) ?? 0));

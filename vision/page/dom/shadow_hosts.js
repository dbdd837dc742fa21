// Which elements may have a closed shadow root. Only the protocol can tell, and each answer costs time.
import { areaOf, boxOf } from "./boxes.js";
import { descendantsOf, shadowOf } from "./tree.js";

const CAN_HOST = /-|^(div|span|p|section|article|aside|header|footer|main|nav|blockquote|body|h[1-6])$/;
/** Past this, a whole document is searched only for the likely hosts of closed roots. */
const MOST_HOSTS_ASKED = 2000;

/** @param {Element} element */
export const couldHost = (element) => !shadowOf(element) && CAN_HOST.test(element.localName);

/**
 * Whether the element could have a closed root that has not been found, which it can get at any time.
 * @param {Element} element
 */
export const mayHideRoot = (element) =>
  /-/.test(element.localName)
    ? couldHost(element)
    : !element.firstChild && couldHost(element) && areaOf(boxOf(element)) > 0;

/** Those to ask about before the whole document is read. */
export function surveyHosts() {
  const elements = descendantsOf(document.documentElement).filter((node) => node instanceof Element);
  const hosts = elements.filter(couldHost);
  return hosts.length <= MOST_HOSTS_ASKED ? hosts : hosts.filter(mayHideRoot);
}

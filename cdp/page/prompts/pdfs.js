// The PDFs that a document embeds.
import { report } from "./reports.js";

/** @type {Set<string>} */
const found = new Set();

/** A browser without its viewer does not even request these. It does request a blob, which the program then sees. */
export function findPdfs() {
  if (navigator.pdfViewerEnabled) return;
  for (const element of [...document.getElementsByTagName("embed"), ...document.getElementsByTagName("object")]) {
    const url = (element instanceof HTMLEmbedElement ? element.src : element.data).split("#")[0];
    const isPdf = /pdf/i.test(element.type) || /^data:application\/pdf|^[^?]*\.pdf(\?|$)/i.test(url);
    if (!isPdf || !/^(https?|data):/.test(url) || found.has(url) || !element.checkVisibility()) continue;
    found.add(url);
    report({ kind: "pdf", url });
  }
}

/**
 * Has the browser download the address. Returns false for another origin's, for which it would leave the page.
 * @param {string} address
 */
export function savePdf(address) {
  const url = new URL(address);
  if (url.protocol !== "data:" && url.origin !== self.origin) return false;
  Object.assign(document.createElement("a"), { href: address, download: "" }).click();
  return true;
}

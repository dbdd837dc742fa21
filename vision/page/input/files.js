// File inputs, and the files that elements show.
import { controlOf } from "../dom/roles.js";
import { fits } from "../dom/tree.js";
import { announceChange } from "./fields.js";

/**
 * The file input that the element is, or labels, in a list as the protocol can describe it.
 * @param {Element} element
 */
export function fileInputOf(element) {
  const input = controlOf(element);
  return input instanceof HTMLInputElement && input.type === "file" && !input.disabled ? [input] : [];
}

/** @param {Element} element */
export const takesOneFile = (element) => fits(controlOf(element), "input[type=file]:not([multiple])");

/**
 * Returns whether it is a file input.
 * @param {Element} element
 */
export function clearFiles(element) {
  const [input] = fileInputOf(element);
  if (!input) return false;
  input.value = "";
  announceChange(input);
  return true;
}

/**
 * The address of a picture, a sound, a film or a link's target.
 * @param {Element} element
 */
export function mediaAddressOf(element) {
  const media =
    element.closest("img, video, audio") ?? element.closest("a[href]") ?? element.querySelector("img, video, audio");
  if (media instanceof HTMLImageElement || media instanceof HTMLMediaElement) return media.currentSrc || media.src;
  return media instanceof HTMLAnchorElement ? media.href : "";
}

/**
 * Has the browser download the address. Returns false if it is another site's and that site does not share it.
 * @param {string} address
 * @param {string | null} content in base64, if the browser has it already
 */
export async function saveMedia(address, content) {
  const url = new URL(address);
  const link = Object.assign(document.createElement("a"), { href: address, download: "" });
  // For another origin, the browser ignores `download` and leaves the page.
  if (url.protocol !== "data:" && url.origin !== self.origin) {
    const fetched = async () => {
      const response = await fetch(address).catch(() => null);
      return response?.ok ? response.blob() : null;
    };
    const blob =
      content === null ? await fetched() : new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]);
    if (!blob) return false;
    Object.assign(link, { href: URL.createObjectURL(blob), download: url.pathname.split("/").at(-1) || "download" });
  }
  link.click();
  return true;
}

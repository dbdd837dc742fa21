// File inputs, and the files that elements show.
import { controlOf } from "../dom/roles.js";
import { announceChange } from "./fields.js";

/**
 * The file input that the element is, or labels, in a list as the protocol can describe it.
 * @param {Element} element
 */
export function fileInputOf(element) {
  const input = controlOf(element);
  return input instanceof HTMLInputElement && input.type === "file" && !input.disabled ? [input] : [];
}

/** The program asks again, since a frame has little time to answer. */
const ARRIVAL_MS = 1000;

/** @type {{ input: HTMLInputElement, change: Promise<unknown> } | undefined} */
let awaited;

/** @param {HTMLInputElement} input about to be given files */
export function watchFileInput(input) {
  const change = new Promise((resolve) => {
    for (const type of ["change", "cancel"]) input.addEventListener(type, resolve, { once: true });
  });
  awaited = { input, change };
  return { takesSeveral: input.multiple, takesFolder: input.webkitdirectory };
}

/**
 * An input that the page cannot see, for trying whether the browser can read files.
 * @param {boolean} webkitdirectory
 */
export function trialInput(webkitdirectory) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, webkitdirectory });
  watchFileInput(input);
  return [input];
}

/** @param {File} file */
async function isReadable(file) {
  const reader = file.stream().getReader();
  return reader.read().then(
    () => reader.cancel().then(() => true),
    () => false,
  );
}

/** How much of what the watched input was given can be read. Null if nothing has come yet. */
export async function arrivedFiles() {
  const timeout = new Promise((resolve) =>
    AbortSignal.timeout(ARRIVAL_MS).addEventListener("abort", () => resolve(null)),
  );
  if (!awaited || !(await Promise.race([awaited.change, timeout]))) return null;
  const readable = { count: 0, bytes: 0 };
  for (const file of Array.from(awaited.input.files ?? [])) {
    if (!(await isReadable(file))) continue;
    readable.count += 1;
    readable.bytes += file.size;
  }
  return readable;
}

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

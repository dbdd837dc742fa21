// The work on elements that only programs ask for.
import { controlOf, isDisabled } from "./dom/roles.js";
import { closest, fits, focusedElement } from "./dom/tree.js";
import { announceChange, checkedState } from "./fields.js";
import { isVisible } from "./layout/visibility.js";
import { normalized } from "./text/matching.js";

/** @param {Element} element */
const selectOf = (element) => /** @type {HTMLSelectElement} */ (controlOf(element));

/** @param {Iterable<HTMLOptionElement>} options */
const valuesOf = (options) => Array.from(options, ({ value }) => value);

/** @type {string[]} */
let lastChoice = [];

/** @type {Record<string, (element: Element, argument: any) => unknown>} */
export const CONTROL_FUNCTIONS = {
  /** Returns whether keys would now reach it. */
  focus(element) {
    const control = /** @type {HTMLElement} */ (controlOf(element));
    const hasFocus = () => closest(focusedElement(), (holder) => holder === control) !== null;
    if (!hasFocus()) control.focus?.();
    return hasFocus();
  },

  /** Null if it is no native select. */
  optionsOf(element) {
    const select = selectOf(element);
    if (!(select instanceof HTMLSelectElement)) return null;
    return {
      isMultiple: select.multiple,
      options: Array.from(select.options, (option) => ({
        value: option.value,
        label: normalized(option.label),
        isDisabled: isDisabled(option),
      })),
    };
  },

  selectOnly(element, /** @type {number[]} */ positions) {
    const select = selectOf(element);
    select.focus();
    select.selectedIndex = -1;
    for (const position of positions) select.options[position].selected = true;
    lastChoice = valuesOf(select.selectedOptions);
    announceChange(select);
  },

  /** Whether the page has left the last choice alone. It may have replaced the options. */
  holdsChoice(element) {
    const { options, selectedOptions } = selectOf(element);
    const kept = valuesOf(selectedOptions);
    return lastChoice.every((value) => kept.includes(value) || !valuesOf(options).includes(value));
  },

  checkedState: (element) => checkedState(controlOf(element)) ?? null,

  takesOneFile: (element) => fits(controlOf(element), "input[type=file]:not([multiple])"),

  /** Returns whether it is a file input. */
  clearFiles(element) {
    const input = controlOf(element);
    if (!(input instanceof HTMLInputElement) || input.type !== "file") return false;
    input.value = "";
    announceChange(input);
    return true;
  },

  /** Nothing if it is not drawn. */
  middleOf(element) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const middle = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ limit) =>
      (Math.max(from, 0) + Math.min(to, limit)) / 2;
    return isVisible(element) ? [[middle(left, right, innerWidth), middle(top, bottom, innerHeight)]] : [];
  },

  /** The address of a picture, a sound, a film or a link's target. */
  mediaAddressOf(element) {
    const media =
      element.closest("img, video, audio") ?? element.closest("a[href]") ?? element.querySelector("img, video, audio");
    if (media instanceof HTMLImageElement || media instanceof HTMLMediaElement) return media.currentSrc || media.src;
    return media instanceof HTMLAnchorElement ? media.href : "";
  },
};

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

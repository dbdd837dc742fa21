// What every report has around its sections: the bar with its links, the switch of colours, and the picture viewer.
import { byId, element } from "./dom.js";

function offerThemes() {
  const button = byId("theme");
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const showState = (/** @type {boolean} */ isDark) => button.setAttribute("aria-pressed", String(isDark));
  showState(systemIsDark.matches);
  systemIsDark.addEventListener("change", () => {
    document.documentElement.style.colorScheme = "";
    showState(systemIsDark.matches);
  });
  button.addEventListener("click", () => {
    const isDark = button.getAttribute("aria-pressed") !== "true";
    document.documentElement.style.colorScheme = isDark ? "dark" : "light";
    showState(isDark);
  });
}

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} sections Empty ones are left out.
 */
export function showPage(title, sections) {
  document.title = title;
  for (const part of sections) {
    if (!(part instanceof HTMLElement)) continue;
    document.querySelector("main")?.append(part);
    byId("sections").append(element("a", { href: `#${part.id}` }, part.dataset.title));
  }
  offerThemes();
  byId("viewer").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("viewer")).close());
}

/** @param {import("./dom.js").Child[]} picture */
export function enlarge(picture) {
  byId("enlarged").replaceChildren(element("div.shot", {}, picture));
  /** @type {HTMLDialogElement} */ (byId("viewer")).showModal();
}

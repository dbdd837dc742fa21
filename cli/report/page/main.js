// Draws the report from the story in the page.
import { byId, element } from "./dom.js";
import { shortened } from "./format.js";
import { spendingSection } from "./spending.js";
import { summarySection, verdictOf } from "./summary.js";
import { timeSection } from "./time.js";
import { timelineSection } from "./timeline.js";
import { videoSection } from "./video.js";

/** @param {import("./story.js").Story} story */
function draw(story) {
  document.title = `${verdictOf(story).words}: ${shortened(story.name || story.task, 80)}`;
  for (const build of [summarySection, timelineSection, spendingSection, timeSection, videoSection]) {
    const part = build(story);
    if (!part) continue;
    document.querySelector("main")?.append(part);
    byId("sections").append(element("a", { href: `#${part.id}` }, part.dataset.title));
  }
}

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

draw(JSON.parse(byId("story").textContent));
offerThemes();
byId("viewer").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("viewer")).close());

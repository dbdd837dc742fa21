// Draws the report from the story in the page.
import { byId } from "./dom.js";
import { shortened } from "./format.js";
import { showPage } from "./frame.js";
import { spendingSection } from "./spending.js";
import { summarySection, verdictOf } from "./summary.js";
import { timeSection } from "./time.js";
import { timelineSection } from "./timeline.js";
import { videoSection } from "./video.js";

/** @type {import("./story.js").Story} */
const story = JSON.parse(byId("story").textContent);
showPage(
  `${verdictOf(story).words}: ${shortened(story.name || story.task, 80)}`,
  [summarySection, timelineSection, spendingSection, timeSection, videoSection].map((build) => build(story)),
);

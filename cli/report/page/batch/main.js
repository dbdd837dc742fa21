// Draws a batch's report from the story in the page.
import { byId } from "../dom.js";
import { showPage } from "../frame.js";
import { causesSection } from "./causes.js";
import { rowsSection } from "./rows.js";
import { headline, summarySection } from "./summary.js";

/** @type {import("./story.js").Batch} */
const batch = JSON.parse(byId("story").textContent);
const { compare } = new Intl.Collator("en", { numeric: true });
batch.rows.sort((one, other) => compare(one.id, other.id));

const list = rowsSection(batch.rows);
showPage(`${headline(batch)}: ${batch.file}`, [
  summarySection(batch),
  causesSection(batch.rows, list.show),
  list.section,
]);

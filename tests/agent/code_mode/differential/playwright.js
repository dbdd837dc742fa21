// Usage: node playwright.js CHROMIUM BASE_URL. Prints each query's source with what Playwright finds for it.
import { chromium } from "playwright-core";
import { KNOWN_DIFFERENCES, QUERIES } from "./queries.js";

/**
 * Both sides run this. The texts tell all the matches apart well enough, and the numbers pin a few of them exactly.
 * @param {import("playwright-core").Locator} locator
 */
async function summarize(locator) {
  const texts = (await locator.allTextContents()).map((text) => text.replace("[PROTECTED CONTROL]", ""));
  const numbers = [];
  for (const position of new Set([0, texts.length >> 1, texts.length - 1])) {
    if (texts.length > 0) numbers.push(await locator.nth(position).getAttribute("data-number"));
  }
  let hash = 0;
  for (const character of JSON.stringify(texts)) hash = (hash * 31 + character.charCodeAt(0)) >>> 0;
  return { count: texts.length, numbers, hash, starts: texts.slice(0, 20).map((text) => text.trim().slice(0, 12)) };
}

const [executablePath, baseUrl] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const tab = await browser.newPage({ viewport: { width: 1280, height: 720 } });
const queries = [];
for (const group of [QUERIES, KNOWN_DIFFERENCES]) {
  for (const [page, makers] of Object.entries(group)) {
    await tab.goto(baseUrl + page);
    for (const make of makers) {
      const summary = await summarize(make(tab));
      queries.push({ page, source: String(make), summary, isKnownToDiffer: group === KNOWN_DIFFERENCES });
    }
  }
}
await browser.close();
console.log(JSON.stringify({ summarize: String(summarize), queries }));

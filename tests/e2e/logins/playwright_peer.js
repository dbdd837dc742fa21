// Opens a page in Playwright and waits for it to say "Ready".
// Arguments: the browser, the URL, "save" or "load", and the storage state's file.
import { chromium } from "playwright-core";

const [executablePath, url, job, path] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const context = await browser.newContext(job === "load" ? { storageState: path } : {});
const page = await context.newPage();
await page.goto(url);
await page.getByText("Ready").waitFor();
if (job === "save") await context.storageState({ path, indexedDB: true });
await browser.close();

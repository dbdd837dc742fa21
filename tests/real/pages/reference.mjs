// Prints the named controls and the text that are in view, by Chromium's accessibility tree and its hit tests.
// It shares no code with the program. Usage: reference.mjs DEVTOOLS_ADDRESS [SCREENSHOT]
import { writeFile } from "node:fs/promises";
import { chromium } from "playwright-core";

const CONTROL_ROLES = new Set(
  `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox textbox searchbox
   slider spinbutton treeitem DisclosureTriangle`.split(/\s+/),
);

/**
 * Runs in the page. Whether the middle of the node's first box is drawn, with nothing over it.
 * @this {Node}
 */
function isExposed() {
  const element = this instanceof Element ? this : this.parentElement;
  if (!element?.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const range = new Range();
  range.selectNode(this);
  const [box] = this === element ? element.getClientRects() : range.getClientRects();
  if (!box || Math.min(box.width, box.height) < 3) return false;
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return element.contains(root.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
}

const [address, picture] = process.argv.slice(2);
const browser = await chromium.connectOverCDP(address);
const page = browser
  .contexts()
  .flatMap((context) => context.pages())
  .find((each) => each.url().startsWith("http"));
const session = await page.context().newCDPSession(page);

/** @param {number} backendNodeId */
async function isInView(backendNodeId) {
  try {
    const { object } = await session.send("DOM.resolveNode", { backendNodeId });
    const call = { objectId: object.objectId, functionDeclaration: String(isExposed), returnByValue: true };
    return (await session.send("Runtime.callFunctionOn", call)).result.value === true;
  } catch {
    return false; // The page has dropped it meanwhile.
  }
}

const found = { controls: [], texts: [] };
const { frameTree } = await session.send("Page.getFrameTree");
for (const { frame } of [frameTree, ...(frameTree.childFrames ?? [])]) {
  const { nodes } = await session.send("Accessibility.getFullAXTree", { frameId: frame.id });
  await Promise.all(
    nodes.map(async ({ ignored, role, name, backendDOMNodeId }) => {
      const list = role?.value === "StaticText" ? found.texts : CONTROL_ROLES.has(role?.value) && found.controls;
      if (list && !ignored && name?.value && backendDOMNodeId && (await isInView(backendDOMNodeId)))
        list.push(name.value);
    }),
  );
}
if (picture) await writeFile(picture, (await session.send("Page.captureScreenshot")).data, "base64");
console.log(JSON.stringify(found));
await browser.close();

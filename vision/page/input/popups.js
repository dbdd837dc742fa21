// Finds the panel in which a dropdown shows its options. Where nothing ties the two, it is what the click brought up.
import { boxOf, viewportBox } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { inputCount } from "../dom/input_count.js";
import { closest, elementAt, findDeep, fits, isWithin, parentOf, referencedBy, selfAndAncestors } from "../dom/tree.js";
import { buildViewTree } from "../layout/view_tree.js";
import { isRendered, shownBoxOf } from "../layout/visibility.js";
import { aimedPartOf } from "./aim.js";
import { drawnIn, OPTION, optionRowsIn, shownWordsIn } from "./option_rows.js";

/** What has been done to the dropdown in this action. @typedef {"untried" | "clicked" | "chosen from"} Stage */
/** @typedef {{ text: Text, holder: Element, likeness: string, isByDropdown: boolean }} ShownText */

export const LIST = "[role=listbox], [role=menu]";
/** In pixels: how far a list may be from its dropdown, and how far below the view it is looked for. */
const WIDEST_GAP = 60;
const BELOW_VIEW = 300;
const TWIN_DEPTH = 3;

/** @type {{ dropdown: number, texts: ShownText[] } | undefined} the view before the click */
let before;
/** @type {{ dropdown: number, panels: Element[], inputs: number } | undefined} */
let known;

/**
 * @param {Element} box
 * @param {Element} dropdown
 */
function adjoins(box, dropdown) {
  const [a, b] = [boxOf(box), boxOf(aimedPartOf(dropdown))];
  return Math.max(a.top - b.bottom, b.top - a.bottom, a.left - b.right, b.left - a.right) <= WIDEST_GAP;
}

/**
 * The outermost box around it that is out of the flow, and does not hold the dropdown.
 * @param {Element | null} element
 * @param {Element} dropdown
 */
const layerOf = (element, dropdown) =>
  [...selfAndAncestors(element)].findLast(
    (box) => /absolute|fixed/.test(getComputedStyle(box).position) && !isWithin(dropdown, box),
  );

/** @param {Element} dropdown */
function textsInView(dropdown) {
  /** @type {ShownText[]} */
  const texts = [];
  /** @type {(node: import("../layout/view_tree.js").ViewNode, path: string, isInList: boolean) => void} */
  const visit = (node, outerPath, isInList) => {
    const { element: holder } = node;
    const path = `${outerPath} ${holder.localName}`;
    for (const child of node.children) {
      if (!(child instanceof Text)) visit(child, path, isInList || fits(holder, LIST));
      else if (/\S/.test(child.data) && shownBoxOf(child, node))
        texts.push({
          text: child,
          holder,
          likeness: path + child.data,
          isByDropdown: isInList || adjoins(holder, dropdown),
        });
    }
  };
  const { root } = buildViewTree({ ...viewportBox(), bottom: innerHeight + BELOW_VIEW });
  if (root) visit(root, "", false);
  return texts;
}

/** @param {Element} dropdown about to be clicked */
export function watchOpening(dropdown) {
  before = { dropdown: handleOf(dropdown), texts: textsInView(dropdown) };
}

/**
 * What has come and gone since. Text that was only drawn anew has done neither.
 * @param {Element} dropdown
 */
function changesAround(dropdown) {
  if (before?.dropdown !== handleOf(dropdown)) return { come: [], gone: [], stayed: [] };
  const now = textsInView(dropdown);
  const [earlier, later] = [before.texts, now].map((texts) => new Set(texts.map(({ text }) => text)));
  const missing = Map.groupBy(
    before.texts.filter(({ text }) => !later.has(text)),
    ({ likeness }) => likeness,
  );
  const { come = [], stayed = [] } = Object.groupBy(now, ({ text, likeness }) =>
    earlier.has(text) || missing.get(likeness)?.pop() ? "stayed" : "come",
  );
  return { come, stayed, gone: [...missing.values()].flat() };
}

/**
 * Whether the click did no more than to close a list: its own, or another's.
 * @param {Element} dropdown
 */
export function hasOnlyClosed(dropdown) {
  const { come, gone } = changesAround(dropdown);
  const isOutside = (/** @type {ShownText} */ { holder }) => !isWithin(holder, aimedPartOf(dropdown));
  return !come.some(isOutside) && gone.length > 1 && gone.some(({ isByDropdown }) => isByDropdown);
}

/** @param {Element} dropdown */
function panelsBroughtUp(dropdown) {
  const { come, stayed } = changesAround(dropdown);
  const old = new Set([dropdown, ...stayed.map(({ holder }) => holder)].flatMap((box) => [...selfAndAncestors(box)]));
  const rootOf = (/** @type {ShownText} */ { holder }) =>
    [...selfAndAncestors(holder)].findLast((box) => !old.has(box));
  const roots = [...Map.groupBy(come, rootOf)]
    .flatMap(([root, texts]) => (root ? [{ root, size: texts.length }] : []))
    .sort((a, b) => b.size - a.size);
  const hasRoles = (/** @type {Element} */ root) => fits(root, OPTION) || drawnIn([root], OPTION).length > 0;
  const floats = (/** @type {Element} */ root) =>
    layerOf(root, dropdown) || [...root.children].some((child) => layerOf(child, dropdown));
  const best =
    roots.find(({ root }) => hasRoles(root)) ??
    roots.find(({ root }) => adjoins(root, dropdown)) ??
    roots.find(({ root }) => floats(root));
  if (!best) return [];
  // Rows may have come into a box that was there, such as one with a search field or the dropdown itself.
  const holder = parentOf(best.root);
  const areRows = roots.filter(({ root }) => parentOf(root) === holder && root.localName === best.root.localName);
  if (holder && holder !== document.body && !isWithin(dropdown, holder) && areRows.length > 1) return [holder];
  const isRow = best.size === 1 || fits(best.root, OPTION);
  return isRow
    ? [...(holder?.children ?? [])].filter((child) => areRows.some(({ root }) => root === child))
    : [best.root];
}

/**
 * A dropdown may give its choices so far the role of options too. Those stand in its face, while its list floats.
 * @param {Element} dropdown that holds options
 */
function panelsWithin(dropdown) {
  if (fits(dropdown, LIST)) return [dropdown];
  const floats = (/** @type {Element} */ box) => layerOf(box, dropdown) !== undefined;
  const lists = drawnIn([dropdown], LIST);
  if (lists.some(floats)) return lists.filter(floats);
  const areChoices = drawnIn([dropdown], OPTION).every((row) => row.ariaSelected === "true");
  if (areChoices && dropdown.ariaExpanded === "false") return [];
  return lists.length > 0 ? lists : [dropdown];
}

/**
 * Those that its markup leads to. A list that is there for screen readers alone stands beside the one that is drawn.
 * @param {Element} dropdown
 */
function namedPanels(dropdown) {
  const inner = drawnIn([dropdown], OPTION).length > 0 ? panelsWithin(dropdown) : [];
  if (inner.length > 0) return inner;
  const named = [dropdown, ...findDeep(dropdown, "[aria-controls], [aria-owns]")]
    .flatMap((owner) => [...referencedBy(owner, "aria-controls"), ...referencedBy(owner, "aria-owns")])
    .filter((panel) => isRendered(panel) && !isWithin(dropdown, panel));
  return [...new Set(named)].flatMap((panel) => {
    if (drawnIn([panel], OPTION).length > 0) return [panel];
    if (dropdown.ariaExpanded === "false" || !fits(dropdown, "[role=combobox], [aria-haspopup], :has([role=combobox])"))
      return [];
    const isTwin = findDeep(panel, OPTION).some(isRendered);
    const boxes = [...selfAndAncestors(panel)].slice(0, isTwin ? 1 + TWIN_DEPTH : 1);
    return boxes.find((box) => !isWithin(dropdown, box) && shownWordsIn([box]).length > 0) ?? [];
  });
}

/**
 * For a dropdown that is known to be open.
 * @param {Element} dropdown
 */
function likeliestPanels(dropdown) {
  const { left, right, top, bottom } = boxOf(aimedPartOf(dropdown));
  const layers = [bottom + WIDEST_GAP / 3, top - WIDEST_GAP / 3]
    .flatMap((y) => [(left + right) / 2, left + 2].map((x) => layerOf(elementAt(x, y), dropdown)))
    .filter((layer) => layer !== undefined);
  const saysSo = dropdown.ariaExpanded === "true";
  const candidates = saysSo
    ? [
        ...[...dropdown.children].filter((child) => optionRowsIn([child]).length > 1),
        ...layers,
        ...drawnIn([document.documentElement], LIST).slice(-1),
        dropdown.nextElementSibling ?? [],
      ].flat()
    : layers.filter((layer) => adjoins(layer, dropdown) && !closest(layer, (box) => fits(box, "nav, header")));
  return [candidates.find((panel) => optionRowsIn([panel]).length > 0) ?? []].flat();
}

/**
 * Empty if the dropdown is closed, as far as can be told.
 * @param {Element} dropdown
 * @param {Stage} stage
 */
export function panelsOf(dropdown, stage) {
  // After other input, a panel that several dropdowns share may be showing another's options.
  const isKnown = known?.dropdown === handleOf(dropdown) && (stage !== "untried" || known.inputs === inputCount());
  const isOpen =
    stage === "untried" ? dropdown.ariaExpanded === "true" : stage === "clicked" && !hasOnlyClosed(dropdown);
  const ways = [
    () => namedPanels(dropdown),
    () => (stage === "clicked" ? panelsBroughtUp(dropdown) : []),
    () => (isKnown && known ? known.panels.filter((panel) => panel.isConnected) : []),
    () => (isOpen ? likeliestPanels(dropdown) : []),
  ];
  for (const way of ways) {
    const panels = way();
    if (panels.length === 0 || (shownWordsIn(panels).length === 0 && drawnIn(panels, OPTION).length === 0)) continue;
    known = { dropdown: handleOf(dropdown), panels, inputs: inputCount() };
    return panels;
  }
  return [];
}

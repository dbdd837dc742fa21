// Finds elements by role, name and state. dom/ knows the roles and names of controls; this adds the rest.
import { childNodesOf, parentOrHost } from "../dom/markup_tree.js";
import { nameOf } from "../dom/names.js";
import { isDisabled, widgetRole } from "../dom/roles.js";
import { closest, fits, referencedBy } from "../dom/tree.js";
import { isRendered, isVisible } from "../layout/visibility.js";
import { normalized, textTest } from "../text/matching.js";
import { holdsFragment, isScreening, screened } from "./screening.js";
import { labelElementsOf, labelTextsOf, textOf } from "./text.js";

/** @param {string} words */
const setOf = (words) => new Set(words.split(/\s+/));

const ARIA_ROLES = setOf(`alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form
  generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math meter menu
  menubar menuitem menuitemcheckbox menuitemradio navigation none note option paragraph presentation progressbar radio
  radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
  superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`);
const NAMED_BY_CONTENT = setOf(`button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
  menuitemradio option radio row rowheader switch tab tooltip treeitem`);
const NEVER_NAMED =
  setOf(`caption code definition deletion emphasis generic insertion mark paragraph presentation strong
  subscript superscript term time`);

// prettier-ignore
const TAG_ROLES = new Map(Object.entries({
  article: "article", aside: "complementary", blockquote: "blockquote", caption: "caption", code: "code",
  datalist: "listbox", dd: "definition", del: "deletion", details: "group", dfn: "term", dialog: "dialog", dt: "term",
  em: "emphasis", fieldset: "group", figure: "figure", h1: "heading", h2: "heading", h3: "heading", h4: "heading",
  h5: "heading", h6: "heading", hr: "separator", html: "document", ins: "insertion", li: "listitem", main: "main",
  mark: "mark", math: "math", menu: "list", meter: "meter", nav: "navigation", ol: "list", optgroup: "group",
  option: "option", output: "status", p: "paragraph", progress: "progressbar", search: "search", strong: "strong",
  sub: "subscript", sup: "superscript", svg: "img", table: "table", tbody: "rowgroup", tfoot: "rowgroup",
  thead: "rowgroup", time: "time", tr: "row", ul: "list",
}));

const SECTIONS = `:is(article, aside, main, nav, section):not([role]), [role=article], [role=complementary], [role=main],
  [role=navigation], [role=region]`;
const AUTHOR_NAMED = "[aria-label], [aria-labelledby]";
/** Such an element cannot give up its role. */
const INSISTS_ON_ROLE = `${AUTHOR_NAMED}, [aria-describedby], [aria-live], [aria-controls], [aria-current], [tabindex],
  :is(a, area)[href], :is(button, input, select, textarea):enabled`;
/** @type {Map<string, string>} The parent from which each of these inherits the lack of a role. */
// prettier-ignore
const OWNERS = new Map(Object.entries({
  li: "ol, ul", dt: "dl, div", dd: "dl, div", td: "tr", th: "tr", tr: "thead, tbody, tfoot, table",
  thead: "table", tbody: "table", tfoot: "table",
}));
const CAPTIONS = "fieldset > legend, table > caption, figure > figcaption";

/** @param {Element} element */
const statedRole = (element) =>
  element
    .getAttribute("role")
    ?.trim()
    .split(/\s+/)
    .find((role) => ARIA_ROLES.has(role));

/** @param {Element} cell */
function headerRole(cell) {
  const scope = cell.getAttribute("scope") ?? "";
  if (/^(col|row)(group)?$/.test(scope)) return scope.startsWith("col") ? "columnheader" : "rowheader";
  const neighbours = [cell.previousElementSibling, cell.nextElementSibling].filter((other) => other !== null);
  if (neighbours.length === 0) return (cell.closest("table")?.rows.length ?? 0) > 1 ? "columnheader" : "";
  const isData = (/** @type {Element} */ other) =>
    other.localName === "td" && (other.textContent?.trim() || other.childElementCount > 0);
  return neighbours.some(isData) ? "rowheader" : "columnheader";
}

/** @param {Element} element */
function implicitRole(element) {
  const tag = element.localName;
  switch (tag) {
    case "a":
    case "area":
    case "button":
    case "select":
    case "textarea":
      return widgetRole(element);
    case "input": {
      // widgetRole names some types of input more closely than ARIA does.
      const role = fits(element, "[type=hidden]") ? "" : widgetRole(element);
      return role && (!ARIA_ROLES.has(role) || role === "time") ? "textbox" : role;
    }
    case "header":
    case "footer":
      if (closest(element, (holder) => fits(holder, SECTIONS))) return "";
      return tag === "header" ? "banner" : "contentinfo";
    case "form":
    case "section":
      return fits(element, AUTHOR_NAMED) ? tag.replace("section", "region") : "";
    case "img":
      return fits(element, `[alt=""]:not([title], ${INSISTS_ON_ROLE})`) ? "presentation" : "img";
    case "td":
      return fits(element.closest("table") ?? element, "[role=grid], [role=treegrid]") ? "gridcell" : "cell";
    case "th":
      return headerRole(element);
    default:
      return TAG_ROLES.get(tag) ?? "";
  }
}

/**
 * @param {Element} element
 * @returns {string}
 */
export function ariaRoleOf(element) {
  const stated = statedRole(element);
  const isGivenUp = (/** @type {string | undefined} */ role) => role === "none" || role === "presentation";
  if (stated) return isGivenUp(stated) && fits(element, INSISTS_ON_ROLE) ? implicitRole(element) : stated;
  const owners = OWNERS.get(element.localName);
  const parent = owners && parentOrHost(element);
  const inherited = parent && fits(parent, owners) ? ariaRoleOf(parent) : "";
  return isGivenUp(inherited) ? inherited : implicitRole(element);
}

/** @param {Element} element */
function captionName(element) {
  if (fits(element, AUTHOR_NAMED)) return "";
  if (element instanceof HTMLOptGroupElement || element instanceof HTMLOptionElement) return element.label;
  const captions = fits(element, "output, meter, progress") ? labelElementsOf(element) : [];
  if (fits(element, "fieldset, table, figure")) captions.push(...element.querySelectorAll(`:scope > :is(${CAPTIONS})`));
  return captions.length > 0 ? nameOf(captions[0], true) : "";
}

/** @param {Element} element */
export function accessibleName(element, role = ariaRoleOf(element)) {
  if (NEVER_NAMED.has(role)) return "";
  if (isScreening()) {
    const sources = [element, ...labelElementsOf(element), ...referencedBy(element, "aria-labelledby")];
    if (sources.some(holdsFragment)) return normalized(labelTextsOf(element).join(" ") || textOf(element));
  }
  return normalized(screened(captionName(element) || nameOf(element, NAMED_BY_CONTENT.has(role))));
}

/**
 * Whether assistive technology is not told of it.
 * @param {Element} element
 * @returns {boolean}
 */
function isHiddenFromAria(element) {
  if (getComputedStyle(element).display === "contents" && element.localName !== "slot") {
    const isShown = (/** @type {Node} */ child) =>
      child instanceof Element ? !isHiddenFromAria(child) : isVisible(child);
    return ![...childNodesOf(element)].some(isShown);
  }
  // Options have no boxes while their select is closed.
  const isDrawn = fits(element, "select option, slot") || isRendered(element);
  if (!isDrawn) return true;
  for (let holder = /** @type {Element | null} */ (element); holder; holder = parentOrHost(holder)) {
    if (holder.ariaHidden?.toLowerCase() === "true" || getComputedStyle(holder).display === "none") return true;
  }
  return false;
}

/** @param {string | null} value */
const tristate = (value) => (value === "mixed" ? value : value === "true");

/** @type {Record<string, (element: Element) => unknown>} */
const STATES = {
  checked(element) {
    if (!fits(element, "input:is([type=checkbox], [type=radio])")) return tristate(element.ariaChecked);
    const { indeterminate, checked } = /** @type {HTMLInputElement} */ (element);
    return indeterminate ? "mixed" : checked;
  },
  disabled: isDisabled,
  expanded(element) {
    if (element instanceof HTMLDetailsElement) return element.open;
    return element.ariaExpanded === null ? undefined : element.ariaExpanded === "true";
  },
  level: (element) => Number(/^h([1-6])$/.exec(element.localName)?.[1] ?? element.ariaLevel),
  pressed: (element) => tristate(element.ariaPressed),
  selected: (element) => (element instanceof HTMLOptionElement ? element.selected : element.ariaSelected === "true"),
};

/**
 * @param {{ role: string, name?: import("../text/matching.js").Pattern, includeHidden?: boolean } & Record<string, unknown>} wanted
 * @returns {(element: Element) => boolean}
 */
export function roleTest(wanted) {
  const states = Object.keys(STATES).filter((state) => wanted[state] !== undefined);
  const isName = wanted.name && textTest(wanted.name);
  return (element) =>
    ariaRoleOf(element) === wanted.role &&
    states.every((state) => STATES[state](element) === wanted[state]) &&
    (wanted.includeHidden || !isHiddenFromAria(element)) &&
    (!isName || isName(accessibleName(element, wanted.role)));
}

// Building the page. Strings become text nodes and nothing else, which is what keeps a run's words harmless.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {string} selector A tag and its classes, as in "p.note".
 * @param {Record<string, string>} attributes
 * @param {(Child | Child[])[]} children Empty ones are left out.
 */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length > 0) made.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

/**
 * The page's policy forbids style attributes, and allows this.
 * @param {HTMLElement} target
 * @param {Record<string, number>} shares Of the parent's size, by CSS property.
 */
export function sized(target, shares) {
  for (const [property, share] of Object.entries(shares)) target.style.setProperty(property, `${share * 100}%`);
  return target;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function section(id, title, ...children) {
  return element("section", { id, "data-title": title }, element("h2", {}, title), ...children);
}

/**
 * Text that may be long, in a box that the keyboard can scroll.
 * @param {string} selector
 * @param {string} label
 * @param {string} text
 */
export function textBox(selector, label, text) {
  return element(`${selector}.box`, { tabindex: "0", role: "group", "aria-label": label, dir: "auto" }, text);
}

/**
 * @param {string} summary
 * @param {(Child | Child[])[]} children
 */
export function disclosure(summary, ...children) {
  return element("details", {}, element("summary", {}, summary), ...children);
}

/**
 * @param {string} selector
 * @param {[string, Child][]} pairs Those without a value are left out.
 */
export function definitions(selector, pairs) {
  const rows = pairs
    .filter(([, value]) => value)
    .map(([term, value]) => element("div", {}, element("dt", {}, term), element("dd", {}, value)));
  return rows.length > 0 && element(`dl.${selector}`, {}, rows);
}

/** @param {[string, Child][]} entries The class that gives each its colour, and its label. */
export function legend(entries) {
  const item = (/** @type {[string, Child]} */ [kind, label]) =>
    element("li", {}, element(`span.swatch.${kind}`), label);
  return element("ul.legend", {}, entries.map(item));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

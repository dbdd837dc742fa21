// Building the page. Strings become text nodes and nothing else, since agents and sites write some of them.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @param {string} selector A tag and its classes, as in "p.note".
 * @param {(Child | Child[])[]} children Empty ones are left out.
 */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

/**
 * @param {string} selector
 * @param {string} words
 * @param {() => void} act
 * @param {string} [name] For a screen reader, where the words do not say enough.
 */
export function button(selector, words, act, name) {
  const made = element(`button${selector}`, words);
  if (name) made.ariaLabel = name;
  made.addEventListener("click", (event) => event.isTrusted && made.ariaDisabled !== "true" && act());
  return made;
}

/**
 * The host stands out. It is never cut, since its end says whose it is.
 * @param {string} origin
 */
export function site(origin) {
  const [scheme, host] = origin.split("://");
  return element("span.site", element("span.scheme", `${scheme}://`), host);
}

/**
 * Leaves the focus on the button that had it.
 * @param {string} id
 * @param {Child[]} children
 */
export function fill(id, ...children) {
  const place = /** @type {HTMLElement} */ (document.getElementById(id));
  const nameOf = (/** @type {Element} */ control) => control.ariaLabel ?? control.textContent;
  const focused = document.activeElement && place.contains(document.activeElement) && nameOf(document.activeElement);
  place.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  [...place.querySelectorAll("button")].find((control) => nameOf(control) === focused)?.focus();
}

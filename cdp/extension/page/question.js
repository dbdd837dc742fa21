// The card that asks about one origin or tab.

import { button, element, site } from "./dom.js";

// A click or a key that was meant for another window must not answer.
const guardTime = 600;

/**
 * @param {import("../overview.js").Question} question
 * @param {(answer: import("../overview.js").Answer) => void} answer
 */
export function questionCard({ who, purpose, origin, tabTitle }, answer) {
  const isForTab = tabTitle !== undefined;
  const grants = isForTab
    ? [button(".primary", "Share this tab", () => answer("once"))]
    : [button(".primary", "Allow once", () => answer("once")), button("", "Always allow", () => answer("always"))];
  guard(grants);
  const facts = [
    ["Who asks", who],
    ["What for", purpose],
    ["Tab", tabTitle],
  ].filter(([, value]) => value);
  const heading = element("h2", element("span.lead", isForTab ? "Let an agent use your tab at " : "Let an agent use "));
  heading.append(site(origin));
  heading.tabIndex = -1;
  return element(
    "section.question",
    heading,
    element(
      "dl",
      facts.map(([term, value]) => element("div", element("dt", term), element("dd", element("bdi", value)))),
    ),
    element(
      "p.note",
      "It can read and change whatever you can there, signed in as you. ",
      isForTab ? "The tab stays open afterwards." : "“Allow once” lasts until this agent ends.",
    ),
    element("div.choices", grants),
    element(
      "div.choices",
      button(".quiet", "Not now", () => answer("no")),
      button(".quiet.danger", "Never on this site", () => answer("never")),
    ),
  );
}

/**
 * Disables the buttons for a moment, now and whenever the window gets the focus.
 * @param {HTMLElement[]} buttons
 */
function guard(buttons) {
  /** @type {ReturnType<typeof setTimeout>} */
  let timer;
  const setDisabled = (/** @type {boolean} */ isDisabled) => {
    for (const each of buttons) each.ariaDisabled = String(isDisabled);
  };
  window.onfocus = () => {
    setDisabled(true);
    clearTimeout(timer);
    timer = setTimeout(() => setDisabled(false), guardTime);
  };
  window.onfocus(new FocusEvent("focus"));
}

// A number that changes when the page restyles what is in view, as it does to draw a tick or to mark a choice.

/** Classes that follow the pointer and the focus, whatever the click achieved. */
const PASSING_CLASS = /\S*(focus|hover|ripple|touched)\S*/gi;
const LONGEST_MARKS = 500;

/**
 * Goes by the markup and not by computed styles, which `:hover` changes too.
 * @param {Element[]} elements
 */
export function lookOf(elements) {
  let hash = 0;
  for (const element of elements) {
    const classes = element.getAttribute("class")?.replace(PASSING_CLASS, "").trim() ?? "";
    const marks = `${element.localName}${classes}${element.getAttribute("style") ?? ""}${element.getAttribute("src") ?? ""}`;
    for (let at = 0; at < Math.min(marks.length, LONGEST_MARKS); at++)
      hash = (Math.imul(hash, 31) + marks.charCodeAt(at)) | 0;
  }
  return hash;
}

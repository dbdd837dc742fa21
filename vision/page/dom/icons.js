// What an icon is called, by the conventions of icon fonts, sprites and component libraries.
import { fits } from "./tree.js";

const ICON_CLASS =
  /(^|[-_])(icon|ico|glyph|glyphicon)[-_]+\w|^(fa|bi|mdi|octicon|lucide|ri|ti|pi|ph|bx|codicon|dashicons)-\w/;
const ICON_STYLE =
  /[-_](solid|regular|light|outlined?|fw|xs|sm|md|lg|xl|small|large|only|button|btn|container|selectable|wrap\w*|\d\w*)$/;

/**
 * The last part of its address that is no hash.
 * @param {Element} element
 */
export function fileOf(element) {
  const address = ["src", "href", "xlink:href"].map((name) => element.getAttribute(name)).find(Boolean) ?? "";
  const path = address.replace(/^(data|javascript|blob):.*|\?[^#]*/gs, "");
  return path.split(/[/#]/).findLast((piece) => piece !== "" && !/^[\da-f]{16}/.test(piece));
}

/** @param {Element} element */
export const iconOf = (element) =>
  element.getAttribute("data-icon") ||
  /^\w+Icon$/.exec(element.getAttribute("data-testid") ?? "")?.[0] ||
  (fits(element, "img, use") && fileOf(element)) ||
  [...element.classList].findLast((name) => ICON_CLASS.test(name) && !ICON_STYLE.test(name));

// A screenshot with the targets of its actions marked, which opens at full size.
import { element, sized } from "./dom.js";
import { enlarge } from "./frame.js";

/** @import {Action, Mark, Size} from "./story.js" */

// As a share of the picture's size, on a phone.
const badgeRoom = 0.08;

/**
 * @param {Mark} mark
 * @param {string} label
 * @param {Size} viewport
 */
function markElement({ x, y, box }, label, { width, height }) {
  const badge = label && element("span.badge", {}, label);
  const area = box ?? { x, y, width: 0, height: 0 };
  const [left, top] = [Math.max(area.x / width, 0), Math.max(area.y / height, 0)];
  const [right, bottom] = [Math.min((area.x + area.width) / width, 1), Math.min((area.y + area.height) / height, 1)];
  // The badge sits on the top right corner, away from labels, and turns inwards at the edges.
  const side = (right > 1 - badgeRoom ? ".at-right" : "") + (top < badgeRoom ? ".at-top" : "");
  if (!box) return sized(element(`span.mark.point${side}`, {}, badge), { left, top });
  return sized(element(`span.mark${side}`, {}, badge), { left, top, width: right - left, height: bottom - top });
}

/**
 * @param {Action[]} actions
 * @param {Size} viewport
 */
function marksLayer(actions, viewport) {
  // A drag has several marks, and only its first is numbered.
  const marks = actions.flatMap((action) =>
    action.target.map((mark, nth) => markElement(mark, nth === 0 ? String(action.number) : "", viewport)),
  );
  return element("span.marks", { "aria-hidden": "true" }, marks);
}

/**
 * @param {string} source
 * @param {string} description
 * @param {Size} viewport
 * @param {Action[]} actions
 */
export function screenshot(source, description, viewport, actions = []) {
  const isSized = viewport.width > 0 && viewport.height > 0;
  const size = isSized && { width: String(viewport.width), height: String(viewport.height) };
  const picture = () => [
    element("img", { loading: "lazy", alt: description, ...size, src: source }),
    isSized && marksLayer(actions, viewport),
  ];
  const button = element("button.shot", { type: "button", "aria-haspopup": "dialog", title: "Enlarge" }, picture());
  if (isSized) button.style.setProperty("--aspect", String(viewport.width / viewport.height));
  button.addEventListener("click", () => enlarge(picture()));
  return button;
}

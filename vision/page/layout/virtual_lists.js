// Lists and editors that hold only the rows near their view.
import { boxOf, pageScroller } from "../dom/boxes.js";
import { childrenOf } from "../dom/tree.js";

/** One that holds more has all its rows. */
const MOST_NODES = 6000;
/** With fewer runs of text, an empty stretch is just that. */
const FEWEST_TEXTS = 2;

/**
 * Whether more than a screenful of the scroller's height is empty at one end, while its view is full of text.
 * @param {Element} scroller
 */
export function isVirtual(scroller) {
  const { scrollHeight, clientHeight, scrollTop } = scroller;
  if (scrollHeight < 2 * clientHeight || clientHeight === 0) return false;
  const origin = (scroller === pageScroller() ? 0 : boxOf(scroller).top) - scrollTop;
  let [top, bottom, texts, budget] = [Infinity, -Infinity, 0, MOST_NODES];
  const visit = (/** @type {Element} */ parent) => {
    for (const node of childrenOf(parent)) {
      if (budget-- <= 0) return;
      if (node instanceof Element) visit(node);
      const box = node instanceof Text && /\S/.test(node.data) && boxOf(node);
      if (box && box.height > 0)
        [top, bottom, texts] = [Math.min(top, box.top), Math.max(bottom, box.bottom), texts + 1];
    }
  };
  visit(scroller);
  const isFull = texts >= FEWEST_TEXTS && bottom - top >= clientHeight / 2;
  return budget > 0 && isFull && Math.max(top - origin, origin + scrollHeight - bottom) > clientHeight;
}

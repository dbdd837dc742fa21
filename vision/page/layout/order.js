// Puts siblings in the order in which they are seen. Long lists recycle their rows, and flex boxes can reorder theirs.

/** @typedef {import("./view_tree.js").ViewNode} ViewNode */

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
const areLevel = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 2;

/**
 * Whether the second lies above the first, or before it on its line. Columns that follow each other do neither.
 * @param {DOMRect} first
 * @param {DOMRect} second
 * @param {CSSStyleDeclaration} style of their parent
 */
const goesBack = (first, second, style) =>
  areLevel(first, second)
    ? second.right <= first.left + 1 !== (style.direction === "rtl") &&
      (second.right <= first.left + 1 || second.left >= first.right - 1)
    : second.bottom <= first.top + 1 && second.left < first.right && first.left < second.right;

/** @param {ViewNode} parent whose children may be put in another order */
export function orderAsSeen(parent) {
  const { children } = parent;
  if (children.length < 2) return;
  const arranges = /flex|grid/.test(parent.display);
  const movable = /** @type {ViewNode[]} */ (
    children.filter(
      (child) =>
        !(child instanceof Text) && child.box.height > 0 && (arranges || child.isPlaced) && child.box.width > 0,
    )
  );
  if (!movable.some(({ box }, at) => at > 0 && goesBack(movable[at - 1].box, box, parent.style))) return;

  /** @type {ViewNode[][]} */
  const rows = [];
  for (const child of movable.toSorted((a, b) => a.box.top - b.box.top)) {
    const row = rows.at(-1);
    if (row?.every(({ box }) => areLevel(box, child.box))) row.push(child);
    else rows.push([child]);
  }
  const forwards = parent.style.direction === "rtl" ? -1 : 1;
  const seen = rows.flatMap((row) => row.sort((a, b) => forwards * (a.box.left - b.box.left))).values();
  const moved = new Set(/** @type {(ViewNode | Text)[]} */ (movable));
  parent.children = children.map((child) => (moved.has(child) ? /** @type {ViewNode} */ (seen.next().value) : child));
}

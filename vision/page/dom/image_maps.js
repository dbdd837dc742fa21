// The links of an image map, which have no boxes of their own.

/** @param {HTMLImageElement} image */
export function areasOf(image) {
  if (!image.useMap) return [];
  const root = /** @type {ParentNode} */ (image.getRootNode());
  const name = CSS.escape(image.useMap.slice(1));
  return [...(root.querySelector(`map[name="${name}"], map[id="${name}"]`)?.querySelectorAll("area[href]") ?? [])];
}

/** @param {HTMLAreaElement} area */
export function imageOf(area) {
  const map = area.closest("map");
  const root = /** @type {ParentNode} */ (area.getRootNode());
  return map && root.querySelector(`img[usemap="#${CSS.escape(map.name || map.id)}"]`);
}

/**
 * The rectangle around the area's shape.
 * @param {HTMLAreaElement} area
 * @returns {import("./boxes.js").Box[]} none if no image uses it
 */
export function boxesOfArea(area) {
  const image = imageOf(area)?.getBoundingClientRect();
  if (!image) return [];
  const numbers = (area.coords.match(/-?[\d.]+/g) ?? []).map(Number);
  if (numbers.length < 3) return [image];
  const [x, y, radius] = numbers;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const across = corners.filter((_, at) => at % 2 === 0).map((offset) => image.left + offset);
  const down = corners.filter((_, at) => at % 2 === 1).map((offset) => image.top + offset);
  return [{ left: Math.min(...across), top: Math.min(...down), right: Math.max(...across), bottom: Math.max(...down) }];
}

// The signs by which a page says that it is at work: aria-busy, a progress bar without a value, and a spinner.

const MARKS = "[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow], [aria-hidden=true])";
/** In pixels. Something larger that turns is an ornament. */
const LARGEST_SPINNER = 130;
/** In milliseconds for one turn. Likewise. */
const SLOWEST_SPINNER = 3000;
const MOST_LOOKED_AT = 50;

/** @param {Element} element */
function isInView(element) {
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return right > 0 && bottom >= 0 && left < innerWidth && top < innerHeight;
}

/**
 * Pages leave their indicators running behind the content, or outside a pane's edge.
 * @param {Element} element
 */
function isExposed(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) < 2) return false;
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const hit = root.elementFromPoint(left + width / 2, top + height / 2);
  return element.contains(hit) || (hit !== null && getComputedStyle(element).pointerEvents === "none");
}

/**
 * A bar that shows a share, and lacks only the attribute for it.
 * @param {Element} element
 */
const isGauge = (element) =>
  /\d/.test(`${element.ariaValueText ?? ""}${element.textContent}`) ||
  (element instanceof HTMLElement && /^(?!100%).*%$/.test(element.style.width));

/** @param {Animation} animation */
function spinnerOf({ effect, playState }) {
  if (playState !== "running" || !(effect instanceof KeyframeEffect) || !effect.target) return [];
  const { iterations, duration } = effect.getComputedTiming();
  if (iterations !== Infinity || Number(duration) > SLOWEST_SPINNER) return [];
  const turns = effect
    .getKeyframes()
    .some(({ transform, rotate }) => /\b(3[56]\ddeg|1turn)/.test(`${transform} ${rotate}`));
  // What turns inside a button or a line of text is as high as that.
  return turns && effect.target.getBoundingClientRect().height <= LARGEST_SPINNER ? [effect.target] : [];
}

/**
 * Those that are in view.
 * @param {(Document | ShadowRoot)[]} roots
 * @param {Element[]} [nearView] spares a search of the whole document
 */
export function busyMarks(roots, nearView) {
  const found =
    nearView?.filter((element) => Element.prototype.matches.call(element, MARKS)) ??
    roots.flatMap((root) => [...root.querySelectorAll(MARKS)]);
  const marked = found.filter((mark) => mark.ariaBusy === "true" || !isGauge(mark));
  const spinners = roots.flatMap((root) => root.getAnimations()).flatMap(spinnerOf);
  return [...marked.slice(0, MOST_LOOKED_AT), ...spinners.slice(0, MOST_LOOKED_AT)]
    .filter(isInView)
    .filter((mark) => mark.ariaBusy === "true" || isExposed(mark));
}

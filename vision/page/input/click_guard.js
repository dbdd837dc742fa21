// Keeps a click from landing on anything but its target, and tells what became of it.
import { areaOf, boxOf } from "../dom/boxes.js";
import { isShared, obstacleAt, reaches } from "../dom/hit_test.js";
import { summaryOf } from "../dom/names.js";
import { isFrame, widgetRole } from "../dom/roles.js";
import { closest, elementAt, fits, isWithin, shadowOf } from "../dom/tree.js";
import { LIST_ROW } from "../identity/rows.js";
import { aimedPartOf } from "./aim.js";

const CLICK_EVENTS = "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" ");

/** @param {Element} control */
const likenessOf = (control) =>
  JSON.stringify([summaryOf(control), closest(control, (box) => fits(box, LIST_ROW))?.textContent]);

/**
 * Seen from outside, an event in a closed shadow root has its host for a target.
 * @param {MouseEvent} event
 */
function targetOf(event) {
  const [target] = event.composedPath();
  const hit = elementAt(event.clientX, event.clientY);
  return target instanceof Element && !(shadowOf(target) && isWithin(hit, target)) ? target : hit;
}

/**
 * The page can change between the hit test and the click, not least because the pointer arrives. So the first real
 * event is tested again, and the whole click is swallowed if it would reach another element.
 */
class Guard {
  #stop = new AbortController();
  /** @type {Element | null | undefined} */
  #pressed;
  /** @type {Element | null | undefined} */
  #intruder;
  #wasThereAtBlur = false;
  #isReleased = false;
  #hasSlipped = false;

  /**
   * @param {Element} element
   * @param {import("../dom/boxes.js").Point} point
   */
  constructor(element, point) {
    this.element = element;
    this.part = aimedPartOf(element);
    this.point = point;
    this.likeness = likenessOf(element);
    this.wasShared = isShared(elementAt(...point), this.part);
    const options = { capture: true, signal: this.#stop.signal };
    for (const type of CLICK_EVENTS) addEventListener(type, (event) => this.#check(event), options);
    // A field that the press takes the focus from may show a message, or have its form drawn anew.
    for (const type of ["change", "blur"])
      addEventListener(type, () => (this.#wasThereAtBlur ||= !this.#isReleased && this.#isInPlace()), options);
  }

  /** @param {Element | null} hit */
  #accepts(hit) {
    // The compositor has yet to learn where the frame is, and gave the click to the document around it.
    if (isFrame(this.element)) return false;
    if (reaches(hit, this.part)) return this.wasShared || !isShared(hit, this.part);
    // Some pages draw a control anew in its place as the pointer arrives.
    if (this.part.isConnected) return false;
    if (this.element.isConnected) return reaches(hit, this.element);
    const control = closest(hit, widgetRole) ?? hit;
    return control !== null && likenessOf(control) === this.likeness;
  }

  #isInPlace() {
    if (!this.#pressed?.isConnected) return false;
    const { left, top, right, bottom } = boxOf(this.#pressed);
    const [x, y] = this.point;
    return (x >= left && x < right && y >= top && y < bottom) || this.#accepts(elementAt(x, y));
  }

  /** @param {Event} event */
  #check(event) {
    if (!event.isTrusted || !(event instanceof MouseEvent)) return;
    if (this.#pressed === undefined) {
      this.#pressed = targetOf(event);
      this.#intruder = [this.#pressed, elementAt(event.clientX, event.clientY)].find((hit) => !this.#accepts(hit));
    } else if (event.type === "pointerup" && !this.#isReleased) {
      this.#isReleased = true;
      this.#hasSlipped = event.button === 0 && !this.#isInPlace() && !this.#accepts(targetOf(event));
      this.#hasSlipped ||= event.button === 0 && this.#wasThereAtBlur && !this.#pressed?.isConnected;
    } else if (event.type === "click" && this.#hasSlipped) {
      this.#hasSlipped = !this.#accepts(targetOf(event));
    }
    if (!this.#intruder && !(this.#hasSlipped && event.type === "click" && this.#wasPushedAway())) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** Whether the pressed element went for a reason other than its own answer to the press. */
  #wasPushedAway() {
    const pressed = this.#pressed;
    // An icon has no size while it loads the picture that it shows under the pointer.
    const isLoading = pressed?.checkVisibility() && getComputedStyle(pressed).content.startsWith("url(");
    return this.#wasThereAtBlur || Boolean(pressed && isLoading && areaOf(boxOf(pressed)) === 0);
  }

  release() {
    this.#stop.abort();
    if (this.#intruder === this.element && isFrame(this.element)) return { fate: "missed", obstacle: null };
    if (this.#intruder) return { fate: "swallowed", obstacle: obstacleAt(this.#intruder) };
    const hit = this.#pressed === undefined ? elementAt(...this.point) : null;
    if (hit && hit !== this.element && isFrame(hit)) return { fate: "taken", obstacle: obstacleAt(hit) };
    if (this.#pressed === undefined) return "unreached";
    if (this.#hasSlipped && this.#wasPushedAway()) return { fate: "pushed", obstacle: null };
    // What hides itself at the press has answered it.
    const isAstray = this.#hasSlipped && this.#pressed?.checkVisibility({ visibilityProperty: true });
    return isAstray ? { fate: "slipped", obstacle: null } : null;
  }
}

/** @type {Guard | undefined} */
let guard;

/**
 * @param {Element} element
 * @param {import("../dom/boxes.js").Point} point
 */
export function guardClick(element, point) {
  releaseGuard();
  guard = new Guard(element, point);
}

/** Null if nothing went wrong, and "unreached" if the document saw nothing of the click. */
export function releaseGuard() {
  const verdict = guard?.release() ?? null;
  guard = undefined;
  return verdict;
}

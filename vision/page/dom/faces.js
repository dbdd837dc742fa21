// A face is the box that is drawn for a control whose own element is out of sight: a dropdown, a slider or an editor.
import { boxOf } from "./boxes.js";
import { isHiddenInput, surfaceOfHidden } from "./hidden_inputs.js";
import { strays } from "./queries.js";
import { hasEditContext } from "./roles.js";
import { closest, findDeep, fits, parentOf } from "./tree.js";

const DROPDOWN = "[role=combobox], [aria-haspopup]:not([aria-haspopup=false])";
const SLIDER = "input[type=range]";
/** A trap for bots is kept from screen readers and from the Tab key, and so is none of these. */
const EDITOR = ":is(textarea, [role=textbox])[aria-label]:not([tabindex^='-'])";
const FACE_DEPTH = 4;
const SMALLEST_FACE = { width: 24, height: 12 };
/** In pixels. */
const TALLEST_FACE = 120;
const SMALLEST_THUMB = 8;
const MOST_LOOKED_AT = 200;

/** @param {Element} element */
const shorterSide = (element) => Math.min(boxOf(element).width, boxOf(element).height);

/** @param {Element} element */
export const isSpeck = (element) => shorterSide(element) <= 2;

/** @param {Element} element */
const isHiddenEditor = (element) => hasEditContext(element) || (fits(element, EDITOR) && isHiddenInput(element));

/**
 * The nearest first.
 * @param {Element} dropdown
 */
export function boxesAround(dropdown) {
  const faces = [];
  let box = parentOf(dropdown);
  for (let depth = 0; box && box !== document.body && depth < FACE_DEPTH; depth++, box = parentOf(box)) {
    const { width, height } = boxOf(box);
    const isOther = (/** @type {Element} */ field) =>
      field !== dropdown && field.ariaHidden !== "true" && field.checkVisibility({ visibilityProperty: true });
    if (height > TALLEST_FACE || findDeep(box, `input, select, textarea, ${DROPDOWN}`).some(isOther)) break;
    if (width >= SMALLEST_FACE.width && height >= SMALLEST_FACE.height) faces.push(box);
  }
  return faces;
}

/**
 * A dropdown may have one even if its element has a size, as that can lie under its text.
 * @param {Element} control
 * @returns {Element | undefined}
 */
export function faceOf(control) {
  if (control.ariaHidden === "true" || !control.checkVisibility({ visibilityProperty: true })) return undefined;
  let face;
  if (isHiddenEditor(control)) face = surfaceOfHidden(control);
  else if (fits(control, DROPDOWN)) face = boxesAround(control)[0];
  else if (fits(control, SLIDER) && isHiddenInput(control))
    face = closest(parentOf(control), (box) => shorterSide(box) >= SMALLEST_THUMB);
  return face && face !== control && !fits(face, "html, body, form") ? face : undefined;
}

/** The document's hidden inputs, by their faces. A walk of the view would miss them. */
export function inputsByFace() {
  const inputs = strays("inputs")
    .filter((field) => fits(field, `input:is(${DROPDOWN}), ${SLIDER}, ${EDITOR}`))
    .slice(0, MOST_LOOKED_AT);
  return Map.groupBy(
    inputs.filter((input) => isHiddenInput(input) || isSpeck(input)),
    faceOf,
  );
}

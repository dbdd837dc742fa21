// Text fields and other inputs: how to fill one, and what it holds afterwards.
import { viewportBox } from "../dom/boxes.js";
import { isBlock } from "../dom/editor_text.js";
import { handleOf } from "../dom/handles.js";
import { drawnFor, feedsEditor, isHiddenInput, surfaceOfHidden } from "../dom/hidden_inputs.js";
import { pointsOn } from "../dom/hit_test.js";
import { nameOf, summaryOf } from "../dom/names.js";
import {
  controlOf,
  hasEditContext,
  isDisabled,
  isEditingHost,
  isFrame,
  isNativeField,
  takesText,
  widgetRole,
} from "../dom/roles.js";
import { closest, findDeep, fits, focusedElement, isWithin, selfAndAncestors } from "../dom/tree.js";
import { isPrivate, markSecret, valueOf } from "../dom/values.js";
import { foldCase, squeezed } from "../text/matching.js";
import { holdsKeptSelection, holdsSelection, selectedIn } from "./caret.js";
import { isSealed } from "./secrets.js";
import { groupOf, startIn } from "./sections.js";

/** @type {Record<string, string>} Inputs whose keys depend on the locale, or that have none, and the form of their value. */
const VALUE_FORMS = {
  date: "YYYY-MM-DD",
  time: "HH:MM",
  month: "YYYY-MM",
  week: "YYYY-Www",
  "datetime-local": "YYYY-MM-DDTHH:MM",
  color: "#rrggbb",
  range: "a number",
};

const LONGEST_CODE_BOX = 4;
const WIDEST_CODE_BOX = 72;
/** How many ancestors up a field's tags may be. */
const TAG_DEPTH = 3;

/**
 * The field that typing into the element means: itself, the control that it labels, or the one field inside it.
 * @param {Element} element
 */
function fieldOf(element) {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  // A block that is declared editable inside an editable page is a field of its own.
  if (takesText(element) && !isNativeField(element) && !hasEditContext(element))
    return closest(element, (part) => isEditingHost(part) || fits(part, "[contenteditable]")) ?? element;
  if (takesText(element)) return element;
  const inside = findDeep(element, "input, textarea, [contenteditable], [role=textbox]").filter(
    (field) => takesText(field) && field.checkVisibility() && field.ariaHidden !== "true",
  );
  return inside.length === 1 ? inside[0] : element;
}

/**
 * Whether it looks like one of several boxes for a code, which pass the focus along.
 * @param {Element} field
 */
function isCodeBox(field) {
  if (!(field instanceof HTMLInputElement)) return false;
  if (field.maxLength > 0 && field.maxLength <= LONGEST_CODE_BOX) return true;
  const isNarrow = (/** @type {Element | undefined} */ box) =>
    !!box && box.clientWidth > 0 && box.clientWidth <= WIDEST_CODE_BOX;
  if (!isNarrow(field)) return false;
  const inputs = [.../** @type {Document} */ (field.getRootNode()).querySelectorAll("input")];
  return isNarrow(inputs[inputs.indexOf(field) + 1]);
}

/** @param {Element} element */
function isMonospaced(element) {
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  if (!ruler) return false;
  ruler.font = `16px ${getComputedStyle(element).fontFamily}`;
  return ruler.measureText("iiii").width === ruler.measureText("WWWW").width;
}

/**
 * One of TextField::Kind, which decides how it is emptied, filled and read back.
 * @param {Element} field
 */
function kindOf(field) {
  if (!takesText(field)) return "none";
  if (isHiddenInput(field)) return feedsEditor(field) ? "hiddenEditor" : "hidden";
  if (isNativeField(field)) return field instanceof HTMLInputElement ? "line" : "area";
  const hasBlocks = [...field.children].some((child) => isBlock(getComputedStyle(child)));
  if (!hasBlocks || !isEditingHost(field)) return "block";
  return isMonospaced(field) ? "code" : "document";
}

/** @param {Element} field */
function hasFocus(field) {
  const focus = focusedElement();
  const isBlockOfFocus = focus !== null && isEditingHost(focus) && isWithin(field, focus) && holdsSelection(field);
  return document.hasFocus() && (isWithin(focus, field) || isBlockOfFocus);
}

/** @param {Element} element */
export function inspectField(element) {
  const field = fieldOf(element);
  const [kind, value, focus, isFocused] = [kindOf(field), valueOf(field), focusedElement(), hasFocus(field)];
  const isHidden = isHiddenInput(field);
  const group = groupOf(isNativeField(field) && !isHidden ? field : element, isHidden && element === field);
  return {
    handle: handleOf(field),
    ...summaryOf(field),
    kind,
    mayHoldText: !/^(button|link|checkbox|radio|switch|tab|option|menuitem.*)$/.test(widgetRole(field)),
    isCodeBox: isCodeBox(field),
    isFull: isNativeField(field) && field.maxLength > 0 && value.length >= field.maxLength,
    isSelect: field instanceof HTMLSelectElement,
    isInput: field instanceof HTMLInputElement,
    isCell: closest(field, (part) => fits(part, "[role=grid], [role=treegrid]")) !== null,
    valueForm: (field instanceof HTMLInputElement && VALUE_FORMS[field.type]) || null,
    maxLength: isNativeField(field) ? field.maxLength : -1,
    disabled: isDisabled(field),
    readonly: fits(field, "[readonly], [aria-readonly=true]"),
    private: isPrivate(field),
    holdsSecret: isSealed(field),
    value,
    placeholder: field.getAttribute("placeholder") ?? "",
    selected: isFocused ? selectedIn(field) : "",
    isSelectionKept: isFocused && holdsKeptSelection(field),
    drawn: isHidden ? drawnFor(field) : "",
    surface: handleOf(isHidden ? surfaceOfHidden(field) : field),
    sections: group ? startIn(element, group) : null,
    hasFocus: isFocused,
    focus: focus && focus !== document.body && !isFocused && !isWithin(focus, field) ? summaryOf(focus) : null,
    isBody: element === document.body,
  };
}

/** The field that keys go to, unless the focus is elsewhere or in a child frame. */
export function focusHere() {
  const element = focusedElement();
  if (!element || !document.hasFocus() || isFrame(element)) return null;
  return inspectField(element);
}

/**
 * Whether the field that has the focus stands in for this one, as a search overlay does for the box that opens it.
 * @param {Element} field
 */
function hasHandedOver(field) {
  const focus = focusedElement();
  if (!field.checkVisibility({ visibilityProperty: true })) return true;
  if (!focus || !takesText(focus) || isWithin(focus, field) || pointsOn(field, viewportBox(), 1).length > 0)
    return false;
  return nameOf(focus) === nameOf(field) || (!isPrivate(field) && /^(searchbox|combobox)$/.test(widgetRole(focus)));
}

/**
 * For a field that a click may have left without the focus, by cancelling the press. Null if it has handed over.
 * @param {Element} field
 */
export function focusAndInspect(field) {
  if (hasHandedOver(field)) return null;
  if (field instanceof HTMLElement && !hasFocus(field)) field.focus();
  return inspectField(field);
}

/**
 * Returns whether keys would now reach it.
 * @param {Element} element
 */
export function focusControl(element) {
  const control = /** @type {HTMLElement} */ (controlOf(element));
  if (!isWithin(focusedElement(), control)) control.focus?.();
  return isWithin(focusedElement(), control);
}

/**
 * Whether the document shows each of the lines, as it does when an editor has made a block of each.
 * @param {string} text
 */
export function showsLines(text) {
  const shown = squeezed(document.body.innerText);
  return text.split("\n").every((line) => shown.includes(squeezed(line)));
}

/**
 * Whether the field and the inputs after it hold the text between them, but for its separators.
 * @param {Element} field
 * @param {string} text
 */
export function holdsSpread(field, text) {
  const inputs = findDeep(document.documentElement, "input").filter(
    (box) => isNativeField(box) && box.checkVisibility(),
  );
  const bare = (/** @type {string} */ words) => foldCase(words).replace(/[^\p{L}\p{N}]/gu, "");
  return bare(inputs.slice(inputs.indexOf(field)).map(valueOf).join("")).startsWith(bare(text));
}

/** @param {Element} slider that the page draws by itself */
export function sliderValue(slider) {
  if (slider instanceof HTMLInputElement) return slider.valueAsNumber;
  return slider.ariaValueNow === null ? null : Number(slider.ariaValueNow);
}

/**
 * Puts a range input one step from the value without telling the page, and returns the key for that step. Null if it
 * has that value already, or cannot take it.
 * @param {Element} element
 * @param {number} wanted
 */
export function stopShortOf(element, wanted) {
  const input = /** @type {HTMLInputElement} */ (element);
  const before = input.valueAsNumber;
  if (before === wanted || input.step === "any") return null;
  input.valueAsNumber = wanted;
  if (input.valueAsNumber !== wanted) {
    input.valueAsNumber = before;
    return null;
  }
  input.focus();
  input.stepUp(before < wanted ? -1 : 1);
  return before < wanted ? "ArrowUp" : "ArrowDown";
}

/**
 * Whether the field has turned a list such as "red, green," into tags beside itself.
 * @param {Element} field
 * @param {string} text
 */
export function madeTags(field, text) {
  const around = [...selfAndAncestors(field)].slice(0, TAG_DEPTH + 1).at(-1);
  const shown = around instanceof HTMLElement ? foldCase(around.innerText) : "";
  return (
    /[,;\s]$/.test(text) &&
    foldCase(text)
      .split(/[,;\s]+/)
      .every((word) => shown.includes(word))
  );
}

/**
 * Tells the page that a person changed the element.
 * @param {Element} element
 */
export function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Sets an input that VALUE_FORMS lists. Returns the value that the text means, or null, with nothing changed, if the
 * text has not its form.
 * @param {Element} element
 * @param {string} text
 * @param {boolean} isSecret
 */
export function setValue(element, text, isSecret) {
  const input = /** @type {HTMLInputElement} */ (element);
  const wanted = input.type === "datetime-local" ? text.trim().replace(" ", "T") : text.trim().replace(/^(\d:)/, "0$1");
  // An input silently turns what it cannot read into its default, so a spare one tries first.
  const trial = Object.assign(document.createElement("input"), { type: input.type, value: wanted });
  const isRead = {
    range: wanted !== "" && Number.isFinite(Number(wanted)),
    color: trial.value !== "#000000" || /^(#000|#000000|black)$/i.test(wanted),
  }[input.type];
  if (!(isRead ?? (trial.value !== "" || wanted === ""))) return null;
  if (isSecret) markSecret(input);
  input.focus();
  input.value = wanted;
  announceChange(input);
  return input.type === "range" ? wanted : trial.value;
}

/**
 * Nothing if the element is no toggle.
 * @param {Element} element
 */
export function checkedState(element) {
  if (element instanceof HTMLInputElement && /checkbox|radio/.test(element.type)) return element.checked;
  return element.ariaChecked === null ? undefined : element.ariaChecked === "true";
}

/** @param {Element} element or its label */
export const toggleState = (element) => checkedState(controlOf(element)) ?? null;

/** @param {Element} element */
export const afterClick = (element) => ({
  checked: checkedState(element) ?? null,
  isOpenSelect: fits(element, "select:open"),
});

// What a control's line says after its name.
import { canScroll, remainingScroll } from "../dom/boxes.js";
import { isHiddenInput } from "../dom/hidden_inputs.js";
import { hasEditContext, isDisabled, isEditingHost, isNativeToggle, takesText } from "../dom/roles.js";
import { collapse, fits, focusedElement } from "../dom/tree.js";
import { isPrivate, valueOf } from "../dom/values.js";
import { colourOf } from "../layout/contrast.js";
import { partInView } from "../layout/text_areas.js";
import { drawnText } from "../text/marks.js";
import { squeezed } from "../text/matching.js";
import { drawnStateOf, sortOf } from "./drawn_states.js";
import { hintFor } from "./hints.js";

/** True stands for a bare word, and text is the page's. @typedef {Record<string, string | number | boolean>} States */

const MOST_LISTED_OPTIONS = 8;
/** Far above what is shown, so that a secret is still whole when it is redacted. */
const LONGEST_VALUE = 5000;
/** As the program cuts values. */
export const LONGEST_SHOWN_VALUE = 1000;

/** @param {States[]} groups */
function thoseThatHold(...groups) {
  /** @type {States} */
  const holding = {};
  for (const states of groups) {
    for (const name in states) {
      const value = states[name];
      if (value) holding[name] = typeof value === "string" ? drawnText(value).slice(0, LONGEST_VALUE) : value;
    }
  }
  return holding;
}

/**
 * The pixels that are scrolled out of view on each side.
 * @param {Element} element
 */
export function scrollStates(element) {
  const { up, down, left, right } = remainingScroll(element);
  return thoseThatHold({ above: up, below: down, left, right });
}

/**
 * @param {Element} element
 * @returns {States}
 */
function toggleStates(element) {
  // A switch that a page draws itself often keeps its state in an input that cannot be clicked.
  const inputs = isNativeToggle(element) ? [element] : element.ariaChecked ? [] : element.querySelectorAll("input");
  const native = inputs.length === 1 && isNativeToggle(inputs[0]) ? inputs[0] : undefined;
  const checked = native ? (native.indeterminate ? "mixed" : String(native.checked)) : element.ariaChecked;
  const details = element.localName === "summary" ? element.parentElement : null;
  const expanded = details ? String(details.hasAttribute("open")) : element.ariaExpanded;
  return {
    checked: checked === "true",
    mixed: checked === "mixed",
    pressed: element.ariaPressed === "true",
    selected: element.ariaSelected === "true",
    current: (element.ariaCurrent || "false") !== "false",
    expanded: expanded === "true",
    collapsed: expanded === "false",
  };
}

/**
 * @param {Element} element
 * @param {string} name
 * @returns {States}
 */
function fieldStates(element, name) {
  // An editor keeps only scraps in its hidden input, and what it draws is read as text.
  const value = element instanceof HTMLTextAreaElement && isHiddenInput(element) ? "" : valueOf(element);
  const placeholder = element.getAttribute("placeholder") ?? "";
  const input = element instanceof HTMLInputElement ? element : null;
  // The browser's message can quote the value.
  const rejected =
    fits(element, ":user-invalid") &&
    (isPrivate(element) || /** @type {HTMLInputElement} */ (element).validationMessage);
  return {
    ...(isPrivate(element) ? { filled: value !== "" } : { value: value.slice(0, LONGEST_VALUE) }),
    password: input?.type === "password",
    file: input?.type === "file",
    multiline:
      (element instanceof HTMLTextAreaElement || isEditingHost(element) || hasEditContext(element)) &&
      element.role !== "spinbutton" &&
      element.ariaMultiLine !== "false",
    placeholder: value === "" && collapse(placeholder) !== name && placeholder,
    min: input?.min || (element.ariaValueMin ?? ""),
    max: input?.max || (element.ariaValueMax ?? ""),
    required: fits(element, ":required, [aria-required=true]"),
    readonly: fits(element, "[readonly], [aria-readonly=true]"),
    invalid: rejected || element.ariaInvalid === "true",
    focused: element === focusedElement() && takesText(element),
  };
}

/**
 * @param {HTMLSelectElement} select
 * @returns {States}
 */
function selectStates(select) {
  const groupOf = (/** @type {HTMLOptionElement | undefined} */ option) => option?.closest("optgroup")?.label ?? "";
  const options = select.length > MOST_LISTED_OPTIONS ? [] : [...select.options];
  const labels = options.map((option, at) => {
    const startsGroup = groupOf(option) !== "" && groupOf(option) !== groupOf(options[at - 1]);
    return startsGroup ? `${groupOf(option)}: ${option.label}` : option.label;
  });
  return {
    group: !select.multiple && groupOf(select.selectedOptions[0]),
    multiple: select.multiple,
    options: select.length > MOST_LISTED_OPTIONS ? select.length : labels.join(" | "),
  };
}

/**
 * @param {Element} element
 * @param {States} declared its toggle states
 * @returns {States}
 */
function drawnStates(element, declared) {
  if (element instanceof HTMLFormElement) return {};
  const header = element.closest("th, [role=columnheader]");
  const isSilent =
    !Object.values(declared).some(Boolean) &&
    !fits(element, "input, select, textarea, [aria-checked], [aria-pressed], [aria-selected]") &&
    !(element.firstElementChild && element.querySelector("input")) &&
    !takesText(element);
  const word = isSilent && drawnStateOf(element, !fits(element, "a[href]:not([role])"));
  return { ...(word && { [word]: true }), sort: header !== null && sortOf(header) };
}

/**
 * The colour of a swatch or a shape, which is all that tells it from its neighbours.
 * @param {Element} element
 */
function swatchColour(element) {
  if (element.childElementCount > 0 || fits(element, "input, textarea, select, img, canvas")) return "";
  const style = getComputedStyle(element);
  const paint = element instanceof SVGGeometryElement ? style.fill : style.backgroundColor;
  if (/^(none|url|context)/.test(paint) || style.backgroundImage !== "none") return "";
  const [red, green, blue, alpha] = colourOf(paint);
  return alpha < 1 ? "" : `#${[red, green, blue].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} text what the control shows, which its name may not say
 * @returns {States}
 */
export function statesOf(element, name, text) {
  const saysMore =
    text !== "" && text !== name && /[\p{L}\p{N}]{2}|\p{N}/u.test(text) && !squeezed(name).includes(squeezed(text));
  const isWordless = name === "" && (takesText(element) || (text === "" && !canScroll(element)));
  const isPlainLink = element.localName === "a" && !element.hasAttribute("role");
  const declared = toggleStates(element);
  const drawn = drawnStates(element, declared);
  const states = thoseThatHold(
    {
      text: saysMore && !isEditingHost(element) && text,
      hint: isWordless && hintFor(element, "on" in drawn || "off" in drawn),
      color: isWordless && !takesText(element) && swatchColour(element),
    },
    isPlainLink ? {} : fieldStates(element, name),
    element instanceof HTMLSelectElement ? selectStates(element) : {},
    declared,
    drawn,
    { draggable: element.getAttribute("draggable") === "true", disabled: isDisabled(element) },
    isPlainLink || element.localName === "input" ? {} : scrollStates(element),
  );
  if (element instanceof HTMLTextAreaElement && states.above && String(states.value ?? "").length > LONGEST_SHOWN_VALUE)
    states.value = partInView(element);
  return states;
}

// The functions that the program calls in each document.
import { aim, describeTarget, guardClick, obstaclesOver, releaseGuard, targetAt } from "./aim.js";
import { isReachedAt, staysHoveredAt, wayTo, wheelApplied, wheelGrip } from "./approach.js";
import { chooseOption, dropdownOf, listOptions, seekOption } from "./dropdowns.js";
import {
  afterClick,
  announceChange,
  checkedState,
  fileInputOf,
  focusAndInspect,
  focusHere,
  inspectField,
  madeTags,
  selectValue,
  setValue,
} from "./fields.js";
import { elementOf, handleOf } from "./handles.js";
import { elementsOfRole, frameLabel, identify, settingsOf } from "./likeness.js";
import { markdown } from "./markdown.js";
import { beginMaskSearch, endMaskWatch, hostsInView, masksFor, watchMasks } from "./masks.js";
import { nameOf } from "./names.js";
import { describe, survey, surveyHosts } from "./observe.js";
import { findPrivateField, likelyHostsInView } from "./private_fields.js";
import { isDisabled, widgetRole } from "./roles.js";
import { bringIntoView, moveScroller, scrollerAround, scrollerOfView } from "./scrolling.js";
import { dropSelection, focusHoldsSecret, typeSecretCharacter } from "./secrets.js";
import { findText, revealText, selectText, uncoverText } from "./text_search.js";
import { addClosedRoot, closest, fits, focusedElement, referencedBy, shadowOf } from "./tree.js";
import { isPrivate } from "./values.js";

/**
 * An iframe's handle, and the size of its content in its own pixels.
 * @param {Element} frame
 */
function frameOwner(frame) {
  const { paddingLeft, paddingRight, paddingTop, paddingBottom } = getComputedStyle(frame);
  return {
    handle: handleOf(frame),
    width: frame.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight),
    height: frame.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom),
  };
}

/** @type {Record<string, (element: Element, ...rest: any[]) => unknown>} */
const onElement = {
  afterClick,
  aim,
  bringIntoView,
  chooseOption,
  describeTarget,
  dropdownOf,
  focusAndInspect,
  frameLabel,
  guardClick,
  identify,
  inspectField,
  isReachedAt,
  listOptions,
  madeTags,
  moveScroller,
  obstaclesOver,
  scrollerAround,
  seekOption,
  selectValue,
  setValue,
  staysHoveredAt,
  wayTo,
  wheelApplied,
  wheelGrip,
};

export default {
  /**
   * Calls a function of onElement. Null if the element is gone.
   * @param {number} handle
   * @param {string} name
   * @param {unknown[]} rest
   */
  async withElement(handle, name, ...rest) {
    const element = elementOf(handle);
    return element ? { result: await onElement[name](element, ...rest) } : null;
  },
  /** @param {number} handle */
  nodesOf: (handle) => [elementOf(handle) ?? []].flat(),
  /** @param {number} handle */
  fileInputs: (handle) => [elementOf(handle) ?? []].flat().flatMap(fileInputOf),
  // For the locators of code mode, a script of their own.
  parts: {
    announceChange,
    checkedState,
    closest,
    elementOf,
    fits,
    focusedElement,
    handleOf,
    isDisabled,
    isPrivate,
    nameOf,
    referencedBy,
    shadowOf,
    widgetRole,
  },
  addClosedRoot,
  beginMaskSearch,
  describe,
  dropSelection,
  elementsOfRole,
  endMaskWatch,
  findPrivateField,
  findText,
  focusHere,
  focusHoldsSecret,
  frameOwner,
  hostsInView,
  likelyHostsInView,
  markdown,
  masksFor,
  releaseGuard,
  revealText,
  scrollerOfView,
  selectText,
  settingsOf,
  survey,
  surveyHosts,
  targetAt,
  typeSecretCharacter,
  uncoverText,
  watchMasks,
};

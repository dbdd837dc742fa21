// The functions that the program calls in each document.
import { aim, describeTarget, liesAt, middleOf, obstaclesOver, targetAt } from "./input/aim.js";
import { guardClick, releaseGuard } from "./input/click_guard.js";
import { deselectAt } from "./input/dragging.js";
import { holdersOfPhrase } from "./input/parts.js";
import { isReachedAt, staysHoveredAt, wayTo, wheelApplied, wheelGrip } from "./input/approach.js";
import { elementOf, handleOf } from "./dom/handles.js";
import { surveyHosts } from "./dom/shadow_hosts.js";
import { addClosedRoot, focusedElement } from "./dom/tree.js";
import { isInPrivateField } from "./dom/values.js";
import { elementOrHeir, isAsSeen } from "./identity/sightings.js";
import { chooseOnly, chooseOption, dropdownOf, listOptions, nativeSelect, optionsInPane } from "./input/dropdowns.js";
import { revealOption } from "./input/long_lists.js";
import { watchOpening } from "./input/popups.js";
import {
  afterClick,
  focusAndInspect,
  focusControl,
  focusHere,
  holdsSpread,
  inspectField,
  madeTags,
  setValue,
  showsLines,
  sliderValue,
  stopShortOf,
  toggleState,
} from "./input/fields.js";
import {
  holdsSelection,
  keepEditorSelection,
  moveCaretToEnd,
  selectDefault,
  selectLastCharacter,
  selectValue,
} from "./input/caret.js";
import { copy, paragraphsFor, paste } from "./input/clipboard.js";
import { watchForRewrite } from "./input/rewrites.js";
import { focusSection, listSections } from "./input/sections.js";
import { markEditor } from "./dom/hidden_inputs.js";
import { acceptsDrop, awaitDrop, endDrop, watchDrop } from "./input/drops.js";
import {
  arrivedFiles,
  clearFiles,
  fileInputOf,
  mediaAddressOf,
  saveMedia,
  trialInput,
  watchFileInput,
} from "./input/files.js";
import { frameLabel, identify, listCandidates } from "./locate/candidates.js";
import { contextsOf } from "./locate/context.js";
import { hostsToOpen, query } from "./locate/query.js";
import { learnScreened, wordsToScreen } from "./locate/screening.js";
import { beginMaskSearch, endMaskWatch, hostsInView, masksFor, watchMasks } from "./masks/masks.js";
import { findPrivateField, likelyHostsInView, privateValues, showsPrivateValue } from "./masks/private_fields.js";
import { watchMessages } from "./observation/messages.js";
import { describe, survey } from "./observation/observe.js";
import { bringIntoView, moveScroller, scrollerAround, scrollerOfView } from "./input/scrolling.js";
import { dropSelection, focusHoldsSecret, typeSecretCharacter } from "./input/secrets.js";
import { markdown } from "./text/markdown.js";
import { revealText, selectText, spanInEditor, uncoverText } from "./text/reveal.js";
import { findText, showsFrame } from "./text/search.js";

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
  chooseOnly,
  chooseOption,
  clearFiles,
  copy,
  describeTarget,
  dropdownOf,
  focusAndInspect,
  focusControl,
  focusSection,
  frameLabel,
  guardClick,
  holdersOfPhrase,
  holdsSelection,
  holdsSpread,
  identify,
  inspectField,
  isReachedAt,
  keepEditorSelection,
  liesAt,
  listOptions,
  listSections,
  madeTags,
  markEditor,
  mediaAddressOf,
  middleOf,
  moveCaretToEnd,
  moveScroller,
  nativeSelect,
  obstaclesOver,
  optionsInPane,
  paragraphsFor,
  paste,
  revealOption,
  scrollerAround,
  selectDefault,
  selectLastCharacter,
  selectValue,
  setValue,
  sliderValue,
  staysHoveredAt,
  stopShortOf,
  toggleState,
  watchForRewrite,
  watchOpening,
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
    const element = elementOrHeir(handle);
    return element ? { result: await onElement[name](element, ...rest) } : null;
  },
  /** @param {number} handle */
  nodesOf: (handle) => [elementOf(handle) ?? []].flat(),
  /** @param {number} handle */
  fileInputs: (handle) => [elementOf(handle) ?? []].flat().flatMap(fileInputOf),
  /** @param {Element} element */
  handleIfConnected: (element) => (element.isConnected ? handleOf(element) : null),
  loadState: () => ({ isParsed: document.readyState !== "loading", isLoaded: document.readyState === "complete" }),
  scrollTo: (/** @type {number} */ left, /** @type {number} */ top) => scrollTo({ left, top, behavior: "instant" }),
  selectedText: () => (isInPrivateField(focusedElement()) ? "" : String(getSelection() ?? "")),
  title: () => document.title,
  acceptsDrop,
  addClosedRoot,
  arrivedFiles,
  awaitDrop,
  beginMaskSearch,
  contextsOf,
  describe,
  deselectAt,
  dropSelection,
  endDrop,
  endMaskWatch,
  findPrivateField,
  findText,
  focusHere,
  focusHoldsSecret,
  frameOwner,
  hostsInView,
  hostsToOpen,
  isAsSeen,
  learnScreened,
  likelyHostsInView,
  listCandidates,
  markdown,
  masksFor,
  privateValues,
  query,
  releaseGuard,
  revealText,
  saveMedia,
  scrollerOfView,
  selectText,
  spanInEditor,
  showsFrame,
  showsLines,
  showsPrivateValue,
  survey,
  surveyHosts,
  targetAt,
  trialInput,
  typeSecretCharacter,
  uncoverText,
  watchDrop,
  watchFileInput,
  watchMasks,
  watchMessages,
  wordsToScreen,
};

// Locators are recipes: lists of steps that ../../../vision/page/locate/steps.js follows anew for each operation.
import { patternOf, stringOf, timed } from "./arguments.js";
import { operate } from "./host.js";

/** @typedef {import("../../../vision/page/locate/steps.js").Step} Step */
/** @typedef {import("./arguments.js").Timed} Timed */
/** @typedef {string | RegExp} Words */
/** @typedef {{ exact?: boolean }} Exactness */
/** @typedef {{ hasText?: Words, hasNotText?: Words, has?: Locator, hasNot?: Locator, visible?: boolean }} Filter */
/** @typedef {Timed & { button?: string, clickCount?: number, modifiers?: string[], force?: boolean }} ClickOptions */

const ROLE_STATES = ["checked", "disabled", "expanded", "level", "pressed", "selected", "includeHidden"];

/** @type {WeakMap<object, { tab: number, steps: Step[] }>} */
const recipes = new WeakMap();

/** @param {unknown} scope */
function recipeOf(scope) {
  const recipe = recipes.get(/** @type {object} */ (scope));
  if (!recipe) throw new TypeError("A locator is needed here.");
  return recipe;
}

/**
 * @param {Scope} scope
 * @param {Step[]} steps
 */
function narrowed(scope, ...steps) {
  const recipe = recipeOf(scope);
  return new Locator(recipe.tab, [...recipe.steps, ...steps]);
}

/** @param {Step[]} steps */
const framePart = (steps) => steps.slice(0, steps.findLastIndex(({ kind }) => kind === "frame") + 1);

/**
 * The steps of a locator that is combined with `outer`, from their common document on.
 * @param {Scope} outer
 * @param {Scope} inner
 */
function stepsWithin(outer, inner) {
  const [ours, theirs] = [outer, inner].map(recipeOf);
  const frames = framePart(theirs.steps);
  if (
    ours.tab !== theirs.tab ||
    (frames.length > 0 && JSON.stringify(frames) !== JSON.stringify(framePart(ours.steps)))
  )
    throw new TypeError("Locators can only be combined within one tab and frame.");
  return theirs.steps.slice(frames.length);
}

/**
 * @param {Scope} scope
 * @param {string} name
 * @param {object} [fields]
 * @param {Timed} [options]
 */
const operateOn = (scope, name, fields, options) =>
  operate(`locator.${name}`, { ...recipeOf(scope), ...fields, ...timed(options) });

/** @param {ClickOptions} options */
export const clickFields = ({ button, clickCount, modifiers, force }) => ({
  button,
  count: clickCount,
  modifiers,
  force,
});

/** What locators are made from: a tab, a frame or another locator. */
export class Scope {
  /**
   * @param {number} tab
   * @param {Step[]} steps
   */
  constructor(tab, steps) {
    recipes.set(this, { tab, steps });
  }

  /**
   * @param {string | Locator} selector
   * @param {Filter} [filter]
   * @returns {Locator}
   */
  locator(selector, filter = {}) {
    if (selector instanceof Locator)
      return narrowed(this, { kind: "inside", steps: stepsWithin(this, selector) }).filter(filter);
    return narrowed(this, { kind: "selector", selector: stringOf(selector, "The selector") }).filter(filter);
  }
  /**
   * @param {string} role
   * @param {Exactness & { name?: Words } & Record<string, any>} [options]
   */
  getByRole(role, options = {}) {
    return narrowed(this, {
      kind: "role",
      role: stringOf(role, "The role").toLowerCase(),
      name: options.name === undefined ? undefined : patternOf(options.name, "name", options.exact),
      ...Object.fromEntries(ROLE_STATES.map((state) => [state, options[state]])),
    });
  }
  getByText(/** @type {Words} */ text, /** @type {Exactness} */ { exact } = {}) {
    return narrowed(this, { kind: "text", text: patternOf(text, "The text", exact) });
  }
  getByLabel(/** @type {Words} */ text, /** @type {Exactness} */ { exact } = {}) {
    return narrowed(this, { kind: "label", text: patternOf(text, "The label", exact) });
  }
  getByPlaceholder(/** @type {Words} */ text, /** @type {Exactness} */ { exact } = {}) {
    return narrowed(this, { kind: "attribute", name: "placeholder", text: patternOf(text, "The placeholder", exact) });
  }
  getByAltText(/** @type {Words} */ text, /** @type {Exactness} */ { exact } = {}) {
    return narrowed(this, { kind: "attribute", name: "alt", text: patternOf(text, "The text", exact) });
  }
  getByTitle(/** @type {Words} */ text, /** @type {Exactness} */ { exact } = {}) {
    return narrowed(this, { kind: "attribute", name: "title", text: patternOf(text, "The title", exact) });
  }
  getByTestId(/** @type {Words} */ id) {
    return narrowed(this, { kind: "attribute", name: "data-testid", text: patternOf(id, "The test id", true) });
  }
  frameLocator(/** @type {string} */ selector) {
    return this.locator(selector).contentFrame();
  }
}

class FrameLocator extends Scope {
  owner() {
    const { tab, steps } = recipeOf(this);
    return new Locator(tab, steps.slice(0, -1));
  }
  nth(/** @type {number} */ position) {
    return this.owner().nth(position).contentFrame();
  }
  first() {
    return this.nth(0);
  }
  last() {
    return this.nth(-1);
  }
}

class Locator extends Scope {
  /** @param {Filter} filter */
  filter({ hasText, hasNotText, has, hasNot, visible } = {}) {
    /** @type {Step[]} */
    const steps = [];
    if (hasText) steps.push({ kind: "hasText", text: patternOf(hasText, "hasText"), wanted: true });
    if (hasNotText) steps.push({ kind: "hasText", text: patternOf(hasNotText, "hasNotText"), wanted: false });
    if (has) steps.push({ kind: "has", steps: stepsWithin(this, has), wanted: true });
    if (hasNot) steps.push({ kind: "has", steps: stepsWithin(this, hasNot), wanted: false });
    if (visible !== undefined) steps.push({ kind: "visible", wanted: Boolean(visible) });
    return narrowed(this, ...steps);
  }
  nth(/** @type {number} */ position) {
    if (!Number.isInteger(position)) throw new TypeError("nth takes a whole number.");
    return narrowed(this, { kind: "nth", position });
  }
  first() {
    return this.nth(0);
  }
  last() {
    return this.nth(-1);
  }
  and(/** @type {Locator} */ other) {
    return narrowed(this, { kind: "and", steps: stepsWithin(this, other) });
  }
  or(/** @type {Locator} */ other) {
    return narrowed(this, { kind: "or", steps: stepsWithin(this, other) });
  }
  async all() {
    return Array.from({ length: await operateOn(this, "all") }, (_, position) => this.nth(position));
  }
  /** @returns {FrameLocator} */
  contentFrame() {
    const { tab, steps } = recipeOf(this);
    return new FrameLocator(tab, [...steps, { kind: "frame" }]);
  }
  closedShadow() {
    const { tab, steps } = recipeOf(this);
    return new Scope(tab, [...steps, { kind: "closedShadow" }]);
  }

  click(/** @type {ClickOptions} */ options = {}) {
    return operateOn(this, "click", clickFields(options), options);
  }
  dblclick(/** @type {ClickOptions} */ options = {}) {
    return operateOn(this, "dblclick", clickFields({ ...options, clickCount: 2 }), options);
  }
  hover(/** @type {ClickOptions} */ options = {}) {
    return operateOn(this, "hover", { force: options.force }, options);
  }
  fill(/** @type {string} */ text, /** @type {Timed} */ options = {}) {
    return operateOn(this, "fill", { text: stringOf(text, "The text") }, options);
  }
  clear(/** @type {Timed} */ options = {}) {
    return this.fill("", options);
  }
  type(/** @type {string} */ text, /** @type {Timed} */ options = {}) {
    return operateOn(this, "type", { text: stringOf(text, "The text") }, options);
  }
  pressSequentially(/** @type {string} */ text, /** @type {Timed} */ options = {}) {
    return this.type(text, options);
  }
  press(/** @type {string} */ key, /** @type {Timed} */ options = {}) {
    return operateOn(this, "press", { keys: stringOf(key, "The key") }, options);
  }
  check(/** @type {ClickOptions} */ options = {}) {
    return operateOn(this, "check", { force: options.force }, options);
  }
  uncheck(/** @type {ClickOptions} */ options = {}) {
    return operateOn(this, "uncheck", { force: options.force }, options);
  }
  setChecked(/** @type {boolean} */ checked, /** @type {ClickOptions} */ options = {}) {
    return checked ? this.check(options) : this.uncheck(options);
  }
  selectOption(/** @type {unknown} */ choices, /** @type {Timed} */ options = {}) {
    return operateOn(this, "selectOption", { choices: [choices ?? []].flat() }, options);
  }
  setInputFiles(/** @type {string | string[]} */ paths, /** @type {Timed} */ options = {}) {
    return operateOn(this, "setInputFiles", { paths: [paths].flat().map((path) => stringOf(path, "A path")) }, options);
  }
  scrollIntoViewIfNeeded(/** @type {Timed} */ options = {}) {
    return operateOn(this, "scrollIntoViewIfNeeded", {}, options);
  }
  downloadMedia(/** @type {Timed} */ options = {}) {
    return operateOn(this, "downloadMedia", {}, options);
  }
  waitFor(/** @type {Timed & { state?: string }} */ options = {}) {
    return operateOn(this, "waitFor", { state: options.state }, options);
  }

  count() {
    return operateOn(this, "count");
  }
  isVisible() {
    return operateOn(this, "isVisible");
  }
  async isHidden() {
    return !(await this.isVisible());
  }
  isEnabled(/** @type {Timed} */ options = {}) {
    return operateOn(this, "isEnabled", {}, options);
  }
  async isDisabled(/** @type {Timed} */ options = {}) {
    return !(await this.isEnabled(options));
  }
  isChecked(/** @type {Timed} */ options = {}) {
    return operateOn(this, "isChecked", {}, options);
  }
  textContent(/** @type {Timed} */ options = {}) {
    return operateOn(this, "textContent", {}, options);
  }
  innerText(/** @type {Timed} */ options = {}) {
    return operateOn(this, "innerText", {}, options);
  }
  allTextContents() {
    return operateOn(this, "allTextContents");
  }
  allInnerTexts() {
    return operateOn(this, "allInnerTexts");
  }
  inputValue(/** @type {Timed} */ options = {}) {
    return operateOn(this, "inputValue", {}, options);
  }
  getAttribute(/** @type {string} */ name, /** @type {Timed} */ options = {}) {
    return operateOn(this, "getAttribute", { argument: stringOf(name, "The attribute's name") }, options);
  }
}

// The parts of the page script (vision/page/main.js) that locators use. It has already run in this world, and knows the
// elements' handles, the closed roots and the private fields.

/** @type {typeof import("../../../vision/page/main.js").default} */
const pageScript = /** @type {any} */ (globalThis)[Symbol.for("page")];

export const { addClosedRoot } = pageScript;
export const {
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
} = pageScript.parts;

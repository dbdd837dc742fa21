// Many a page trims or tidies a field only as it is left, which may be by the click that sends the form.
import { isPrivate, valueOf } from "../dom/values.js";

/** @type {AbortController | undefined} */
let watch;

/**
 * Tells the program what the field holds then, if that is no longer what it holds now.
 * @param {Element} field
 */
export function watchForRewrite(field) {
  watch?.abort();
  if (isPrivate(field)) return;
  const typed = valueOf(field);
  const stop = (watch = new AbortController());
  const check = () => {
    stop.abort();
    const held = valueOf(field);
    if (held !== typed)
      /** @type {any} */ (globalThis).reportToProgram?.(JSON.stringify({ pieces: [held], isRewrite: true }));
  };
  // On the window, so that the page's own listeners have run.
  for (const type of ["focusout", "submit"]) addEventListener(type, check, { signal: stop.signal });
  // Later keys are meant to change it, but for the Enter that submits.
  const end = (/** @type {InputEvent} */ { inputType }) => inputType === "insertLineBreak" || stop.abort();
  addEventListener("beforeinput", end, { capture: true, signal: stop.signal });
}

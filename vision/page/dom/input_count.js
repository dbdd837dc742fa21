// Tells what input brought about from what the page did by itself.

let count = 0;
for (const type of ["pointerdown", "keydown", "input"])
  addEventListener(type, () => count++, { capture: true, passive: true });

/** Rises with each press and each edit in this document. */
export const inputCount = () => count;

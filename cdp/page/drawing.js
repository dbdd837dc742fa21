// Waits until the document has drawn, which a busy machine does late and a hidden frame never.

/** Patience is counted in steps, so that a process that was kept from running loses only one of them. */
const DRAWING_STEP_MS = 50;
const MOST_DRAWING_STEPS = 10;

let hasStoppedDrawing = false;

/**
 * @param {number} frames
 * @param {boolean} isShown false if the document may well be hidden
 */
export async function framesDrawn(frames, isShown = true) {
  for (let frame = 0; frame < frames; frame++) {
    const drawn = new Promise((resolve) => requestAnimationFrame(resolve)).then(() => {
      hasStoppedDrawing = false;
      return true;
    });
    let isDrawn = false;
    for (let steps = isShown && !hasStoppedDrawing ? MOST_DRAWING_STEPS : 1; steps > 0 && !isDrawn; steps--) {
      isDrawn = await Promise.race([drawn, new Promise((resolve) => setTimeout(resolve, DRAWING_STEP_MS, false))]);
    }
    hasStoppedDrawing = !isDrawn;
  }
}

// The extension's button: a pointer, with a badge while an agent works or waits.

/** @param {number} size */
function icon(size) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(size, size).getContext("2d"));
  pen.scale(size / 32, size / 32);
  pen.fillStyle = "#6a3fd6";
  pen.roundRect(0, 0, 32, 32, 8);
  pen.fill();
  pen.fillStyle = "#fff";
  pen.fill(new Path2D("M8 8l18 7-8 3-3 8z"));
  return pen.getImageData(0, 0, size, size);
}

export function drawToolbarIcon() {
  void chrome.action.setIcon({ imageData: { 16: icon(16), 32: icon(32) } });
}

/** @param {import("../overview.js").Overview} overview */
export function showInToolbar({ isStopped, questions, agents }) {
  let [text, title] = ["", "idle"];
  if (agents.length > 0) [text, title] = ["on", "working"];
  if (questions.length > 0) [text, title] = ["?", "waiting for your answer"];
  if (isStopped) [text, title] = ["off", "stopped"];
  void chrome.action.setBadgeText({ text });
  void chrome.action.setTitle({ title: `browser-agent: ${title}` });
}

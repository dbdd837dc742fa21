// Runs in a page, a frame and each kind of worker, and posts what the browser says of itself there.

async function story() {
  // A new process learns of its window a moment after its first script.
  while (self.outerWidth === 0) await new Promise((resolve) => setTimeout(resolve));
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return {
    agent: navigator.userAgent,
    hints: await navigator.userAgentData.getHighEntropyValues(["fullVersionList", "architecture"]),
    languages: navigator.languages,
    locale,
    timeZone,
    renderer: await renderer(),
  };
}

async function renderer() {
  // WebGL can hold a document up for so long that it is taken for frozen, so that waits until the model has the turn.
  while (self.document && !(await fetch("/turn")).ok) await new Promise((resolve) => setTimeout(resolve, 100));
  const graphics = new OffscreenCanvas(1, 1).getContext("webgl");
  return graphics?.getParameter(graphics.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
}

function windowStory() {
  return {
    webdriver: navigator.webdriver,
    platform: navigator.platform,
    hasPlugins: navigator.plugins.length > 0,
    hasChrome: "chrome" in window,
    hasMouse: matchMedia("(hover: hover)").matches,
    screen: [screen.width, screen.height, screen.availHeight, devicePixelRatio],
    outer: [outerWidth, outerHeight],
  };
}

const place = self.document ? (self === top ? "page" : "frame") : location.search.slice(1);
if (place === "page") {
  new Worker("/story.js?worker");
  new SharedWorker("/story.js?shared-worker");
  navigator.serviceWorker.register("/story.js?service-worker");
}
story().then((told) =>
  fetch(`/story?${place}`, { method: "POST", body: JSON.stringify({ told, window: self.document && windowStory() }) }),
);

// The recording, with the steps as its chapters.
import { byId, element, section } from "./dom.js";
import { clockText, shortened } from "./format.js";
import { headlineOf } from "./story.js";

/** @import {Story} from "./story.js" */

// Browsers round the position that they were asked for.
const seekTolerance = 0.005;

/** @param {string} base64 */
function addressOf(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return URL.createObjectURL(new Blob([bytes], { type: "video/webm" }));
}

/** @param {number} seconds */
function playFrom(seconds) {
  const player = /** @type {HTMLVideoElement} */ (byId("player"));
  player.currentTime = seconds;
  // A browser that will not play by itself still shows the frame, and its controls.
  player.play().catch(() => {});
}

/**
 * @param {Story} story
 * @param {number} step
 */
export function watchButton(story, step) {
  const chapter = story.video?.chapters.find((each) => each.step === step);
  if (!chapter) return null;
  const label = `Watch from ${clockText(chapter.seconds)}`;
  const link = element("a.button.watch", { href: "#player", "aria-label": `${label}, step ${step}` }, label);
  link.addEventListener("click", () => playFrom(chapter.seconds));
  return link;
}

/** @param {Story} story */
export function videoSection({ video, steps }) {
  if (!video) return null;
  const attributes = { id: "player", controls: "", playsinline: "", "aria-label": "Recording of the run" };
  const player = /** @type {HTMLVideoElement} */ (element("video", { ...attributes, src: addressOf(video.base64) }));
  player.addEventListener("error", () =>
    player.after(element("p.notice", {}, "The video is damaged, or this browser cannot play WebM.")),
  );
  // A kill loses the last seconds.
  player.addEventListener("loadedmetadata", () => {
    const lost = video.chapters.find(({ seconds }) => seconds > player.duration + seekTolerance);
    if (lost) player.after(element("p.aside", {}, `The video ends before step ${lost.step}.`));
  });

  const headlines = new Map(steps.map((step) => [step.number, headlineOf(step)]));
  const buttons = video.chapters.map(({ step, seconds }) => {
    const button = element(
      "button",
      { type: "button" },
      element("b", {}, String(step)),
      element("bdi", {}, shortened(headlines.get(step) ?? "", 100)),
      element("small", {}, clockText(seconds)),
    );
    button.addEventListener("click", () => playFrom(seconds));
    return button;
  });
  player.addEventListener("timeupdate", () => {
    const current = video.chapters.findLastIndex(({ seconds }) => seconds <= player.currentTime + seekTolerance);
    buttons.forEach((button, place) => button.setAttribute("aria-current", String(place === current)));
  });
  const chapters = buttons.map((button) => element("li", {}, button));
  return section(
    "video",
    "Video",
    element(
      "div.theatre",
      {},
      element("div", {}, player),
      chapters.length > 0 && element("ol.chapters.card", { "aria-label": "Steps in the video" }, chapters),
    ),
  );
}

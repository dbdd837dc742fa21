// Where the time went.
import { element, legend, section, sized } from "./dom.js";
import { durationText, percentText } from "./format.js";
import { sum } from "./story.js";

/** @import {Story} from "./story.js" */

/** @param {Story} story */
export function timeSection({ steps, durationMs, modelMs }) {
  const reading = sum(steps.map((step) => step.observation.observeMs));
  // An extraction calls the model from inside its action.
  const extractions = steps.flatMap((step) => step.calls).filter((call) => call.purpose === "extract");
  const actions = sum(steps.flatMap((step) => step.actions).map((action) => action.outcome?.durationMs ?? 0));
  const acting = Math.max(actions - sum(extractions.map((call) => call.durationMs)), 0);
  const parts = [
    { kind: "third", label: "Model", time: modelMs },
    { kind: "first", label: "Browser: actions", time: acting },
    { kind: "second", label: "Browser: reading pages", time: reading },
    { kind: "earlier", label: "Browser: starting and the rest", time: durationMs - modelMs - acting - reading },
  ].filter((part) => part.time > 0);
  const total = sum(parts.map((part) => part.time));
  if (parts.length === 0) return null;
  const figure = (/** @type {number} */ time) => `${durationText(time)} (${percentText(time / total)})`;
  return section(
    "time",
    "Time",
    element(
      "div.card",
      {},
      element(
        "div.split",
        {},
        parts.map(({ kind, time }) => sized(element(`span.${kind}`), { width: time / total })),
      ),
      legend(
        parts.map(({ kind, label, time }) => [kind, element("span", {}, `${label} `, element("b", {}, figure(time)))]),
      ),
    ),
  );
}

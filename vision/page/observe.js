// One frame's share of an observation, in two calls. Between them the program looks up what scripts cannot see:
// listeners and closed shadow roots.
import { areaOf, boxOf, fixedLayerOf, pageScroller, viewportBox } from "./boxes.js";
import { controlItem, setListeningNodes, signOfControl } from "./controls.js";
import { askAbout, learnNodeIds, nodeIds } from "./handles.js";
import { obstacleAt, surfaceOf } from "./hit_test.js";
import { canBeScrolledTo, findNearby, MOST_NEARBY_CONTROLS } from "./nearby.js";
import { frameItem, Reading } from "./reading.js";
import { isFrame, widgetRole } from "./roles.js";
import { roomStates } from "./states.js";
import { pathsToStrays, sampleView } from "./strays.js";
import { childrenOf, closest, descendantsOf, isWithin, shadowOf } from "./tree.js";
import { buildViewTree, elementsOf } from "./view_tree.js";

const CAN_HOST = /-|^(div|span|p|section|article|aside|header|footer|main|nav|blockquote|body|h[1-6])$/;
const POINTS_IN_A_FRAME = 9;

/** @type {{ root?: import("./view_tree.js").ViewNode, nearby: Element[], hits: Element[] }} */
let surveyed = { nearby: [], hits: [] };
/** @type {Element[]} the panes of the last observation */
export let panesInView = [];

/**
 * Whether the element could have a closed root that has not been found, which it can get at any time.
 * @param {Element} element
 */
function mayHideRoot(element) {
  if (shadowOf(element) || !CAN_HOST.test(element.localName)) return false;
  return element.localName.includes("-") || (childrenOf(element).length === 0 && areaOf(boxOf(element)) > 0);
}

/**
 * Returns the elements that the program should look up.
 * @param {import("./boxes.js").Box} visible the part of this frame that its ancestors show
 */
export function survey(visible) {
  const hits = sampleView();
  const { root, offscreen } = buildViewTree(visible, pathsToStrays(hits));
  surveyed = { root, nearby: findNearby(offscreen), hits };
  const met = [...(root ? elementsOf(root) : []), ...surveyed.nearby];
  return askAbout(
    met.filter((element) =>
      nodeIds.has(element) ? mayHideRoot(element) : !widgetRole(element) || element.localName.includes("-"),
    ),
  );
}

export const surveyedRoot = () => surveyed.root;

/** As survey, for reading the whole document. */
export const surveyHosts = () =>
  descendantsOf(document.documentElement).filter((node) => node instanceof Element && mayHideRoot(node));

/**
 * The controls and frames out of view that scrolling would let the model use.
 * @param {Set<Element>} listed
 */
function nearbyItems(listed) {
  // Where fixed layers fill the view, nothing behind them can be reached at any scroll position.
  const layers = surveyed.hits.map(fixedLayerOf);
  const isVeiled = layers.length > 0 && layers.every(Boolean);
  const modal = document.querySelector(":modal");
  const items = [];
  for (const found of surveyed.nearby) {
    const element = found instanceof HTMLLabelElement && found.control ? found.control : found;
    const isControl = widgetRole(element) || isFrame(element) || isLoneControl(element, listed);
    const surface = isControl && !listed.has(element) && surfaceOf(element);
    if (!surface || !canBeScrolledTo(surface)) continue;
    if (modal ? !isWithin(element, modal) : isVeiled && !layers.includes(fixedLayerOf(element))) continue;
    listed.add(element);
    items.push({ top: boxOf(surface).top, item: isFrame(element) ? frameItem(element) : controlItem(element, []) });
  }
  return items
    .slice(0, MOST_NEARBY_CONTROLS)
    .sort((a, b) => a.top - b.top)
    .map(({ item }) => item);
}

/**
 * @param {Element} element
 * @param {Set<Element>} listed
 */
const isLoneControl = (element, listed) =>
  signOfControl(element, getComputedStyle(element)) &&
  !element.querySelector("a, button, input, select, textarea") &&
  !closest(element, (ancestor) => listed.has(ancestor));

/** @param {Element[]} covers */
function describeCovers(covers) {
  return covers.length === 0 ? undefined : { count: covers.length, ...obstacleAt(covers[covers.length >> 1]) };
}

/**
 * @param {number[]} ids of the elements that survey returned
 * @param {number[]} listening the nodes that listen for the mouse
 */
export function describe(ids, listening) {
  learnNodeIds(ids);
  setListeningNodes(listening);
  const reading = new Reading(window === top ? 1 : POINTS_IN_A_FRAME);
  if (surveyed.root) reading.read(surveyed.root, {});
  panesInView = reading.panes;
  const pictorial = surveyed.hits.filter((hit) => hit.closest("canvas, img, video, svg, embed, object"));
  const report = {
    title: document.title,
    room: document.documentElement ? roomStates(pageScroller()) : {},
    items: reading.lines.finish(),
    nearby: nearbyItems(reading.listed),
    covered: describeCovers(reading.covers),
    pictorialArea: (areaOf(viewportBox()) * pictorial.length) / Math.max(1, surveyed.hits.length),
  };
  surveyed = { nearby: [], hits: [] };
  return report;
}

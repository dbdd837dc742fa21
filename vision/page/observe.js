// One frame's share of an observation, in two calls. Between them the program looks up what scripts cannot see:
// listeners and closed shadow roots.
import { areaOf, boxOf, fixedLayerOf, pageScroller, viewportBox } from "./boxes.js";
import { controlItem, setListeningNodes, signOfControl } from "./controls.js";
import { askAbout, learnNodeIds, nodeIds } from "./handles.js";
import { obstacleAt, surfaceOf } from "./hit_test.js";
import { drawnText } from "./legibility.js";
import { findNearby, MOST_NEARBY_CONTROLS, ScrollReach } from "./nearby.js";
import { frameItem, Reading } from "./reading.js";
import { isFrame, widgetRole } from "./roles.js";
import { roomStates } from "./states.js";
import { pathsToStrays, sampleView } from "./strays.js";
import { CAN_HOST, childrenOf, closest, descendantsOf, isWithin, shadowOf, fits } from "./tree.js";
import { buildViewTree, elementsOf } from "./view_tree.js";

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
 * Each answer costs time, and neither a listener nor a root matters on a control, in one, or in a span of code.
 * @param {Element} element
 */
function isWorthAsking(element) {
  if (nodeIds.has(element)) return mayHideRoot(element);
  return element.localName.includes("-") || !fits(element, ":is(a[href], button, pre, code) *, a[href], button");
}

/**
 * Returns the elements that the program should look up.
 * @param {import("./boxes.js").Box} visible the part of this frame that its ancestors show
 */
export function survey(visible) {
  const hits = sampleView();
  const { root, offscreen } = buildViewTree(visible, pathsToStrays(hits));
  surveyed = { root, nearby: findNearby(offscreen), hits };
  return askAbout([...(root ? elementsOf(root) : []), ...surveyed.nearby].filter(isWorthAsking));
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
  if (surveyed.nearby.length === 0) return [];
  // Where fixed layers fill the view, nothing behind them can be reached at any scroll position.
  const isVeiled = surveyed.hits.length > 0 && surveyed.hits.every(fixedLayerOf);
  const layers = isVeiled ? surveyed.hits.map(fixedLayerOf) : [];
  const modal = surveyed.hits.map((hit) => hit.closest(":modal")).find(Boolean);
  const reach = new ScrollReach();
  const items = [];
  for (const found of surveyed.nearby) {
    const element = found instanceof HTMLLabelElement && found.control ? found.control : found;
    const isControl = widgetRole(element) || isFrame(element) || isLoneControl(element, listed);
    const surface = isControl && !listed.has(element) && surfaceOf(element);
    if (!surface || !reach.includes(surface)) continue;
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
    title: drawnText(document.title),
    room: document.documentElement ? roomStates(pageScroller()) : {},
    items: reading.lines.finish(),
    nearby: nearbyItems(reading.listed),
    covered: describeCovers(reading.covers),
    pictorialArea: (areaOf(viewportBox()) * pictorial.length) / Math.max(1, surveyed.hits.length),
  };
  surveyed = { nearby: [], hits: [] };
  return report;
}

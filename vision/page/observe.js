// One frame's share of an observation, in two calls. Between them the program looks up what scripts cannot see:
// listeners and closed shadow roots.
import { areaOf, boxOf, overlap, pageScroller, touches, viewportBox } from "./boxes.js";
import { controlItem, signOfControl } from "./controls.js";
import { askAbout, learnNodeIds, nodeIds } from "./handles.js";
import { obstacleAt, pointsOn, surfaceOf } from "./hit_test.js";
import { drawnText } from "./legibility.js";
import { setListeningNodes } from "./listeners.js";
import { findNearby, MOST_NEARBY_CONTROLS, ScrollReach } from "./nearby.js";
import { frameItem, Reading } from "./reading.js";
import { isFrame, widgetRole } from "./roles.js";
import { roomStates } from "./states.js";
import { GRIDS, pathsToStrays, sampleView } from "./strays.js";
import { childrenOf, closest, descendantsOf, fits, shadowOf } from "./tree.js";
import { veilTest } from "./veils.js";
import { buildViewTree, elementsOf } from "./view_tree.js";

export const CAN_HOST = /-|^(div|span|p|section|article|aside|header|footer|main|nav|blockquote|body|h[1-6])$/;
/** Past this, a whole document is searched only for the likely hosts of closed roots. */
const MOST_HOSTS_ASKED = 2000;
const PICTURE_TAGS = new Set(["canvas", "img", "video", "svg", "embed", "object"]);
/** Of the view; smaller pictures and layers are details of the page. */
const NOTABLE_SHARE = 0.03;
const POINTS_IN_A_FRAME = 9;
const LONGEST_TITLE = 2000;
const SEARCH_BOX = "[type=search], [name=q], [role=search] [type=text]";
const INPUTS_SEARCHED = 20;

/** @type {{ root?: import("./view_tree.js").ViewNode, nearby: Element[], hits: Element[], view?: import("./boxes.js").Box }} */
let surveyed = { nearby: [], hits: [] };
/** @type {Element[]} the panes of the last observation */
export let panesInView = [];

/**
 * Whether the element could have a closed root that has not been found, which it can get at any time.
 * @param {Element} element
 */
export function mayHideRoot(element) {
  if (shadowOf(element) || !CAN_HOST.test(element.localName)) return false;
  return element.localName.includes("-") || (childrenOf(element).length === 0 && areaOf(boxOf(element)) > 0);
}

/**
 * Each answer costs time, and neither a listener nor a root matters on a control, in one, or in a span of code.
 * @param {Element} element
 */
function isWorthAsking(element) {
  if (nodeIds.has(element)) return mayHideRoot(element);
  return (
    element.localName.includes("-") ||
    !fits(element, ":is(a[href], button, pre, code) *, a[href], button, input, select, textarea, br")
  );
}

/**
 * Whether pictures or layers might fill the view, which it then takes hit tests to find out.
 * @param {import("./view_tree.js").ViewNode} node
 * @param {import("./boxes.js").Box} view
 * @returns {boolean}
 */
function mayDominate({ element, position, box, children }, view) {
  if (element.localName === "dialog") return true; // Its backdrop is no element.
  const isLayerOrPicture = position === "fixed" || position === "absolute" || PICTURE_TAGS.has(element.localName);
  if (isLayerOrPicture && areaOf(overlap(box, view)) > areaOf(view) * NOTABLE_SHARE) return true;
  return children.some((child) => !(child instanceof Text) && mayDominate(child, view));
}

/** @param {import("./boxes.js").Box} view */
function walk(view) {
  const { root, offscreen } = buildViewTree(view, pathsToStrays(view));
  const hits = root && mayDominate(root, view) ? sampleView(view, GRIDS.full) : [];
  return { root, nearby: findNearby(offscreen), hits, view };
}

/**
 * Returns the elements that the program should look up.
 * @param {import("./boxes.js").Box} visible the part of this frame that its ancestors show
 */
export function survey(visible) {
  surveyed = walk(overlap(visible, viewportBox()));
  return askAbout([...(surveyed.root ? elementsOf(surveyed.root) : []), ...surveyed.nearby].filter(isWorthAsking));
}

/**
 * @param {import("./view_tree.js").ViewNode | Text} node
 * @returns {boolean}
 */
const hasLostNodes = (node) =>
  node instanceof Text ? !node.isConnected : !node.element.isConnected || node.children.some(hasLostNodes);

/** As survey, for reading the whole document. */
export function surveyHosts() {
  const elements = descendantsOf(document.documentElement).filter((node) => node instanceof Element);
  const hosts = elements.filter((element) => !shadowOf(element) && CAN_HOST.test(element.localName));
  return hosts.length <= MOST_HOSTS_ASKED ? hosts : hosts.filter(mayHideRoot);
}

/** The site's search is the way on from any point of a long page, however far off it is. */
function searchBoxes() {
  const inputs = document.getElementsByTagName("input");
  // One by one, since a list may have thousands.
  for (let at = 0; at < INPUTS_SEARCHED && inputs[at]; at++) {
    if (fits(inputs[at], SEARCH_BOX) && inputs[at].checkVisibility()) return [inputs[at]];
  }
  return [];
}

/**
 * The controls and frames out of view that scrolling would let the model use.
 * @param {Set<Element>} listed
 */
function nearbyItems(listed) {
  if (surveyed.nearby.length === 0) return [];
  const isVeiled = veilTest(surveyed.hits);
  const view = surveyed.view ?? viewportBox();
  const reach = new ScrollReach();
  const items = [];
  for (const found of [...searchBoxes(), ...surveyed.nearby]) {
    const element = found instanceof HTMLLabelElement && found.control ? found.control : found;
    const isControl = widgetRole(element) || isFrame(element) || isLoneControl(element, listed);
    const surface = isControl && !listed.has(element) && surfaceOf(element);
    if (!surface || !reach.includes(surface) || isVeiled(element)) continue;
    // One that is placed far from its parent can be in view after all.
    const box = boxOf(surface);
    const isInView = touches(box, view) && !isFrame(element);
    const points = isInView ? pointsOn(element, view, 1) : [];
    if (isInView && points.length === 0 && !surveyed.nearby.includes(found)) continue;
    listed.add(element);
    items.push({ top: box.top, item: isFrame(element) ? frameItem(element) : controlItem(element, points) });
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
  // The page runs between the two calls, and what it has replaced since, such as a clock's text, would be missing.
  if (surveyed.root && surveyed.view && hasLostNodes(surveyed.root)) surveyed = walk(surveyed.view);
  const reading = new Reading(window === top ? 1 : POINTS_IN_A_FRAME);
  if (surveyed.root) reading.read(surveyed.root, {});
  panesInView = reading.panes;
  const pictorial = surveyed.hits.filter((hit) => hit.closest([...PICTURE_TAGS].join()));
  const report = {
    title: drawnText(document.title).slice(0, LONGEST_TITLE),
    room: document.documentElement ? roomStates(pageScroller()) : {},
    items: reading.lines.finish(),
    nearby: nearbyItems(reading.listed),
    covered: describeCovers(reading.covers),
    pictorialArea: (areaOf(surveyed.view ?? viewportBox()) * pictorial.length) / Math.max(1, surveyed.hits.length),
  };
  surveyed = { nearby: [], hits: [] };
  return report;
}

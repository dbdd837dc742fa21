// One frame's share of an observation, in two calls. Between them the program looks up what scripts cannot see:
// listeners and closed shadow roots.
import { busyMarks } from "../../../cdp/page/busy_marks.js";
import { areaOf, boxOf, overlap, pageScroller, touches, viewportBox } from "../dom/boxes.js";
import { askAbout, learnNodeIds, nodeIds } from "../dom/handles.js";
import { obstacleAt, pointsOn, surfaceOf } from "../dom/hit_test.js";
import { setListeningNodes } from "../dom/listeners.js";
import { controlOf, isFrame, widgetRole } from "../dom/roles.js";
import { mayHideRoot } from "../dom/shadow_hosts.js";
import { closest, fits, shadowOf } from "../dom/tree.js";
import { followRedraws, noteSightings } from "../identity/sightings.js";
import { GRIDS, sampleView } from "../layout/fixed_elements.js";
import { buildViewTree, elementsOf } from "../layout/view_tree.js";
import { drawnText } from "../text/marks.js";
import { controlItem, signOfControl } from "./controls.js";
import { lookOf } from "./look.js";
import { watchMessages } from "./messages.js";
import { findNearby, MOST_NEARBY_CONTROLS, ScrollReach } from "./nearby.js";
import { overlayTest } from "./overlays.js";
import { frameItem, Reading } from "./reading.js";
import { scrollStates } from "./states.js";

const PICTURE_TAGS = new Set(["canvas", "img", "video", "svg", "embed", "object"]);
/** Of the view; smaller pictures and layers are details of the page. */
const NOTABLE_SHARE = 0.03;
const POINTS_IN_A_FRAME = 9;
const LONGEST_TITLE = 2000;
const SEARCH_BOX = "[type=search], [name=q], [role=search] [type=text]";
const INPUTS_SEARCHED = 20;

/** @type {{ root?: import("../layout/view_tree.js").ViewNode, nearby: Element[], hits: Element[], view?: import("../dom/boxes.js").Box }} */
let surveyed = { nearby: [], hits: [] };
/** @type {Element[]} the panes of the last observation */
export let panesInView = [];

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
 * @param {import("../layout/view_tree.js").ViewNode} node
 * @param {import("../dom/boxes.js").Box} view
 * @returns {boolean}
 */
function mayDominate({ element, position, box, children }, view) {
  if (element.localName === "dialog") return true; // Its backdrop is no element.
  const isLayerOrPicture = position === "fixed" || position === "absolute" || PICTURE_TAGS.has(element.localName);
  if (isLayerOrPicture && areaOf(overlap(box, view)) > areaOf(view) * NOTABLE_SHARE) return true;
  return children.some((child) => !(child instanceof Text) && mayDominate(child, view));
}

/** @param {import("../dom/boxes.js").Box} view */
function walk(view) {
  const { root, offscreen } = buildViewTree(view);
  const hits = root && mayDominate(root, view) ? sampleView(view, GRIDS.full) : [];
  return { root, nearby: findNearby(offscreen), hits, view };
}

/**
 * Returns the elements that the program should look up.
 * @param {import("../dom/boxes.js").Box} visible the part of this frame that its ancestors show
 */
export function survey(visible) {
  surveyed = walk(overlap(visible, viewportBox()));
  return askAbout([...(surveyed.root ? elementsOf(surveyed.root) : []), ...surveyed.nearby].filter(isWorthAsking));
}

/**
 * @param {import("../layout/view_tree.js").ViewNode | Text} node
 * @returns {boolean}
 */
const hasLostNodes = (node) =>
  node instanceof Text ? !node.isConnected : !node.element.isConnected || node.children.some(hasLostNodes);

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
  const isUnderOverlay = overlayTest(surveyed.hits);
  const view = surveyed.view ?? viewportBox();
  const reach = new ScrollReach();
  const items = [];
  for (const found of [...searchBoxes(), ...surveyed.nearby]) {
    const element = controlOf(found);
    const isControl = widgetRole(element) || isFrame(element) || isLoneControl(element, listed);
    const surface = isControl && !listed.has(element) && surfaceOf(element);
    if (!surface || !reach.includes(surface) || isUnderOverlay(element)) continue;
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
  followRedraws();
  const reading = new Reading(window === top ? 1 : POINTS_IN_A_FRAME);
  if (surveyed.root) reading.read(surveyed.root, {});
  panesInView = reading.panes;
  const pictorial = surveyed.hits.filter((hit) => hit.closest([...PICTURE_TAGS].join()));
  const elements = surveyed.root ? elementsOf(surveyed.root) : [];
  const shadowRoots = elements.flatMap((element) => shadowOf(element) ?? []);
  watchMessages(shadowRoots);
  const report = {
    isBusy: [document, ...shadowRoots].some((root) => busyMarks(root).length > 0),
    look: lookOf(elements),
    title: drawnText(document.title).slice(0, LONGEST_TITLE),
    remainingScroll: document.documentElement ? scrollStates(pageScroller()) : {},
    items: reading.lines.finish(),
    nearby: nearbyItems(reading.listed),
    covered: describeCovers(reading.covers),
    pictorialArea: (areaOf(surveyed.view ?? viewportBox()) * pictorial.length) / Math.max(1, surveyed.hits.length),
  };
  noteSightings([...reading.listed], shadowRoots.length > 0);
  surveyed = { nearby: [], hits: [] };
  return report;
}

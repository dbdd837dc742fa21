// One frame's share of an observation, in two calls. Between them the program looks up what scripts cannot see:
// listeners and closed shadow roots.
import { busyMarks } from "../../../cdp/page/busy_marks.js";
import { areaOf, boxOf, canScroll, overlap, pageScroller, touches, viewportBox } from "../dom/boxes.js";
import { askAbout, learnNodeIds, nodeIds } from "../dom/handles.js";
import { obstacleAt, surfaceOf } from "../dom/hit_test.js";
import { setListeningNodes } from "../dom/listeners.js";
import { controlOf, isFrame, widgetRole } from "../dom/roles.js";
import { mayHideRoot } from "../dom/shadow_hosts.js";
import { closest, fits, shadowOf } from "../dom/tree.js";
import { followRedraws, noteSightings } from "../identity/sightings.js";
import { findLayers, GRIDS, sampleView } from "../layout/fixed_elements.js";
import { buildViewTree, elementsOf } from "../layout/view_tree.js";
import { drawnText } from "../text/marks.js";
import { Backdrops } from "./backdrops.js";
import { controlItem, signOfControl } from "./controls.js";
import { frameItem, Listing } from "./listing.js";
import { lookOf } from "./look.js";
import { watchMessages } from "./messages.js";
import { findNearby, MOST_NEARBY_CONTROLS } from "./nearby.js";
import { overlayTest } from "./overlays.js";
import { noteOwners } from "./owners.js";
import { PlacesInView, PlacesOutOfView } from "./places.js";
import { Reading } from "./reading.js";
import { fitsBudget, walkRest } from "./rest.js";
import { scrollStates } from "./states.js";

const PICTURE_TAGS = new Set(["canvas", "img", "video", "svg", "embed", "object"]);
/** Of the view; smaller pictures and layers are details of the page. */
const NOTABLE_SHARE = 0.03;
const POINTS_IN_A_FRAME = 9;
const LONGEST_TITLE = 2000;
const SEARCH_BOX = "[type=search], [name=q], [role=search] [type=text]";
const INPUTS_SEARCHED = 20;

/** @type {ReturnType<typeof walk> | undefined} */
let surveyed;
/** @type {Element[]} the panes of the last observation */
export let panesInView = [];

/**
 * Each answer costs time, and neither a listener nor a root matters on a control, in one, or in a span of code.
 * @param {Element} element
 */
function isWorthAsking(element) {
  if (nodeIds.has(element)) return mayHideRoot(element);
  return (
    /-/.test(element.localName) ||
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
  const { layers, fullSample } = findLayers(view);
  const { root, offscreen } = buildViewTree(view, layers);
  const hits = root && mayDominate(root, view) ? (fullSample ?? sampleView(view, GRIDS.full)) : [];
  return { root, rest: root && walkRest(root, offscreen), nearby: findNearby(offscreen), hits, view };
}

/**
 * Returns the elements that the program should look up.
 * @param {import("../dom/boxes.js").Box} visible the part of this frame that its ancestors show
 */
export function survey(visible) {
  surveyed = walk(overlap(visible, viewportBox()));
  const { root, rest, nearby } = surveyed;
  const elements = [root, rest?.root].flatMap((tree) => (tree ? elementsOf(tree) : []));
  return askAbout([...new Set([...elements, ...nearby])].filter(isWorthAsking));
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
 * @param {Element} element
 * @param {(element: Element) => boolean} isListed
 */
const isLoneControl = (element, isListed) =>
  signOfControl(element, getComputedStyle(element)) &&
  !element.querySelector("a, button, input, select, textarea") &&
  !closest(element, isListed);

/**
 * The nearest controls and frames out of view that scrolling would let the model use.
 * @param {ReturnType<typeof walk>} walked
 * @param {Listing} inView
 * @param {PlacesOutOfView} places
 */
function readNearby({ nearby, view }, inView, places) {
  /** @type {Listing["controls"]} */
  const controls = new Map();
  const isListed = (/** @type {Element} */ element) =>
    controls.has(element) || inView.controls.has(element) || inView.frames.has(element);
  const found = [];
  for (const candidate of nearby.length > 0 ? [...searchBoxes(), ...nearby] : []) {
    const element = controlOf(candidate);
    const isControl = widgetRole(element) || isFrame(element) || isLoneControl(element, isListed);
    const points = isControl && !isListed(element) && places.pointsFor(element);
    if (!points) continue;
    const box = boxOf(surfaceOf(element) ?? element);
    if (points.length === 0 && touches(box, view) && !nearby.includes(candidate)) continue;
    const item = isFrame(element) ? undefined : controlItem(element, points);
    if (item) controls.set(element, item);
    if (found.push({ top: box.top, item: item ?? frameItem(element) }) === MOST_NEARBY_CONTROLS) break;
  }
  return { controls, items: found.sort((a, b) => a.top - b.top).map(({ item }) => item), isWhole: false };
}

/**
 * All that is out of view. Nothing if that is too much.
 * @param {ReturnType<typeof walk>} walked
 * @param {Reading} inView
 * @param {PlacesOutOfView} places
 */
function readRest({ rest }, inView, places) {
  if (!rest) return undefined;
  const isCovered = (/** @type {import("../layout/view_tree.js").ViewNode} */ { element }) => places.isCovered(element);
  const listing = new Listing(places, inView.listing);
  const reading = new Reading(listing, { isCovered, said: inView.rules.said, skipped: rest.skipped });
  reading.read(rest.root, {});
  const items = reading.lines.finish();
  return fitsBudget([...inView.lines.finish(), ...items])
    ? { controls: listing.controls, items, isWhole: true }
    : undefined;
}

/**
 * @param {Element[]} covers of controls
 * @param {Element | undefined} backdrop that hides text
 */
function describeCovers(covers, backdrop) {
  const cover = covers[covers.length >> 1] ?? backdrop;
  return cover && { count: covers.length, hidesText: backdrop !== undefined, ...obstacleAt(cover) };
}

/**
 * @param {number[]} ids of the elements that survey returned
 * @param {number[]} listening the nodes that listen for the mouse
 */
export function describe(ids, listening) {
  learnNodeIds(ids);
  setListeningNodes(listening);
  // The page runs between the two calls, and what it has replaced since, such as a clock's text, would be missing.
  const walked = surveyed?.root && !hasLostNodes(surveyed.root) ? surveyed : walk(surveyed?.view ?? viewportBox());
  const { root, hits, view } = walked;
  surveyed = undefined;
  followRedraws();

  const places = new PlacesInView(window === top ? 1 : POINTS_IN_A_FRAME);
  const listing = new Listing(places);
  const backdrops = root && new Backdrops(root, view);
  const reading = new Reading(listing, { isCovered: (node) => backdrops?.covers(node) ?? false, said: new Set() });
  if (root) reading.read(root, {});
  if (listing.foldedHandles > 0)
    reading.lines.add({ kind: "text", text: `(${listing.foldedHandles} more like the handles for resizing above.)` });
  panesInView = listing.panes;

  const isUnderOverlay = overlayTest(hits);
  const further = new PlacesOutOfView(view, (element) => places.covers.has(element) || isUnderOverlay(element));
  const outOfView = readRest(walked, reading, further) ?? readNearby(walked, listing, further);
  const listed = [...listing.controls, ...outOfView.controls];
  noteOwners(listed);

  const pictorial = hits.filter((hit) => hit.closest([...PICTURE_TAGS].join()));
  const elements = root ? elementsOf(root) : [];
  const shadowRoots = elements.flatMap((element) => shadowOf(element) ?? []);
  watchMessages(shadowRoots);
  noteSightings(
    listed.map(([element]) => element),
    listing.names,
    shadowRoots.length > 0,
  );
  return {
    isBusy: busyMarks([document, ...shadowRoots], elements).length > 0,
    look: lookOf(elements),
    title: drawnText(document.title).slice(0, LONGEST_TITLE),
    remainingScroll: document.documentElement ? scrollStates(pageScroller()) : {},
    items: reading.lines.finish(),
    outOfView: outOfView.items,
    leavesOut:
      !outOfView.isWhole && [pageScroller(), ...listing.panes].some((scroller) => scroller && canScroll(scroller)),
    covered: describeCovers([...places.covers.values()], backdrops?.cover),
    pictorialArea: (areaOf(view) * pictorial.length) / Math.max(1, hits.length),
  };
}

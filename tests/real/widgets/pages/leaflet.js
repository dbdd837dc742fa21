import { divIcon, map as createMap, marker } from "leaflet";
import "leaflet/dist/leaflet.css";
import { report, show } from "./shared/page.js";

const map = createMap(show(`<div style="height: 500px"></div>`)).setView([50, 10], 5);
const icon = divIcon({ iconSize: [24, 24] });
const markers = Object.entries({ Berlin: [52.5, 13.4], Prague: [50.1, 14.4], Paris: [48.9, 2.4] }).map(
  ([title, place]) => marker(place, { icon, title, draggable: true }).bindPopup(`Depot in ${title}`).addTo(map),
);

report(() => ({
  zoom: map.getZoom(),
  open: markers.filter((each) => each.isPopupOpen()).map((each) => each.options.title),
  points: Object.fromEntries(markers.map((each) => [each.options.title, map.latLngToContainerPoint(each.getLatLng())])),
}));

import noUiSlider from "nouislider";
import "nouislider/dist/nouislider.css";
import { report, show } from "./shared/page.js";

show(`<p>Volume</p><div id="volume"></div><p>Price</p><div id="price"></div>`);
const create = (id, start, names) =>
  noUiSlider.create(document.getElementById(id), {
    start,
    step: 1,
    range: { min: 0, max: 100 },
    handleAttributes: names.map((name) => ({ "aria-label": name })),
  });
const volume = create("volume", 30, ["Volume"]);
const price = create("price", [20, 80], ["Lowest price", "Highest price"]);
report(() => ({ Volume: Math.round(volume.get(true)), Price: price.get(true).map(Math.round) }));

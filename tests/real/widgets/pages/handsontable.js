import Handsontable from "handsontable";
import { changesIn, orders } from "./shared/data.js";
import { main, report } from "./shared/page.js";

const grid = new Handsontable(main, {
  data: orders(12),
  colHeaders: ["Code", "City", "Boxes", "Price"],
  columns: [{ data: "code" }, { data: "city" }, { data: "boxes", type: "numeric" }, { data: "price", type: "numeric" }],
  colWidths: 150,
  rowHeaders: true,
  height: 450,
  licenseKey: "non-commercial-and-evaluation",
});
report(() => ({ changes: changesIn(grid.getSourceData()) }));

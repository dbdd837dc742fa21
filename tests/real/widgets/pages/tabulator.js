import { TabulatorFull } from "tabulator-tables";
import "tabulator-tables/dist/css/tabulator.css";
import { changesIn, orders } from "./shared/data.js";
import { report, show } from "./shared/page.js";

const table = new TabulatorFull(show("<div></div>"), {
  data: orders(300),
  height: 500,
  layout: "fitColumns",
  selectableRows: true,
  columns: [
    { title: "Code", field: "code" },
    { title: "City", field: "city", editor: "input" },
    { title: "Boxes", field: "boxes" },
    { title: "Price", field: "price" },
  ],
});
report(() => ({
  changes: changesIn(table.getData()),
  sorted: table.getSorters().map((sorter) => `${sorter.field} ${sorter.dir}`),
  selected: table.getSelectedData().map((row) => row.code),
}));

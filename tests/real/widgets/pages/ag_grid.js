import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { changesIn, orders } from "./shared/data.js";
import { report, show } from "./shared/page.js";

ModuleRegistry.registerModules([AllCommunityModule]);
const rows = orders(300);
const grid = createGrid(show(`<div style="height: 500px"></div>`), {
  rowData: rows,
  columnDefs: Object.keys(rows[0]).map((field) => ({ field, editable: true, flex: 1 })),
  rowSelection: { mode: "multiRow" },
});
report(() => ({
  changes: changesIn(rows),
  sorted: grid
    .getColumnState()
    .filter((column) => column.sort)
    .map((column) => `${column.colId} ${column.sort}`),
  selected: grid.getSelectedRows().map((row) => row.code),
}));

import { DataGrid, useGridApiRef } from "@mui/x-data-grid";
import { createRoot } from "react-dom/client";
import { changesIn, orders } from "./shared/data.js";
import { main, report } from "./shared/page.js";

const rows = orders(100).map((order) => ({ ...order, id: order.code }));
const columns = ["Code", "City", "Boxes", "Price"].map((headerName) => ({
  headerName,
  field: headerName.toLowerCase(),
  editable: true,
  width: 160,
}));

let grid;
function Page() {
  grid = useGridApiRef();
  return <DataGrid apiRef={grid} {...{ rows, columns }} checkboxSelection disableRowSelectionOnClick />;
}

main.style.height = "500px";
createRoot(main).render(<Page />);
report(() => ({
  changes: changesIn(rows.map(({ id }) => grid.current.getRow(id))),
  sorted: grid.current.getSortModel().map(({ field, sort }) => `${field} ${sort}`),
  selected: [...grid.current.getSelectedRows().keys()],
}));

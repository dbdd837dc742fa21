import { BarChart } from "echarts/charts";
import { GridComponent, TooltipComponent } from "echarts/components";
import { init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import { report, show } from "./shared/page.js";

use([BarChart, GridComponent, TooltipComponent, CanvasRenderer]);
const chart = init(show(`<div style="height: 400px"></div>`));
chart.setOption({
  // Four bars, at x = 250, 417, 583 and 750 in the window.
  grid: { left: 66, right: 66, top: 20, bottom: 40 },
  tooltip: { trigger: "axis" },
  xAxis: { data: ["Spring", "Summer", "Autumn", "Winter"] },
  yAxis: {},
  series: [{ name: "Visitors", type: "bar", data: [512, 847, 633, 429] }],
});

const state = { clicked: [], tooltip: null };
chart.on("click", ({ name }) => state.clicked.push(name));
chart.on("showTip", ({ dataIndex }) => (state.tooltip = dataIndex));
report(() => state);

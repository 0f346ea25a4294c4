import { BarChart } from "echarts/charts";
import { GridComponent } from "echarts/components";
import * as echarts from "echarts/core";
import { SVGRenderer } from "echarts/renderers";

export default (root) => {
  echarts.use([BarChart, GridComponent, SVGRenderer]);
  const chart = echarts.init(root, null, { renderer: "svg" });
  chart.setOption({
    animation: false,
    xAxis: { data: ["a", "b"] },
    yAxis: {},
    series: [{ type: "bar", data: [3, 7] }],
  });
  return [root.textContent, root.querySelectorAll("path").length];
};

import Chart from "chart.js/auto";

export default (root) => {
  const canvas = root.appendChild(document.createElement("canvas"));
  const data = { labels: ["a", "b"], datasets: [{ label: "n", data: [3, 7] }] };
  const chart = new Chart(canvas, { type: "bar", data, options: { animation: false } });
  return [chart.scales.y.max, chart.getDatasetMeta(0).data.map((bar) => Math.round(bar.height))];
};

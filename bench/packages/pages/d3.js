import * as d3 from "d3";

export default async (root) => {
  const axis = d3
    .select(root)
    .append("svg")
    .append("g")
    .call(d3.axisBottom(d3.scaleLinear([0, 10], [0, 300])));
  await axis.transition().duration(20).attr("opacity", 0.5).end();
  return [root.textContent, axis.attr("opacity"), d3.csvParse("a,b\n1,2")];
};

import embed from "vega-embed";

export default async (root) => {
  const encoding = { x: { field: "k", type: "nominal" }, y: { field: "n", type: "quantitative" } };
  await embed(
    root,
    { data: { values: [{ k: "a", n: 3 }] }, mark: "bar", encoding },
    { renderer: "svg", actions: false },
  );
  return root.textContent;
};

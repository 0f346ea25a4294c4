import cytoscape from "cytoscape";

export default (root) => {
  const elements = [{ data: { id: "a" } }, { data: { id: "b" } }, { data: { source: "a", target: "b" } }];
  const graph = cytoscape({ container: root, elements, layout: { name: "grid" } });
  return [graph.$("#b").position(), graph.elements().dijkstra("#a").distanceTo("#b")];
};

import mermaid from "mermaid";

export default async (root) => {
  root.innerHTML = (await mermaid.render("flow", "flowchart LR\nStart --> Stop")).svg;
  root.innerHTML += (await mermaid.render("pie", 'pie\n"Cats": 3\n"Dogs": 1')).svg;
  return [...root.querySelectorAll(".node, .slice")].map((node) => node.textContent);
};

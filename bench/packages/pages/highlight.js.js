import hljs from "highlight.js";
import "highlight.js/styles/github.css";

export default (root) => {
  root.innerHTML = hljs.highlight("def f(): return 1", { language: "python" }).value;
  return [root.innerHTML, getComputedStyle(root.firstChild).color];
};

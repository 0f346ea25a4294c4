import Prism from "prismjs";
import "prismjs/components/prism-python";
import "prismjs/themes/prism.css";

export default (root) => {
  root.innerHTML = Prism.highlight("def f(): return 1", Prism.languages.python, "python");
  return [root.innerHTML, getComputedStyle(root.firstChild).color];
};

import Quill from "quill";
import "quill/dist/quill.snow.css";

export default (root) => {
  const editor = new Quill(root, { theme: "snow" });
  editor.insertText(0, "Hello", "bold", true);
  return [editor.getSemanticHTML(), getComputedStyle(root).borderLeftWidth];
};

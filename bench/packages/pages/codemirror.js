import { javascript } from "@codemirror/lang-javascript";
import { basicSetup, EditorView } from "codemirror";

export default (root) => {
  const view = new EditorView({ doc: "let a = 1", extensions: [basicSetup, javascript()], parent: root });
  view.dispatch({ changes: { from: 9, insert: "0" } });
  return [view.state.doc.toString(), getComputedStyle(root.querySelector(".cm-line span")).color];
};

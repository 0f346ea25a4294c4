import * as monaco from "monaco-editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import JSONWorker from "monaco-editor/language/json/json.worker?worker";

export default async (root) => {
  self.MonacoEnvironment = { getWorker: (_, label) => (label === "json" ? new JSONWorker() : new EditorWorker()) };
  monaco.editor.create(root, { value: '{"a": }', language: "json" });
  await new Promise((marked) => monaco.editor.onDidChangeMarkers(marked));
  return [monaco.editor.getModelMarkers({})[0].message, (await document.fonts.load("16px codicon")).length];
};

import ace from "ace-builds";
import "ace-builds/src-noconflict/mode-json";
import "ace-builds/src-noconflict/theme-monokai";
import worker from "ace-builds/src-noconflict/worker-json?url";

export default async (root) => {
  ace.config.setModuleUrl("ace/mode/json_worker", worker);
  const { session } = ace.edit(root, { mode: "ace/mode/json", theme: "ace/theme/monokai", value: '{"a": }' });
  await new Promise((checked) => session.on("changeAnnotation", () => session.getAnnotations().length && checked()));
  return [session.getAnnotations()[0].text, getComputedStyle(root).backgroundColor];
};

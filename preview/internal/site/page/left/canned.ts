// The box for a canned result, which helps with what is often pasted in place of one.

import { isFields } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { hint } from "../content.ts";
import { button, fill, h, labelFor } from "../dom.ts";
import { isObject, parseExact, prettyJson } from "../json.ts";

const RESULT_KEYS = ["content", "structuredContent", "isError", "_meta"];

export function cannedResultField(text: string, set: (text: string) => void): HTMLElement {
  const placeholder = '{\n  "content": [],\n  "structuredContent": {}\n}';
  const box = h("textarea", { class: "code json", spellcheck: "false", placeholder }, text);
  const help = h("div", { "aria-live": "polite" });
  const advise = () => {
    const mistake = mistakeIn(box.value);
    if (!mistake) return fill(help, hint("The view is given this, and no tool is called."));
    const mend = () => {
      box.value = prettyJson(mistake.mended);
      box.dispatchEvent(new Event("input"));
      box.focus();
    };
    return fill(
      help,
      h("p", { class: "hint caution" }, mistake.remark, " ", button(mistake.offer, mend, { class: "link" })),
    );
  };
  box.addEventListener("input", () => {
    set(box.value);
    advise();
  });
  advise();
  return h("div", { class: "field" }, h("div", { class: "field-head" }, labelFor(box, "Canned result")), box, help);
}

function mistakeIn(text: string): { remark: string; offer: string; mended: unknown } | undefined {
  let value: unknown;
  try {
    value = parseExact(text);
  } catch {
    return undefined; // it may be half typed
  }
  if (isObject(value) && "jsonrpc" in value && isFields(value.result)) {
    return { remark: "This is a whole JSON-RPC reply.", offer: "Use its result", mended: value.result };
  }
  if (isObject(value) && (Object.keys(value).length === 0 || RESULT_KEYS.some((key) => key in value))) return undefined;
  return {
    remark: "This is bare data. A view reads it from a result's structuredContent.",
    offer: "Wrap it in a result",
    mended: { content: [], structuredContent: isObject(value) ? value : { result: value } },
  };
}

// The tools that a view itself offers, which the user can call as a model would.

import type { Bridge } from "mcpapp/internal/host/sandbox/web/bridge.ts";
import { isFields, messageOf, type Tool, type ToolResult } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { blockElement, hint } from "../content.ts";
import { button, fill, h } from "../dom.ts";
import { listOf } from "../schema.ts";

export function viewTools(bridge: Bridge): HTMLElement {
  const element = h("div", { class: "fields" });
  const list = async () => {
    try {
      const { tools } = (await bridge.request("tools/list")) as { tools: unknown };
      const rows = (listOf(tools).filter(isFields) as Tool[]).map((tool) => toolRow(bridge, tool));
      fill(element, ...rows, rows.length === 0 && hint("It lists none."));
    } catch (error) {
      fill(element, hint(`They could not be listed: ${messageOf(error)}`));
    }
  };
  bridge.on("tools-changed", list);
  void list();
  return element;
}

function toolRow(bridge: Bridge, { name, description }: Tool): HTMLElement {
  const args = h("textarea", { class: "code", spellcheck: "false", "aria-label": `Arguments of ${name}` }, "{}");
  const output = h("output");
  const call = async () => {
    try {
      const result = (await bridge.request("tools/call", {
        name,
        arguments: JSON.parse(args.value || "{}"),
      })) as ToolResult;
      fill(output, ...(result.content ?? []).map(blockElement));
    } catch (error) {
      fill(output, h("p", { class: "form-error" }, messageOf(error)));
    }
  };
  const controls = h("div", { class: "view-tool" }, args, button(`Call ${name}`, call));
  return h(
    "div",
    { class: "field" },
    h("code", {}, String(name)),
    description && hint(String(description)),
    controls,
    output,
  );
}

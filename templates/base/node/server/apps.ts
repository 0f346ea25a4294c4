// What any MCP App server needs: its view's declaration, and tool results.

import { readFile } from "node:fs/promises";
import { RESOURCE_MIME_TYPE, registerAppResource } from "@modelcontextprotocol/ext-apps/server";
import type { CallToolResult, McpServer, ToolAnnotations } from "@modelcontextprotocol/server";

// The host blocks every origin that is not listed, as in "https://api.example.com".
const connectDomains: string[] = []; // for fetch and WebSocket
const resourceDomains: string[] = []; // for images, scripts, styles and fonts

/** For a tool that changes nothing and reads only this server's data. Hosts may call it without asking the user. */
export function readOnly(title: string): ToolAnnotations {
  return { title, readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
}

/** Reads a file by its path in the project, wherever the server was started from. */
export function readProjectFile(path: string): Promise<string> {
  return readFile(new URL(`../${path}`, import.meta.url), "utf8");
}

/** Serves what `mcpapp bundle` built as the view at uri. */
export function addView(server: McpServer, uri: string): void {
  // Some hosts read this from the listing and others from the content, so both have it.
  const _meta = {
    ui: { csp: { connectDomains, resourceDomains }, prefersBorder: true, availableDisplayModes: ["inline" as const] },
    "openai/widgetCSP": { connect_domains: connectDomains, resource_domains: resourceDomains },
  };
  registerAppResource(server, "view", uri, { _meta }, async () => ({
    contents: [{ uri, mimeType: RESOURCE_MIME_TYPE, _meta, text: await readProjectFile("dist/view.html") }],
  }));
}

/** Put all the data in both halves of a result: hosts differ in which the model gets. */
export function result(structuredContent: Record<string, unknown>, paragraphs: string[]): CallToolResult {
  return { structuredContent, content: [{ type: "text", text: paragraphs.join("\n\n") }] };
}

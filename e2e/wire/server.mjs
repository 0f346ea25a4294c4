// A server whose answers are plain data, with every optional key, for a test to spoil.
export const OLDER = "2025-11-25";
export const NEWEST = "2026-07-28";
export const TOOL = "show_boats";
export const URI = "ui://harbour/view";

/** Returns a fresh, valid result for each method. */
export function answersUnder(revision) {
  const mimeType = "text/html;profile=mcp-app";
  const stamp = revision === NEWEST && { resultType: "complete" };
  const cacheable = stamp && { ...stamp, ttlMs: 0, cacheScope: "private" };
  const capabilities = {
    tools: { listChanged: false },
    resources: { subscribe: false },
    logging: {},
    experimental: { boats: {} },
  };
  const serverInfo = { name: "harbour", version: "1.0.0", title: "Harbour" };
  const tool = {
    name: TOOL,
    title: "Boats",
    description: "Displays the boats.",
    icons: [{ src: "data:,", sizes: ["any"], theme: "dark" }],
    inputSchema: { type: "object", properties: {}, required: [] },
    outputSchema: { type: "object", properties: { boats: { type: "integer" } }, required: ["boats"] },
    annotations: { title: "Boats", readOnlyHint: true, openWorldHint: false },
    execution: { taskSupport: "forbidden" },
    _meta: {},
  };
  const annotations = { audience: ["user"], priority: 0.5, lastModified: "2026-03-01T09:30:00Z" };
  const content = [
    { type: "text", text: "Three boats.", annotations },
    { type: "image", mimeType: "image/png", data: "AAAA" },
    { type: "resource", resource: { uri: "file:///boats", blob: "AAAA" } },
    { type: "resource_link", uri: "file:///boats", name: "boats" },
  ];
  return {
    ...(stamp
      ? { "server/discover": { ...cacheable, supportedVersions: [NEWEST], capabilities, instructions: "Ask." } }
      : { initialize: { protocolVersion: OLDER, capabilities, serverInfo, instructions: "Ask." } }),
    "tools/list": { ...cacheable, tools: [tool] },
    "tools/call": { ...stamp, content, structuredContent: { boats: 3 }, isError: false, _meta: {} },
    "resources/list": {
      ...cacheable,
      resources: [{ uri: URI, name: "view", description: "Boats", mimeType, size: 3 }],
    },
    "resources/read": { ...cacheable, contents: [{ uri: URI, mimeType, text: "<p>", _meta: {} }] },
  };
}

/** A tool that stays as it is and names the view, so that lint reads that however the others are spoiled. */
const companion = { name: "show_view", inputSchema: { type: "object" }, _meta: { ui: { resourceUri: URI } } };

/** Returns the text of the answer to a message, if it needs one. `rewrite` is a pattern and its replacement. */
export function reply({ answers, rewrite }, { id, method }) {
  if (id === undefined) return undefined;
  let result = answers[method];
  if (result === undefined) {
    return JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32601, message: "Method not found" } });
  }
  if (Array.isArray(result?.tools)) result = { ...result, tools: [...result.tools, companion] };
  const text = JSON.stringify({ jsonrpc: "2.0", id, result });
  return rewrite && method === "tools/call" ? text.replace(new RegExp(rewrite[0]), rewrite[1]) : text;
}

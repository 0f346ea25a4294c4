// Checks what the host sends against the zod schemas of the official SDK.
import * as mcp from "@modelcontextprotocol/core";
import * as ui from "@modelcontextprotocol/ext-apps";

const CALLS = {
  "ui/notifications/sandbox-resource-ready": ui.McpUiSandboxResourceReadyNotificationSchema,
  "ui/notifications/tool-input-partial": ui.McpUiToolInputPartialNotificationSchema,
  "ui/notifications/tool-input": ui.McpUiToolInputNotificationSchema,
  "ui/notifications/tool-result": ui.McpUiToolResultNotificationSchema,
  "ui/notifications/tool-cancelled": ui.McpUiToolCancelledNotificationSchema,
  "ui/notifications/host-context-changed": ui.McpUiHostContextChangedNotificationSchema,
  "ui/resource-teardown": ui.McpUiResourceTeardownRequestSchema,
  "notifications/tools/list_changed": mcp.ToolListChangedNotificationSchema,
  "notifications/resources/list_changed": mcp.ResourceListChangedNotificationSchema,
  "notifications/prompts/list_changed": mcp.PromptListChangedNotificationSchema,
  "tools/list": mcp.ListToolsRequestSchema,
  "tools/call": mcp.CallToolRequestSchema,
  ping: mcp.PingRequestSchema,
  // The proxy keeps these to itself, so no SDK has a schema for them.
  "ui/notifications/sandbox-proxy-reset": mcp.JSONRPCNotificationSchema,
  "ui/notifications/sandbox-probe-request": mcp.JSONRPCNotificationSchema,
};

const RESULTS = {
  "ui/initialize": ui.McpUiInitializeResultSchema,
  "ui/open-link": ui.McpUiOpenLinkResultSchema,
  "ui/message": ui.McpUiMessageResultSchema,
  "ui/download-file": ui.McpUiDownloadFileResultSchema,
  "ui/request-display-mode": ui.McpUiRequestDisplayModeResultSchema,
  "ui/update-model-context": mcp.EmptyResultSchema,
  "ui/set-view-state": mcp.EmptyResultSchema,
  "tools/call": mcp.CallToolResultSchema,
  "tools/list": mcp.ListToolsResultSchema,
  "resources/read": mcp.ReadResourceResultSchema,
  "resources/list": mcp.ListResourcesResultSchema,
  "resources/templates/list": mcp.ListResourceTemplatesResultSchema,
  "prompts/list": mcp.ListPromptsResultSchema,
  "sampling/createMessage": mcp.CreateMessageResultSchema,
  ping: mcp.EmptyResultSchema,
};

/** Returns what is wrong with a message, or undefined. `answered` is the method that a response is for. */
export function flawIn(message, answered) {
  const checks = [[mcp.JSONRPCMessageSchema, message]];
  if (message.method) checks.push([CALLS[message.method], message]);
  // Goose refuses with a result that fits no schema.
  else if (!message.error && message.result?.status !== "error") checks.push([RESULTS[answered], message.result]);
  const flaw = checks
    .map(([schema, value]) => (schema ? schema.safeParse(value).error?.message : "no schema"))
    .find(Boolean);
  return flaw && `${message.method ?? `the response to ${answered}`}: ${flaw}`;
}

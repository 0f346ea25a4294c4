// A small MCP App for the preview's tests. Its view is a puppet: a test speaks the protocol through it.

export const VIEW = "ui://test/view";
export const text = (value) => [{ type: "text", text: value }];

/**
 * A view that keeps what it gets in `received`, and offers `request` and `notify`. It shakes hands unless told not to.
 * `body` and `script` are added to it; `onResult` runs with `params` in scope.
 */
export const puppet = ({
  body = "",
  script = "",
  onResult = "",
  connect = true,
  capabilities = {},
} = {}) => `<!doctype html>
<html lang="en" style="color-scheme: light dark">
<body style="margin: 0">
<p id="result">Waiting</p>
${body}
<script>
  const received = [];
  const waiting = new Map();
  const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  const notify = (method, params = {}) => post({ method, params });
  const request = (method, params) => new Promise((resolve) => {
    waiting.set(waiting.size + 1, resolve);
    post({ id: waiting.size, method, params });
  });
  const heard = (name) => received.filter(({ method }) => method?.endsWith(name)).map(({ params }) => params);
  addEventListener("message", ({ data }) => {
    received.push(data);
    const { id, method, params } = data;
    if (!method) waiting.get(id)?.(data);
    else if (method === "ui/notifications/tool-result") {
      result.textContent = params.content[0].text;
      ${onResult}
    } else if (method === "tools/list") post({ id, result: { tools: [{ name: "zoom", inputSchema: { type: "object" } }] } });
    else if (method === "tools/call") post({ id, result: { content: [{ type: "text", text: "zoomed to " + params.arguments.level }] } });
    else if (id !== undefined) post({ id, result: {} });
  });
  const greet = () => request("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "puppet", version: "1" },
    appCapabilities: ${JSON.stringify(capabilities)},
  });
  ${script}
  if (${connect}) greet().then(() => notify("ui/notifications/initialized"));
</script>`;

const tool = (name, more) => ({ name, description: `Does ${name}.`, inputSchema: { type: "object" }, ...more });

/** The app, as plain data that `answer` serves. A test may change it while it is being served. */
export function testApp({ html = puppet(), ui, ...changes } = {}) {
  return {
    tools: [
      tool("show", { description: "Displays the harbour to the user.", _meta: { ui: { resourceUri: VIEW } } }),
      tool("search"),
      tool("refresh", { _meta: { ui: { visibility: ["app"] } } }),
      tool("erase", { _meta: { ui: { visibility: ["model"] } } }),
    ],
    contents: [
      { uri: VIEW, mimeType: "text/html;profile=mcp-app", text: html, _meta: ui && { ui } },
      { uri: "data://tides", mimeType: "text/plain", text: "High water at noon" },
    ],
    results: {
      show: { content: text("Three boats are in the harbour."), structuredContent: { berth: "north-quay" } },
      search: { content: text("Found two ferries.") },
      refresh: { content: text("Four boats now.") },
      erase: { content: text("Erased.") },
    },
    ...changes,
  };
}

/** Marks the tool "show" as read-only, so that the page may call it unasked. */
export function readOnly(app) {
  app.tools[0].annotations = { readOnlyHint: true };
  return app;
}

/** Returns the response to a request. */
export function answer(app, { id, method, params = {} }) {
  const item = app.contents.find(({ uri }) => uri === params.uri);
  const result = {
    initialize: {
      protocolVersion: "2025-11-25",
      capabilities: { tools: {}, resources: {} },
      serverInfo: { name: app.name ?? "harbour", version: "1" },
    },
    "tools/list": { tools: app.tools },
    "tools/call": app.results[params.name],
    "resources/list": { resources: app.contents.map(({ uri }) => ({ uri, name: uri })) },
    "resources/templates/list": { resourceTemplates: [] },
    "resources/read": item && { contents: [item] },
    "prompts/list": { prompts: [] },
  }[method];
  return {
    jsonrpc: "2.0",
    id,
    ...(result ? { result } : { error: { code: -32601, message: `Cannot answer ${method}.`, data: params } }),
  };
}

// The view's side of the MCP Apps protocol: JSON-RPC over postMessage to the host.
// It covers what most views need. For the rest, use @modelcontextprotocol/ext-apps.

import type { ToolResult } from "./result.ts";

export interface Handlers {
  onInput?(args: Record<string, unknown>): void;
  onResult(result: ToolResult): void;
  onCancel?(reason?: string): void;
  /** The host waits for this before it removes the view. */
  onTeardown?(): void | Promise<void>;
}

export interface Host {
  /** Settles when the handshake is over. The methods below wait for it. */
  ready: Promise<void>;
  callTool(name: string, args: Record<string, unknown>): Promise<ToolResult>;
  /** Rejects if the host or the user declines. A sandboxed view cannot open a window itself. */
  openLink(url: string): Promise<void>;
  /** Sets one named part of what the model knows about this view. No text removes the part. */
  setContext(part: string, text?: string): void;
  /** What setViewState last saved, even before the chat was reopened. An older version of the view may have saved it. */
  viewState(): ViewState;
  /** Replaces the view's state, which the host keeps if it offers to. The model never sees it. */
  setViewState(state: ViewState): void;
}

export type ViewState = Record<string, unknown>;

interface Welcome {
  hostCapabilities?: { viewState?: { readOnly?: boolean } };
  hostContext?: HostContext;
}

interface HostContext {
  theme?: "light" | "dark";
  styles?: { variables?: Record<string, string | undefined>; css?: { fonts?: string } };
  safeAreaInsets?: { top: number; right: number; bottom: number; left: number };
  viewState?: ViewState | null;
}

type Call = { id?: number | string } & (
  | { method: "ui/notifications/tool-input"; params?: { arguments?: Record<string, unknown> } }
  | { method: "ui/notifications/tool-result"; params: ToolResult }
  | { method: "ui/notifications/tool-cancelled"; params?: { reason?: string } }
  | { method: "ui/notifications/host-context-changed"; params: HostContext }
  | { method: "ui/resource-teardown" | "ping" }
);

interface Reply {
  id: number;
  result?: unknown;
  error?: { message: string };
}

const PROTOCOL_VERSION = "2026-01-26";
const TIMEOUT_MS = 60_000;
const METHOD_NOT_FOUND = { code: -32601, message: "Method not found" };

const root = document.documentElement;
const hostFonts = document.createElement("style");
const awaited = new Map<number, (reply: Reply) => void>();
let lastId = 0;

/** Shakes hands with the host, follows its theme, and keeps the frame as high as the content. Call it once. */
export function connect(appInfo: { name: string; version: string }, handlers: Handlers): Host {
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    if (data.method) dispatch(data, handlers);
    else awaited.get(data.id)?.(data);
  });

  let viewState: ViewState = {};
  let canSave = false;
  // The server declares the same display modes. Older hosts read them only here.
  const hello = { appInfo, appCapabilities: { availableDisplayModes: ["inline"] }, protocolVersion: PROTOCOL_VERSION };
  const ready = request<Welcome>("ui/initialize", hello).then(({ hostCapabilities = {}, hostContext = {} }) => {
    viewState = hostContext.viewState ?? {};
    canSave = !!hostCapabilities.viewState && !hostCapabilities.viewState.readOnly;
    applyStyles(hostContext);
    send({ method: "ui/notifications/initialized" });
    new ResizeObserver(reportSize).observe(root, { box: "border-box" });
  });
  const ask = <T>(method: string, params: object) => ready.then(() => request<T>(method, params));
  const context = new Map<string, string>();

  return {
    ready,
    callTool: (name, args) => ask("tools/call", { name, arguments: args }),
    async openLink(url) {
      const { isError } = await ask<{ isError?: boolean }>("ui/open-link", { url });
      if (isError) throw new Error("The host did not open the link.");
    },
    setContext(part, text) {
      if (context.get(part) === text) return;
      if (text) context.set(part, text);
      else context.delete(part);
      // Each update replaces the last, so every one carries all the parts.
      const content = [...context.values()].map((text) => ({ type: "text", text }));
      // Some hosts take no context. The view works without it.
      ask("ui/update-model-context", { content }).catch(console.warn);
    },
    viewState: () => viewState,
    setViewState(state) {
      viewState = state;
      if (canSave) ask("ui/set-view-state", { state }).catch(console.warn);
    },
  };
}

function send(message: object): void {
  // The host's origin is not known in advance, and nobody else can be this frame's parent.
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

function request<T>(method: string, params: object): Promise<T> {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    const settle = ({ result, error }: Reply) => {
      clearTimeout(timer);
      awaited.delete(id);
      if (error) reject(new Error(error.message));
      else resolve(result as T);
    };
    const timer = setTimeout(() => settle({ id, error: { message: "The host did not answer." } }), TIMEOUT_MS);
    awaited.set(id, settle);
    send({ id, method, params });
  });
}

async function dispatch(call: Call, handlers: Handlers): Promise<void> {
  const { id } = call;
  switch (call.method) {
    case "ui/notifications/tool-input":
      return handlers.onInput?.(call.params?.arguments ?? {});
    case "ui/notifications/tool-result":
      return handlers.onResult(call.params);
    case "ui/notifications/tool-cancelled":
      return handlers.onCancel?.(call.params?.reason);
    case "ui/notifications/host-context-changed":
      return applyStyles(call.params);
    case "ui/resource-teardown":
      try {
        return await handlers.onTeardown?.();
      } finally {
        send({ id, result: {} });
      }
    case "ping":
      return send({ id, result: {} });
    default:
      if (id !== undefined) send({ id, error: METHOD_NOT_FOUND });
  }
}

function applyStyles({ theme, styles, safeAreaInsets: safe }: HostContext): void {
  if (theme) {
    root.dataset.theme = theme;
    root.style.colorScheme = theme;
  }
  for (const [name, value] of Object.entries(styles?.variables ?? {})) root.style.setProperty(name, value ?? null);
  if (styles?.css?.fonts) document.head.appendChild(hostFonts).textContent = styles.css.fonts;
  if (safe) root.style.padding = `${safe.top}px ${safe.right}px ${safe.bottom}px ${safe.left}px`;
}

function reportSize(): void {
  // The width is the host's to choose.
  send({ method: "ui/notifications/size-changed", params: { height: Math.ceil(root.getBoundingClientRect().height) } });
}

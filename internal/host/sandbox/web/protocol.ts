// The wire types of MCP Apps, as far as a host reads them. Other keys pass through untouched.

export const PROTOCOL_VERSION = "2026-01-26";

/** Methods under this prefix are between the host and its proxy. The view neither sends nor gets them. */
export const SANDBOX_PREFIX = "ui/notifications/sandbox-";
export const PROXY_READY = `${SANDBOX_PREFIX}proxy-ready`;
export const RESOURCE_READY = `${SANDBOX_PREFIX}resource-ready`;
/** The rest are our own. This one has the proxy drop its view and announce itself again. */
export const PROXY_RESET = `${SANDBOX_PREFIX}proxy-reset`;
export const PROBE_REQUEST = `${SANDBOX_PREFIX}probe-request`;
export const PROBE_REPLY = `${SANDBOX_PREFIX}probe-reply`;
export const PROBE_EVENT = `${SANDBOX_PREFIX}probe-event`;

/** The layer that gives a view window.openai starts the id of each of its requests so. */
export const LAYER_ID_PREFIX = "window.openai-";
/** It starts a method so to tell of a call that has no standard form, and for which it has made up an answer. */
export const STAND_IN_PREFIX = "window.openai.";

/** The most that a view may save, as UTF-8 JSON. Each real host has its own limit, and announces it. */
export const MAX_STATE_BYTES = 64 * 1024;

export type Fields = Record<string, unknown>;
export type Theme = "light" | "dark";
export type DisplayMode = "inline" | "fullscreen" | "pip";
export type RequestId = string | number;

export interface Message {
  jsonrpc: "2.0";
  id?: RequestId;
  method?: string;
  params?: Fields;
  result?: unknown;
  error?: { code: number; message: string; data?: unknown };
}

export interface Tool extends Fields {
  name: string;
  title?: string;
  description?: string;
  inputSchema?: Fields;
  annotations?: Fields;
  _meta?: Fields;
}

export interface ContentBlock extends Fields {
  type: string;
  text?: string;
}

/** What `ui/update-model-context` carries, and the part of a tool result that a model may be given. */
export interface ModelContext {
  content?: ContentBlock[];
  structuredContent?: Fields;
}

export interface ToolResult extends ModelContext {
  isError?: boolean;
  _meta?: Fields;
}

export const ErrorCode = {
  refused: -32000,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
} as const;

/** A JSON-RPC error. A handler throws one to choose the code that the view gets. */
export class RpcError extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Many serialisers write null for a field that is not set, and the SDK drops a whole message over one. */
export function withoutNulls(fields: object): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

export function isMessage(value: unknown): value is Message {
  if (!isFields(value) || value.jsonrpc !== "2.0") return false;
  if (value.id !== undefined && typeof value.id !== "string" && typeof value.id !== "number") return false;
  return value.method === undefined ? value.id !== undefined : typeof value.method === "string";
}

export function isSandboxMessage(value: unknown): value is Message & { method: `${typeof SANDBOX_PREFIX}${string}` } {
  return isMessage(value) && value.method?.startsWith(SANDBOX_PREFIX) === true;
}

export function isFromLayer({ id }: Message): boolean {
  return typeof id === "string" && id.startsWith(LAYER_ID_PREFIX);
}

/** Whether the model, or a view, may call a tool. Both may unless the tool says otherwise. */
export function isVisibleTo(audience: "model" | "app", tool: Tool): boolean {
  return (
    visibilityOf(tool)?.includes(audience) ?? (audience === "app" || tool._meta?.["openai/visibility"] !== "private")
  );
}

export function visibilityOf(tool: Tool): unknown[] | undefined {
  const ui = tool._meta?.ui;
  return isFields(ui) && Array.isArray(ui.visibility) ? ui.visibility : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

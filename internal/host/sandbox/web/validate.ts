// Decides whether the host acts on a request or notification from a view.

import { type DisplayMode, type Fields, isVisibleTo, type Message, type Tool } from "./protocol.ts";
import { flawIn, kindOf } from "./shapes.ts";
import type { Fault } from "./transcript.ts";

/**
 * How far a view has come: its proxy is "loading"; its HTML is "loaded"; its `ui/initialize` was answered,
 * so it is "greeted"; it sent `initialized` and is "ready"; its frame is gone and it is "closed".
 */
export type Phase = "loading" | "loaded" | "greeted" | "ready" | "closed";

export interface Standing {
  phase: Phase;
  tools: Tool[];
  /** The modes that both the host and the view support. */
  displayModes: DisplayMode[];
  /** Why the host declines each request that it does not offer. */
  refusals: Partial<Record<string, string>>;
}

export function validate(message: Message & { method: string }, standing: Standing): Fault | undefined {
  return validateForm(message) ?? validateOrder(message, standing.phase) ?? validateRights(message, standing);
}

function validateForm({ id, method, params }: Message & { method: string }): Fault | undefined {
  const kind = kindOf(method);
  if (!kind) return { kind: "unknown-method", reason: `the protocol has no method ${method}` };
  if ((kind === "request") !== (id !== undefined)) {
    return {
      kind: "malformed",
      reason: `${method} is a ${kind}, so it must have ${id === undefined ? "an" : "no"} id`,
    };
  }
  const flaw = flawIn(method, params) ?? (kind === "request" ? flawAsJson(params) : undefined);
  if (!flaw) return undefined;
  const isMcpGreeting = method === "ui/initialize" && params?.clientInfo !== undefined && !params.appInfo;
  const hint = isMcpGreeting ? ": a view sends appInfo and appCapabilities, not clientInfo and capabilities" : "";
  return { kind: "malformed", reason: flaw + hint };
}

/** postMessage also carries cycles and big integers, which no host can pass on to a server or a model. */
function flawAsJson(params: unknown): string | undefined {
  try {
    JSON.stringify(params);
    return undefined;
  } catch {
    return "params cannot be written as JSON: they hold a cycle or a BigInt";
  }
}

function validateOrder({ id, method }: Message, phase: Phase): Fault | undefined {
  if (method === "ui/notifications/initialized" && phase === "loaded") {
    return { kind: "premature", reason: `${method} came before a valid ui/initialize` };
  }
  if (id === undefined || phase === "ready" || method === "ui/initialize" || method === "ping") return undefined;
  const awaited = phase === "greeted" ? "ui/notifications/initialized" : "ui/initialize";
  return { kind: "premature", reason: `${method} came before ${awaited}` };
}

function validateRights({ method, params = {} }: Message & { method: string }, standing: Standing): Fault | undefined {
  const refusal = standing.refusals[method];
  if (refusal) return { kind: "not-offered", reason: refusal };
  switch (method) {
    case "tools/call":
      return validateCall(params, standing.tools);
    case "ui/open-link":
      return isWebLink(params.url) ? undefined : { kind: "refused", reason: "only http and https links are opened" };
    case "ui/request-display-mode":
      if (standing.displayModes.includes(params.mode as DisplayMode)) return undefined;
      return { kind: "refused", reason: `the host and the view do not both list ${params.mode} as a display mode` };
    default:
      return undefined;
  }
}

function validateCall({ name }: Fields, tools: Tool[]): Fault | undefined {
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) return { kind: "unknown-tool", reason: `the server has no tool "${name}"` };
  if (isVisibleTo("app", tool)) return undefined;
  return { kind: "hidden-tool", reason: `a view may not call "${name}": its _meta.ui.visibility lacks "app"` };
}

export function isWebLink(url: unknown): url is string {
  return typeof url === "string" && /^https?:$/.test(URL.parse(url)?.protocol ?? "");
}

// Decides whether the host acts on a request or notification from a view.

import type { Call } from "./channel.ts";
import {
  type ContentBlock,
  type DisplayMode,
  type Fields,
  isFromLayer,
  isVisibleTo,
  MAX_STATE_BYTES,
  type Message,
  STAND_IN_PREFIX,
  type Tool,
  visibilityOf,
} from "./protocol.ts";
import { flawIn, kindOf } from "./shapes.ts";
import type { Fault } from "./transcript.ts";
import type { OptionalRequest, Traits } from "./types.gen.ts";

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
  mode: DisplayMode;
  host: Traits;
  /** Whether the user has just clicked or pressed a key in the view. */
  wasJustUsed: boolean;
}

export function validate(message: Call, standing: Standing): Fault | undefined {
  // No limit is known on the shape or the size of a widgetState.
  const isUnbound = message.method.startsWith(STAND_IN_PREFIX) || message.method === "ui/set-view-state";
  if (isUnbound && isFromLayer(message)) return undefined;
  return validateForm(message) ?? validateOrder(message, standing.phase) ?? validateRights(message, standing);
}

function validateForm({ id, method, params }: Call): Fault | undefined {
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

function validateRights(message: Call, standing: Standing): Fault | undefined {
  const { method, params = {} } = message;
  // What a host offers through window.openai, it need not offer in the standard way.
  const refusal = isFromLayer(message) ? undefined : standing.host.refusals[method as OptionalRequest];
  if (refusal) return { kind: "not-offered", reason: refusal };
  if (method === "tools/call") return validateCall(params, standing);
  const reason = OBJECTIONS[method]?.(params, standing);
  return reason ? { kind: "refused", reason } : undefined;
}

/** Why a host declines a request that it offers, if it does. */
const OBJECTIONS: Record<string, (params: Fields, standing: Standing) => string | false> = {
  "ui/open-link": ({ url }) => !isWebLink(url) && "only http and https links are opened",
  "ui/request-display-mode": ({ mode }, { displayModes, mode: current, host, wasJustUsed }) => {
    if (!displayModes.includes(mode as DisplayMode))
      return `the host and the view do not both list ${mode} as a display mode`;
    const needsAction = host.fullscreenNeedsAction === true && mode === "fullscreen" && current !== mode;
    return needsAction && !wasJustUsed && "this host grants full screen only just after a click or a key press";
  },
  "ui/message": ({ content }, { host }) => objectionToMessage(content as ContentBlock[], host),
  "ui/set-view-state": ({ state }) =>
    new TextEncoder().encode(JSON.stringify(state)).length > MAX_STATE_BYTES &&
    `the state is over the limit of ${MAX_STATE_BYTES} bytes`,
};

function objectionToMessage(
  blocks: ContentBlock[],
  { messageTypes, maxMessageChars, keepsFirstText }: Traits,
): string | false {
  const texts = blocks.filter(({ type }) => type === "text").map(({ text }) => text);
  if (keepsFirstText) return !texts[0] && "this host takes no message without text";
  const other = blocks.find(({ type }) => messageTypes?.includes(type) === false);
  if (other) return `this host takes no ${other.type} in a message`;
  if (maxMessageChars === undefined) return false;
  const text = texts.join("\n");
  if (text.trim() === "") return "this host takes no blank message";
  return text.length > maxMessageChars && `this host takes at most ${maxMessageChars} characters in a message`;
}

function validateCall({ name }: Fields, { tools, host }: Standing): Fault | undefined {
  const tool = tools.find((candidate) => candidate.name === name);
  const hidden = (why: string): Fault => ({ kind: "hidden-tool", reason: `a view may not call "${name}": its ${why}` });
  if (!tool) return { kind: "unknown-tool", reason: `the server has no tool "${name}"` };
  if (!isVisibleTo("app", tool)) return hidden('_meta.ui.visibility lacks "app"');
  const isInaccessible =
    host.readsAccessible && !visibilityOf(tool) && tool._meta?.["openai/widgetAccessible"] === false;
  return isInaccessible ? hidden("openai/widgetAccessible is false") : undefined;
}

export function isWebLink(url: unknown): url is string {
  return typeof url === "string" && /^https?:$/.test(URL.parse(url)?.protocol ?? "");
}

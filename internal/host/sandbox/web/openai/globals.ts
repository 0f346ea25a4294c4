// The values of window.openai, from what a host says in the standard protocol.

import type { Fields, Message } from "../protocol.ts";

/** What the host knows as the view is loaded. */
export interface Start {
  context: Fields;
  viewState: Fields | null;
  /** Those that are waiting for the handshake. */
  notifications: Pick<Message, "method" | "params">[];
  /** Whether the view is known to be written for window.openai. */
  isExpected: boolean;
  /** The members that this host leaves out. */
  without: string[];
}

/** The values that a notification changes. */
export function globalsFrom({ method, params = {} }: Pick<Message, "method" | "params">): Fields {
  switch (method) {
    case "ui/notifications/tool-input":
      return { toolInput: params.arguments ?? {} };
    case "ui/notifications/tool-result":
      return {
        toolOutput: params.structuredContent ?? null,
        toolResponseMetadata: { ...(params._meta as Fields), call_tool_result: params, mcp_tool_result: params },
      };
    case "ui/notifications/host-context-changed":
      return globalsOfContext(params);
    default:
      return {};
  }
}

/** The values that follow from all or part of a `hostContext`. */
export function globalsOfContext(context: Fields): Fields {
  const { theme, locale, displayMode, safeAreaInsets: insets, deviceCapabilities: capabilities, platform } = context;
  const box = context.containerDimensions as { height?: number; maxHeight?: number } | undefined;
  const changed = Object.entries({
    theme,
    locale,
    displayMode,
    view: displayMode && { mode: displayMode },
    safeArea: insets && { insets },
    userAgent: capabilities && { device: { type: platform === "mobile" ? "mobile" : "desktop" }, capabilities },
  }).filter(([, value]) => value !== undefined);
  return { ...Object.fromEntries(changed), ...(box && { maxHeight: box.height ?? box.maxHeight }) };
}

// What a model is given under each host, and roughly what that costs it.

import type { ModelContext } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import type { ModelParts } from "../api.ts";
import { textOf } from "../content.ts";

export interface Seen {
  given: { name: string; text: string }[];
  /** The names of the parts that are there but do not reach the model. */
  withheld: string[];
}

/** Where a host's behaviour is unknown, the model is taken to get `content`, as the specification advises. */
export function seenOf(value: ModelContext & { _meta?: object }, sight: ModelParts): Seen {
  const content = (value.content ?? []).map(textOf).join("\n");
  const structured = value.structuredContent ? JSON.stringify(value.structuredContent) : "";
  const parts = [
    { name: "content", text: content, isGiven: sight !== "nothing" && !(sight === "structured" && structured) },
    { name: "structuredContent", text: structured, isGiven: sight === "both" || sight === "structured" },
    {
      name: "_meta",
      text: Object.keys(value._meta ?? {})
        .filter(isAppKey)
        .join(),
      isGiven: false,
    },
  ].filter(({ text }) => text !== "");
  return {
    given: parts.filter(({ isGiven }) => isGiven),
    withheld: parts.filter(({ isGiven }) => !isGiven).map(({ name }) => name),
  };
}

/** Whether a key of `_meta` is the app's own, and not one that the protocol adds to every result. */
function isAppKey(key: string): boolean {
  return !key.startsWith("io.modelcontextprotocol/");
}

/** About four ASCII characters make a token, and one of any other script. */
export function tokensIn(text: string): number {
  const others = text.replace(/\p{ASCII}+/gu, "").length;
  return Math.ceil((text.length - others) / 4) + others;
}

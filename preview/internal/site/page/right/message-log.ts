// Keeps the latest messages between the host and the views, each whole, and finds them again.

import { isFields } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import type { Entry } from "mcpapp/internal/host/sandbox/web/transcript.ts";
import { jsonOf } from "../json.ts";
import type { Traffic } from "../middle/view-frame.ts";

const MAX_MESSAGES = 10_000;
const MAX_CHARACTERS = 32_000_000;

/** A message as text, which holds on to nothing else. */
export interface Logged extends Pick<Entry, "from" | "kind" | "method" | "time"> {
  frame: string;
  json: string;
  /** The one thing about it that is worth a glance. */
  gist: string;
  /** Why the host did not act on it. */
  fault: string;
  isBad: boolean;
}

export class MessageLog {
  #messages: Logged[] = [];
  #characters = 0;

  get size(): number {
    return this.#messages.length;
  }

  add({ entry, frame }: Traffic): Logged {
    const { from, kind, method, time, fault } = entry;
    const [json, isBad] = [jsonOf(entry.message), fault !== undefined || isFailure(entry)];
    const logged = { from, kind, method, time, frame, json, gist: gistOf(entry), fault: fault?.reason ?? "", isBad };
    this.#messages.push(logged);
    this.#characters += json.length;
    while (this.size > MAX_MESSAGES || (this.#characters > MAX_CHARACTERS && this.size > 1)) {
      this.#characters -= this.#messages.shift()?.json.length ?? 0;
    }
    return logged;
  }

  filter(matches: (message: Logged) => boolean): Logged[] {
    return this.#messages.filter(matches);
  }

  clear(): void {
    this.#messages = [];
    this.#characters = 0;
  }
}

/** Matches a message that has the text, whatever its case and however its JSON is spaced. */
export function matcher(text: string): (message: Logged) => boolean {
  const tokens = text.match(/[{}[\]:,]|[^\s{}[\]:,]+/g) ?? [];
  const pattern = new RegExp(tokens.map((token) => token.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s*"), "i");
  return ({ from, method, frame, fault, json }) =>
    pattern.test(`${from} ${method} ${frame} ${fault}`) || pattern.test(json);
}

function isFailure({ message }: Entry): boolean {
  if (!isFields(message)) return false;
  return (
    message.error !== undefined ||
    [message.result, message.params].some((part) => isFields(part) && part.isError === true)
  );
}

function gistOf(entry: Entry): string {
  const { method, message, request, time } = entry;
  if (request) return `${isFailure(entry) ? "error, " : ""}${Math.round(time - request.time)} ms`;
  const params = isFields(message) && isFields(message.params) ? message.params : {};
  if (method === "ui/notifications/host-context-changed") return Object.keys(params).join(", ");
  const gist = params.name ?? params.uri ?? params.url ?? params.mode ?? params.height ?? params.data ?? params.level;
  return typeof gist === "string" || typeof gist === "number" ? String(gist).slice(0, 200) : "";
}

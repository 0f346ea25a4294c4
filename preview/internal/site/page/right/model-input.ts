// What a host gives its model, as the mcpapp process tells it, and roughly what that costs.

import { api } from "../api.ts";
import type { Channel, Input } from "../types.gen.ts";

/** By what was sent, and then by host. A result may be megabytes, and the panel is drawn often. */
const answers = new WeakMap<object, Map<string, Input>>();

export async function modelInput(channel: Channel, sent: object, host: string): Promise<Input> {
  const byHost = answers.get(sent) ?? new Map<string, Input>();
  const input = byHost.get(host) ?? (await api.model({ host, channel, sent }));
  answers.set(sent, byHost.set(host, input));
  return input;
}

/** About four ASCII characters make a token, and one of any other script. */
export function tokensIn(text: string): number {
  const others = text.replace(/\p{ASCII}+/gu, "").length;
  return Math.ceil((text.length - others) / 4) + others;
}

// What the host says of each message that passes between it and a view.

import type { RefusalKind } from "./types.gen.ts";

/** Why the host did not act on a message. */
export interface Fault {
  kind: RefusalKind;
  reason: string;
}

export interface Entry {
  /** `performance.now()` in the host page. */
  time: number;
  from: "view" | "host";
  kind: "request" | "response" | "notification" | "other";
  /** For a response, the method of its request. Empty if the message has none. */
  method: string;
  /** Exactly what was posted. */
  message: unknown;
  /** For a response, the entry of its request. */
  request?: Entry;
  /** Only on entries from the view. */
  fault?: Fault;
}

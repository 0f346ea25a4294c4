// What the host says of each message that passes between it and a view.

import { ErrorCode, RpcError } from "./protocol.ts";

export type FaultKind =
  /** Not a JSON-RPC 2.0 object: a string, say, or another protocol. */
  | "not-json-rpc"
  /** Posted past the proxy, to `window.top`. */
  | "wrong-window"
  /** The params break the protocol's schema. */
  | "malformed"
  /** A request before the handshake ended, or `initialized` before a good `ui/initialize`. */
  | "premature"
  /** A method that the protocol lacks. */
  | "unknown-method"
  /** A good request that this host does not offer. */
  | "not-offered"
  /** A call to a tool that the server does not list. */
  | "unknown-tool"
  /** A call to a tool whose visibility lacks "app". */
  | "hidden-tool"
  /** Well formed, but not allowed: a link that is not http(s), a display mode that is not on offer. */
  | "refused";

/** Why the host did not act on a message. */
export interface Fault {
  kind: FaultKind;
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

/** The error that answers a request with a fault. */
export function errorFor({ kind, reason }: Fault): RpcError {
  switch (kind) {
    case "unknown-method":
    case "not-offered":
      return new RpcError(ErrorCode.methodNotFound, reason);
    case "malformed":
    case "unknown-tool":
      return new RpcError(ErrorCode.invalidParams, reason);
    default:
      return new RpcError(ErrorCode.refused, reason);
  }
}

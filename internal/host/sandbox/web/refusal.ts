// How a host answers a request that it does not act on.

import { ErrorCode, type Fields, RpcError } from "./protocol.ts";
import type { Fault } from "./transcript.ts";
import type { Standing } from "./validate.ts";

/** Returns the result with which a host answers a request that has a fault, or throws its error. */
export function refuse(method: string, fault: Fault, { host, mode }: Pick<Standing, "host" | "mode">): Fields {
  const isUnhandled = fault.kind === "not-offered" || fault.kind === "unknown-method";
  if (isUnhandled && host.refusesWithResult) {
    // Without isError, a view that follows the protocol would take its download for saved.
    return { status: "error", message: fault.reason, ...(method === "ui/download-file" && { isError: true }) };
  }
  if (fault.kind === "refused") {
    if (method === "ui/request-display-mode") return { mode };
    if (method === "ui/open-link" || (method === "ui/message" && !host.keepsFirstText)) return { isError: true };
  }
  throw errorFor(fault);
}

function errorFor({ kind, reason }: Fault): RpcError {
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

// What the page can ask of the mcpapp process.

import { type Fields, RpcError } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { Failure, Socket } from "./socket.ts";
import type {
  Call,
  Cancellation,
  CheckRequest,
  Hearing,
  Input,
  Line,
  ModelRequest,
  Moment,
  Opening,
  Press,
  Problem,
  Reply,
  Ruling,
  SavedScenario,
  SaveRequest,
  ServerRequest,
  Showing,
  Update,
  Verdict,
  View,
  ViewRequest,
} from "./types.gen.ts";

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof Failure) return error.problems;
  return [{ severity: "error", message: error instanceof Error ? error.message : String(error) }];
}

/** Says where an error is, what it is and the way out, in one line. */
export function lineOf(error: unknown): string {
  const texts = problemsOf(error).flatMap(({ subject, message, help }) => [subject, message, help]);
  return texts.filter(Boolean).join(": ");
}

export const token = new URLSearchParams(location.search).get("token") ?? "";

const socket = new Socket();

export const api = {
  /** Passes on updates until the process ends. */
  listen: (receive: (update: Update) => void) =>
    socket.listen(`ws://${location.host}/api/socket?${new URLSearchParams({ token })}`, receive),

  open: () => socket.ask<Opening>("open", {}),
  /** Only for what a person has asked for: it is the one way by which the page itself can cause a write. */
  call: (press: Press) => socket.ask<Call>("call", press),
  refresh: (showing: Showing) => socket.ask<Call>("refresh", showing),
  cancel: (cancellation: Cancellation) => socket.ask<unknown>("cancel", cancellation),
  clearHistory: (showing: Showing) => socket.ask<unknown>("clear", showing),

  view: (request: ViewRequest, signal: AbortSignal) => socket.ask<View>("view", request, signal),
  check: (request: CheckRequest, signal?: AbortSignal) => socket.ask<Verdict>("check", request, signal),
  model: (request: ModelRequest) => socket.ask<Input>("model", request),
  script: (scenario: SavedScenario) => socket.ask<Line[]>("script", scenario),
  judge: (moment: Moment) => socket.ask<Ruling>("judge", moment),
  told: (hearing: Hearing) => socket.ask<string[]>("told", hearing),
  saveScenario: (request: SaveRequest) => socket.ask<unknown>("scenarios", request),
  /** Resolves to the address of the login page, or to "" if the state tells why there is none. */
  logIn: () => socket.ask<string>("login", {}),
  restart: () => socket.ask<unknown>("restart", {}),

  /** Passes a view's request on to the server. */
  async request(method: string, params: Fields, signal: AbortSignal): Promise<unknown> {
    const request: ServerRequest = { method, params, textOnly: false };
    const { result, error } = await socket.ask<Reply>("request", request, signal);
    if (error) throw new RpcError(error.code, error.message, error.data);
    return result;
  },
};

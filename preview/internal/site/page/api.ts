// The page's line to the mcpapp process.

import { type Fields, RpcError } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { Throttle } from "./throttle.ts";
import type {
  CheckRequest,
  Input,
  ModelRequest,
  Problem,
  Reply,
  Scenario,
  ServerRequest,
  Update,
  Verdict,
  View,
  ViewRequest,
} from "./types.gen.ts";

/** The most lines of stderr, and the most messages, that the page keeps. */
export const MAX_LOG_ROWS = 1000;

/** An error that comes with diagnostics. */
export class Failure extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super(problems.map((problem) => problem.message).join("\n"));
    this.problems = problems;
  }
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof Failure) return error.problems;
  return [{ severity: "error", message: error instanceof Error ? error.message : String(error) }];
}

export const token = new URLSearchParams(location.search).get("token") ?? "";

async function send(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(`/api/${path}?${new URLSearchParams({ token })}`, init).catch(() => {
    throw new Error(init.signal?.aborted ? "it was cancelled" : "mcpapp preview is not running");
  });
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw isJson ? new Failure(await response.json()) : new Error(await response.text());
}

async function post<Answer>(path: string, body: object, signal?: AbortSignal): Promise<Answer> {
  const headers = { "Content-Type": "application/json" };
  return (await send(path, { method: "POST", headers, body: JSON.stringify(body), signal })).json();
}

/** A browser keeps six connections to a host. Calls that hang must leave enough of them to restart the server. */
const requests = new Throttle(3);

export const api = {
  view: (request: ViewRequest, signal: AbortSignal) => post<View>("view", request, signal),
  check: (request: CheckRequest, signal?: AbortSignal) => post<Verdict>("check", request, signal),
  model: (request: ModelRequest) => post<Input>("model", request),
  saveScenario: (scenario: Scenario) => post<unknown>("scenarios", scenario),
  restart: () => post<unknown>("restart", {}),

  /** Sends the server a request. With `textOnly` it comes from a client that lacks the extension. */
  async request(method: string, params: Fields, signal: AbortSignal, textOnly = false): Promise<unknown> {
    const request: ServerRequest = { method, params, textOnly };
    const { result, error } = await requests.run(() => post<Reply>("request", request, signal));
    if (error) throw new RpcError(error.code, error.message, error.data);
    return result;
  },

  /** Passes on updates until the process ends. */
  async listen(receive: (update: Update) => void): Promise<void> {
    const { body } = await send("events", {});
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) receive(JSON.parse(line));
    }
  },
};

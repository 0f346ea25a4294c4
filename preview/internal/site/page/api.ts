// The page's line to the mcpapp process. The types mirror the JSON of package session.

import type { Frame } from "mcpapp/internal/host/sandbox/web/context.ts";
import {
  type Fields,
  type Message,
  type ModelContext,
  RpcError,
  type Tool,
  type ToolResult,
} from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { Throttle } from "./throttle.ts";

export interface Problem {
  rule?: string;
  severity: "error" | "warning" | "note";
  message: string;
  help?: string;
  subject?: string;
  excerpt?: [before: string, atFault: string, after: string];
}

export type Channel = "result" | "context" | "message";

export interface Input extends ModelContext {
  withheld?: string[];
  assumed?: boolean;
}

export interface Host extends Pick<Frame["host"], "name" | "displayModes" | "backdrop" | "refusals"> {
  title: string;
  width: number;
  maxHeight: number;
}

export interface ListedTool {
  definition: Tool;
  /** The URI of its view. */
  view?: string;
  /** Its required arguments, as far as its schema has defaults or examples for them. */
  sample: Fields;
  /** Whether it may be called unasked: it is read-only, and `sample` lacks nothing. */
  harmless: boolean;
  /** False if it says that a second call would change something. */
  repeatable: boolean;
}

export interface Scenario {
  name?: string;
  tool?: string;
  arguments?: Fields;
  result?: ToolResult;
  view?: string;
}

/** The server or the build. Its revision grows each time that it has something new to show. */
export interface Part {
  status: "working" | "ready" | "failed";
  revision: number;
  problems: Problem[];
}

export interface State {
  title: string;
  hosts: Host[];
  host: string;
  caveat: string;
  server?: Part & { label: string; listChanges: Record<"tools" | "resources" | "prompts", number> };
  build: Part;
  tools: ListedTool[];
  /** The project's own views, by URI or else by file name. */
  views: string[];
  scenarios: Scenario[];
  /** What --call asks for. */
  calls: Scenario[];
  /** The file that scenarios are saved to. */
  projectFile?: string;
}

export interface View {
  frame: Frame;
  border: boolean;
}

export interface Verdict {
  problems: Problem[];
  /** Shown values that the model lacks, and where the view got each. */
  hidden: { text: string; source: string }[];
}

/** One line of the event stream. */
export interface Update {
  state?: State;
  stderr?: string[];
  /** How many lines of stderr were lost before these. */
  skipped?: number;
}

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
  view: (view: string, host: string, signal: AbortSignal) => post<View>("view", { view, host }, signal),
  check: (request: object, signal?: AbortSignal) => post<Verdict>("check", request, signal),
  model: (request: { host: string; channel: Channel; sent: object }) => post<Input>("model", request),
  saveScenario: (scenario: Scenario) => post<unknown>("scenarios", scenario),
  restart: () => post<unknown>("restart", {}),

  /** Sends the server a request. With `textOnly` it comes from a client that lacks the extension. */
  async request(method: string, params: Fields, signal: AbortSignal, textOnly = false): Promise<unknown> {
    type Reply = Pick<Message, "result" | "error">;
    const { result, error } = await requests.run(() => post<Reply>("request", { method, params, textOnly }, signal));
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

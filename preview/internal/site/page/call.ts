// One tool call, as the user asked for it. It can be shown any number of times without being made again.

import { type Fields, isFields, messageOf, type ToolResult } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { api } from "./api.ts";
import { defaultsOf } from "./schema.ts";
import type { ListedTool, Scenario, State } from "./types.gen.ts";

/** A call ends with a result, with a protocol error, or because it was cancelled. */
export type Outcome = { result: ToolResult } | { failure: string } | { cancelled: string };

export const CANCELLED = "The user cancelled the call.";

/** A scenario's tool, as the server lists it now. */
export function toolOf(scenario: Scenario, state: State): ListedTool | undefined {
  return state.tools.find(({ definition }) => definition.name === scenario.tool);
}

export function viewOf(scenario: Scenario, state: State): string | undefined {
  return scenario.view ?? toolOf(scenario, state)?.view;
}

/** What the form holds when a tool is first chosen. */
export function draftOf({ definition, sample }: ListedTool): Scenario {
  return { tool: definition.name, arguments: { ...defaultsOf(definition.inputSchema), ...sample } };
}

export class Call {
  scenario: Scenario;
  /** The outcome of the last request that was made, once it is known. */
  outcome: Outcome | undefined;
  readonly #requests = new Map<boolean, Promise<Outcome>>();
  #cancelled = new AbortController();

  constructor(scenario: Scenario) {
    this.scenario = scenario;
  }

  get name(): string {
    return this.scenario.tool ?? this.scenario.view ?? "";
  }

  get arguments(): Fields {
    return this.scenario.arguments ?? {};
  }

  /** A view that is opened by itself, with no canned result, has nothing to wait for. */
  get hasOutcome(): boolean {
    return this.scenario.tool !== undefined || this.scenario.result !== undefined;
  }

  /** Makes the request, unless it was made already. A server may answer a client without the extension differently. */
  make(textOnly: boolean): Promise<Outcome> {
    const request = this.#requests.get(textOnly) ?? this.#request(textOnly);
    this.#requests.set(textOnly, request);
    return request;
  }

  /** Lets both kinds of client share one answer, for a tool that must not be called twice. */
  makeOnce(textOnly: boolean): Promise<Outcome> {
    return this.#requests.get(!textOnly) ?? this.make(textOnly);
  }

  /** The saved scenario that the call came from, if it has been edited. */
  revisionIn(scenarios: Scenario[], before: Scenario[]): Scenario | undefined {
    const named = (list: Scenario[]) => list.find(({ name }) => name !== undefined && name === this.scenario.name);
    const revised = named(scenarios);
    return named(before) && JSON.stringify(revised) !== JSON.stringify(named(before)) ? revised : undefined;
  }

  /** Stops any request in flight. Shown again, the call stays cancelled and is not made again. */
  cancel(): void {
    this.#cancelled.abort();
    this.#cancelled = new AbortController();
  }

  /** Stops any request in flight, so that a new one is made when the call is next shown. */
  forget(): void {
    this.cancel();
    this.#requests.clear();
  }

  async #request(textOnly: boolean): Promise<Outcome> {
    const { signal } = this.#cancelled;
    const outcome = await this.#ask(textOnly, signal).catch(
      (error): Outcome => (signal.aborted ? { cancelled: CANCELLED } : { failure: messageOf(error) }),
    );
    if (!signal.aborted) this.outcome = outcome;
    return outcome;
  }

  async #ask(textOnly: boolean, signal: AbortSignal): Promise<Outcome> {
    const { tool: name, result: canned } = this.scenario;
    const result = canned ?? (await api.request("tools/call", { name, arguments: this.arguments }, signal, textOnly));
    const { content = [] } = result as Fields;
    if (Array.isArray(content) && content.every(isFields)) return { result: result as ToolResult };
    return { failure: `the result's "content" is not an array of content blocks` };
  }
}

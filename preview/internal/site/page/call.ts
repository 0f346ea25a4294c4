// Reads the calls of the history, which the mcpapp process makes and keeps.

import { isFields, type ToolResult } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import type { Answer, Call, ListedTool, SavedScenario, Scenario, State } from "./types.gen.ts";

/** A call ends with a result, with a protocol error, or because it was cancelled. */
export type Outcome = { result: ToolResult } | { failure: string } | { cancelled: string };

export const CANCELLED: Outcome = { cancelled: "The user cancelled the call." };

/** A scenario's tool, as the server lists it now. */
export function toolOf({ tool }: Pick<Scenario, "tool">, state: State): ListedTool | undefined {
  return state.tools.find(({ definition }) => definition.name === tool);
}

/** A tool writes unless it says that it does not. */
export function writes(tool: string, state: State): boolean {
  const annotations = toolOf({ tool }, state)?.definition.annotations;
  return !isFields(annotations) || annotations.readOnlyHint !== true;
}

export function viewOf(scenario: SavedScenario, state: State): string | undefined {
  return scenario.view ?? toolOf(scenario, state)?.view;
}

export function nameOf({ tool, view }: Pick<Scenario, "tool" | "view">): string {
  return tool ?? view ?? "";
}

export function needsServer({ tool, result }: SavedScenario): boolean {
  return tool !== undefined && result === undefined;
}

/** The answer that one kind of client got. A write is sent only once, so the other's may have to do. */
export function answerOf({ answer, textAnswer }: Call, textOnly: boolean): Answer | undefined {
  return textOnly ? (textAnswer ?? answer) : (answer ?? textAnswer);
}

/** Undefined until the call has ended. */
export function outcomeOf(answer: Answer | undefined): Outcome | undefined {
  if (answer?.stage === "cancelled") return CANCELLED;
  if (answer?.stage === "broken") return { failure: answer.reason ?? "" };
  if (answer?.stage !== "answered") return undefined;
  const { result = {} } = answer;
  const content = result.content ?? [];
  if (Array.isArray(content) && content.every(isFields)) return { result };
  return { failure: `the result's "content" is not an array of content blocks` };
}

export interface Status {
  label: string;
  tone: string;
}

export function statusOf(outcome: Outcome): Status {
  if ("cancelled" in outcome) return { label: "cancelled", tone: "warning" };
  if ("failure" in outcome) return { label: "failed", tone: "error" };
  return outcome.result.isError ? { label: "error result", tone: "error" } : { label: "done", tone: "good" };
}

/** The status of a call that has no outcome. */
export function openStatusOf(call: Call, answer: Answer | undefined): Status {
  if (answer) return { label: answer.stage === "queued" ? "queued" : "pending", tone: "note" };
  return { label: needsServer(call.scenario) ? "not sent" : "no result", tone: "" };
}

/** Whether an answer came from a server that has been restarted since. */
export function isOld(answer: Answer | undefined, { server }: State): boolean {
  return answer?.stage === "answered" && answer.server > 0 && answer.server !== server?.revision;
}

/** The saved scenario that a call came from. */
export function savedAs({ scenario }: Call, { scenarios }: State): Scenario | undefined {
  return scenarios.find(({ name }) => name !== undefined && name === scenario.name);
}

export function isSameCall(a: Scenario, b: Scenario): boolean {
  const parts = ({ tool, argumentsText, result }: Scenario) => JSON.stringify([tool, argumentsText, result]);
  return parts(a) === parts(b);
}

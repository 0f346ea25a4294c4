// What recording and playing have in common: each follows one view from its start, and has a list of steps.

import type { Bridge } from "mcpapp/internal/host/sandbox/web/bridge.ts";
import type { Fields } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import type { Secrets } from "mcpapp/internal/host/sandbox/web/secrets.ts";
import type { ScenarioStep } from "mcpapp/internal/host/sandbox/web/types.gen.ts";
import type { Requests } from "../middle/requests.ts";
import type { Call } from "../types.gen.ts";

/** The locale in which lint starts a view. */
export const DEFAULT_LOCALE = "en-US";

/** Answers a view's `tools/call`. `send` passes it on to the server. */
export type Answerer = (params: Fields, send: () => Promise<unknown>, signal: AbortSignal) => Promise<unknown>;

/** A view in its frame, and what a take needs of the call that it shows. */
export interface Scene {
  bridge: Bridge;
  secrets: Secrets;
  host: string;
  requests: Requests;
  /** Resolves once the call has an outcome. */
  ended: Promise<unknown>;
  /** Aborts when the view is replaced. */
  signal: AbortSignal;
}

export interface Take {
  /** Whether the probe is to write a person's actions as steps. */
  readonly writesSteps: boolean;
  /** Called for each frame as it is made. */
  attend(scene: Scene): Answerer | undefined;
  /** Returns what goes on, if anything, when the view is replaced by one that shows this call. */
  next(call: Call): Take | undefined;
}

export function acts(step: ScenarioStep): boolean {
  return !Object.keys(step).some((key) => key.startsWith("expect"));
}

/** Reads the screen's text, as a step that expects some does. */
export async function textIn({ bridge }: Scene): Promise<string[]> {
  return (await bridge.probe({ op: "text" })) as string[];
}

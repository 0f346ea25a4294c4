// What is written in the form, for each tool. A draft's text is the one source of the arguments that are sent.

import { nameOf } from "./call.ts";
import { objectIn, prettyJson } from "./json.ts";
import { Stored } from "./stored.ts";
import type { SavedScenario, Scenario } from "./types.gen.ts";
import { Value } from "./value.ts";

export interface Draft {
  tool?: string;
  view?: string;
  arguments: string;
  /** The canned result. A draft without one calls its tool. */
  result?: string;
  /** Whether it holds anything that was typed and not sent. Then nothing replaces it unasked. */
  isEdited: boolean;
}

export function draftOf({ tool, view, argumentsText, result }: Scenario): Draft {
  const canned = result ? prettyJson(result) : tool === undefined ? "" : undefined;
  return { tool, view, arguments: argumentsText, result: canned, isEdited: false };
}

/** Throws if the draft cannot be read. */
export function scenarioOf({ tool, view, arguments: args, result = "" }: Draft): SavedScenario {
  return { tool, view, arguments: objectIn(args, "Arguments") ?? {}, result: objectIn(result, "Canned result") };
}

export class Drafts {
  readonly #all = new Stored<[name: string, draft: Draft][]>("drafts", []);
  readonly #chosen = new Stored<string>("chosen", "");
  /** The draft that the form was loaded with. Typing does not change this, so it does not redraw the form. */
  readonly loaded = new Value(this.current);
  /** Grows with each change to a draft. */
  readonly changes = new Value(0);

  get current(): Draft | undefined {
    return this.#find(this.#chosen.get());
  }

  /** Turns to a tool's or view's draft, which starts as `first`. */
  choose(first: Scenario): void {
    const draft = this.#find(nameOf(first));
    // A canned scenario that was only looked at must not keep the tool from being called.
    const isWorthKeeping = draft && (draft.isEdited || draft.result === undefined || first.tool === undefined);
    this.load(isWorthKeeping ? draft : draftOf(first));
  }

  /** Puts a call in the form, unless that would lose something that was typed. */
  offer(scenario: Scenario): void {
    const draft = this.#find(nameOf(scenario));
    this.load(draft?.isEdited ? draft : draftOf(scenario));
  }

  load(draft: Draft): void {
    this.#chosen.set(nameOf(draft));
    this.#keep(draft);
    this.loaded.set({ ...draft });
  }

  edit(change: Partial<Draft>): void {
    const draft = this.current;
    if (draft) this.#keep({ ...draft, isEdited: true, ...change });
  }

  #find(name: string): Draft | undefined {
    return new Map(this.#all.get()).get(name);
  }

  #keep(draft: Draft): void {
    this.#all.set([...new Map(this.#all.get()).set(nameOf(draft), draft)]);
    this.changes.set(this.changes.get() + 1);
  }
}

// Keeps what a person has typed into a view's secret fields out of all that is written down about the view.

import type { Bridge } from "./bridge.ts";
import { isFields } from "./protocol.ts";
import type { Action, Run } from "./types.gen.ts";

/** A shorter secret is looked for only as a whole word, or it would be found in everything. */
export const DISTINCT = 6;

interface Secret {
  value: string;
  standIn: string;
}

export class Secrets {
  /** By field, what it holds now. */
  readonly #typed = new Map<number, Secret>();
  /** What the fields held whenever the view sent anything. */
  readonly #used = new Set<Secret>();
  /** The name of the first secret field to be recorded, which can owe nothing to what was typed in one. */
  #label: string | undefined;

  constructor(bridge: Bridge) {
    bridge.on("probe", (event) => {
      if (event.type === "secret" && event.value !== "") this.#typed.set(event.field, event);
      else if (event.type === "step" && event.hasStandIn) this.#label ??= nameIn(event.action);
      else if (event.type === "request" || event.type === "exception") this.#use();
    });
    bridge.on("entry", ({ from, kind }) => from === "view" && kind === "request" && this.#use());
  }

  get areAny(): boolean {
    return this.#typed.size > 0;
  }

  /** Returns JSON with a stand-in for each secret of at least some length. */
  hide<T>(json: T, shortest = 1): T {
    // A password that is "password" is also one of the view's own words, which a step needs as they are.
    const isOwnWord = ({ value }: Secret) => this.#label?.toLowerCase().includes(value.toLowerCase());
    const spellings = [...this.#used, ...this.#typed.values()]
      .filter((secret) => !isOwnWord(secret))
      .flatMap(spellingsOf);
    const standIns = new Map(spellings.filter(([secret]) => secret.length >= shortest));
    if (standIns.size === 0) return json;
    const patterns = [...standIns.keys()].sort((a, b) => b.length - a.length).map(patternOf);
    const pattern = new RegExp(patterns.join("|"), "gu");
    const inText = (text: string) => text.replace(pattern, (found) => standIns.get(found) ?? "");
    const inValue = (value: unknown): unknown => {
      if (typeof value === "string") return inText(value);
      if (typeof value === "number") return standIns.has(`${value}`) ? Number(standIns.get(`${value}`)) || 0 : value;
      if (Array.isArray(value)) return value.map(inValue);
      if (!isFields(value)) return value;
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, inValue(part)]));
    };
    return inValue(json) as T;
  }

  /** Hides them in the parts of a run that the view has written. */
  hideIn(run: Run): Run {
    if (!this.areAny) return run;
    const steps = run.steps.map((step) => {
      const { exchanges, messages, context, exceptions, requests, refusals } = step;
      const screens = (["before", "interim", "screen"] as const).map((key) => [key, this.hide(step[key])]);
      const written = this.hide({ exchanges, messages, context, exceptions, requests, refusals });
      return { ...step, ...written, ...Object.fromEntries(screens) };
    });
    return { ...run, steps };
  }

  #use(): void {
    for (const secret of this.#typed.values()) this.#used.add(secret);
  }
}

function nameIn({ fill = "" }: Action): string {
  return typeof fill === "string" ? fill : (fill.name ?? "");
}

/** The ways in which a view or a server may write a secret, each with its stand-in. */
function spellingsOf({ value, standIn }: Secret): [string, string][] {
  const ways = [
    (text: string) => encodeURIComponent(text.toWellFormed()),
    (text: string) => JSON.stringify(text).slice(1, -1),
    (text: string) => text.replace(/[\s-]/g, ""),
    (text: string) => text.trim(),
    (text: string) => text,
  ];
  return ways.map((spell): [string, string] => [spell(value), spell(standIn)]);
}

function patternOf(secret: string): string {
  const literal = secret.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return secret.length < DISTINCT ? `(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])` : literal;
}

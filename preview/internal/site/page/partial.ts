// Cuts a tool's arguments short, as a host does while the model is still writing them.

import { type Fields, isFields } from "mcpapp/internal/host/sandbox/web/protocol.ts";

const STEPS = 16;

/** Returns ever longer beginnings of the arguments, each valid JSON, up to but not including the whole. */
export function partialInputs(args: Fields): Fields[] {
  const whole = JSON.stringify(args);
  const partials = new Set<string>();
  for (let step = 0; step < STEPS; step++) {
    partials.add(JSON.stringify(beginningOf(args, { left: Math.floor((whole.length * step) / STEPS) })));
  }
  partials.delete(whole);
  return [...partials].map((text) => JSON.parse(text));
}

/** Copies a value until about `budget.left` characters of its JSON are spent. */
function beginningOf(value: unknown, budget: { left: number }): unknown {
  const fits = (cost: number) => {
    budget.left -= cost;
    return budget.left > 0;
  };
  if (Array.isArray(value)) return value.flatMap((item) => (fits(2) ? [beginningOf(item, budget)] : []));
  if (isFields(value)) {
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.flatMap(([key, item]) => (fits(key.length + 4) ? [[key, beginningOf(item, budget)]] : [])),
    );
  }
  const beginning = typeof value === "string" ? [...value].slice(0, budget.left).join("") : value;
  fits(JSON.stringify(value).length);
  return beginning;
}

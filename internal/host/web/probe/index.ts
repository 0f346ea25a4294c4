// The probe watches a view from the sandbox proxy, which shares its origin, so the view's HTML is never altered.

import type { Emit, Probe, ProbeOptions } from "./types.ts";

export type { Probe, ProbeEvent, ProbeOptions, ProbeRequest } from "./types.ts";

/** Starts watching `win`. Call it between `document.open()`, which drops listeners, and `document.write()`. */
export function attachProbe(win: Window, emit: Emit, _options: ProbeOptions = {}): Probe {
  win.addEventListener("error", ({ message }) => emit({ type: "exception", exception: { message } }));
  return async ({ op }) => {
    throw new Error(`The probe cannot answer "${op}".`);
  };
}

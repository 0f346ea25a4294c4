// Passes on what a view writes to the console.

import { spy } from "./spy.ts";
import { brief } from "./tree.ts";
import type { Emit, View } from "./types.ts";

const MAX_LINE = 300;

export function watchConsole(win: View, emit: Emit): void {
  // The SDK writes each message that it passes at the level "debug".
  for (const level of ["log", "info", "warn", "error"] as const) {
    spy(win.console, level, (args) =>
      emit({ type: "console", line: brief(`${level}: ${args.map(inWords).join(" ")}`, MAX_LINE) }),
    );
  }
}

function inWords(value: unknown): string {
  try {
    return typeof value === "object" && !Object.hasOwn(Object(value), "stack") ? JSON.stringify(value) : String(value);
  } catch {
    return "(an object)"; // it has a cycle
  }
}

// Notices a view throwing or leaving.

import type { Code } from "../types.gen.ts";
import { spy } from "./spy.ts";
import { brief } from "./tree.ts";
import type { Emit, View } from "./types.ts";

const MAX_MESSAGE = 300;

export function watchFaults(win: View, emit: Emit): void {
  win.addEventListener("error", ({ error, message, filename, lineno, colno }) => {
    // The browser reports this when it puts an observation off to the next frame. Nothing was thrown.
    if (message.startsWith("ResizeObserver loop")) return;
    emit({ type: "exception", exception: { message: describe(error ?? message), ...codeAt(filename, lineno, colno) } });
  });
  win.addEventListener("unhandledrejection", ({ reason }) => {
    emit({ type: "exception", exception: { message: describe(reason), ...origin(reason) } });
  });
  // Frameworks catch what a component throws and only log it.
  spy(win.console, "error", (args) => {
    const error = args.find((arg) => arg instanceof win.Error);
    if (error) emit({ type: "exception", exception: { message: describe(error), logged: true, ...origin(error) } });
  });
  // This comes as a navigation starts. Once it ends, the window is another origin's and says nothing.
  win.addEventListener("beforeunload", () => emit({ type: "navigated" }));
}

function describe(thrown: unknown): string {
  const { name, message } = Object(thrown) as Partial<Error>;
  if (typeof message === "string") return brief(name ? `${name}: ${message}` : message, MAX_MESSAGE);
  return typeof thrown === "object" ? "an object that is not an Error" : brief(String(thrown), MAX_MESSAGE);
}

/** Returns a position if it is in one of the view's inline scripts, which have the proxy's address or none. */
export function codeAt(file: string, line: number, column: number): Code {
  const isInline = !/^(https?|blob|data)\b/.test(file) || file.split("?")[0] === location.origin + location.pathname;
  return isInline ? { line, column } : {};
}

/** Where an error was made, if that was in one of the view's own scripts. */
function origin(thrown: unknown): Code {
  const frames = String((Object(thrown) as Partial<Error>).stack).split("\n");
  const position = frames.find((frame) => frame.includes(location.href))?.match(/:(\d+):(\d+)\)?$/);
  return position ? { line: Number(position[1]), column: Number(position[2]) } : {};
}

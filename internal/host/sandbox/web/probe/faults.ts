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
    // What JSON.parse throws has a position in the text that it was given.
    const isBuiltIn = framesOf(error)[0]?.endsWith("(<anonymous>)");
    const code = isBuiltIn ? origin(error) : codeAt(filename, lineno, colno);
    emit({ type: "exception", exception: { message: describe(error ?? message), ...code } });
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
  if (file.split("?")[0] === location.origin + location.pathname) return { line, column, inDocument: line === 1 };
  return /^(https?|blob|data)\b/.test(file) ? {} : { line, column };
}

function framesOf(thrown: unknown): string[] {
  const lines = String((Object(thrown) as Partial<Error>).stack).split("\n");
  return lines.filter((line) => /^\s+at /.test(line));
}

/** Where an error was made, if that was in one of the view's own scripts. */
function origin(thrown: unknown): Code {
  for (const frame of framesOf(thrown)) {
    const [, file = "", line, column] = frame.match(/([^\s(]+):(\d+):(\d+)\)?$/) ?? [];
    // An inline script has the proxy's address or no name. The proxy's own script has a name of its own.
    const isOwn = (file === "<anonymous>" || file === location.href) && !frame.includes("(eval at ");
    if (isOwn) return codeAt(file, Number(line), Number(column));
  }
  return {};
}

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
  watchCaught(win, emit);
  // This comes as a navigation starts. Once it ends, the window is another origin's and says nothing.
  win.addEventListener("beforeunload", () => emit({ type: "navigated" }));
}

/** The official SDK catches what a view's handler throws, and passes it on in an error that starts so. */
const SDK_WRAPPER = /^Uncaught error in (?:notification|event) handler: /;

/** The errors that the engine raises when code is wrong. A failed fetch is a TypeError too, but no fault in the code. */
const CRASH =
  /^(TypeError|ReferenceError|RangeError): (?!Failed to (fetch|execute '(compile|instantiate))|Load failed)/;

/** Notices an exception that is caught around the view's own code. */
function watchCaught(win: View, emit: Emit): void {
  const report = (thrown: unknown, logged: boolean) =>
    emit({ type: "exception", exception: { message: describe(thrown), caught: true, logged, ...origin(thrown) } });

  // One that a script makes is meant, and logging it is handling it. One that the engine raises is a crash.
  const made = new WeakSet<object>();
  for (const name of ["TypeError", "ReferenceError", "RangeError"] as const) {
    watchConstructor(win, name, (error) => made.add(error));
  }
  spy(win.console, "error", (args) => {
    const error = args.find((arg) => arg instanceof win.Error);
    if (error && !SDK_WRAPPER.test(error.message)) report(error, made.has(error) || !CRASH.test(describe(error)));
  });

  // The wrapper has only the cause's words, so the last error to be put in words is taken for it.
  let last: unknown;
  spy<{ toString(): string }>(win.Error.prototype, "toString", (_, error) => (last = error));
  watchConstructor(win, "Error", ({ message }) => {
    const cause = message.replace(SDK_WRAPPER, "");
    if (cause !== message) report(last instanceof win.Error && cause.endsWith(last.message) ? last : cause, false);
  });

  // Vue leaves this on the element that it mounts in, and gives all that a component throws to the app's handler.
  Object.defineProperty(win.Element.prototype, "__vue_app__", {
    configurable: true,
    set(app: { config?: { errorHandler?: (error: unknown) => void } }) {
      Object.defineProperty(this, "__vue_app__", { value: app, writable: true, configurable: true, enumerable: true });
      if (!app?.config) return;
      app.config.errorHandler ??= (error) => {
        report(error, false);
        console.error(error);
      };
    },
  });
}

function watchConstructor(
  win: View,
  name: `${"" | "Type" | "Reference" | "Range"}Error`,
  seen: (error: Error) => void,
) {
  const passOn = (error: Error) => {
    seen(error);
    return error;
  };
  const watched = new Proxy(win[name], {
    apply: (target, self, args) => passOn(Reflect.apply(target, self, args)),
    construct: (target, args, subclass) => passOn(Reflect.construct(target, args, subclass)),
  });
  watched.prototype.constructor = watched;
  Object.assign(win, { [name]: watched });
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

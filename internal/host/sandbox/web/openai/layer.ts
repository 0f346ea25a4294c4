// Gives a view window.openai. The layer lives in the proxy, and speaks the standard protocol for the view, so the
// bridge, the recorder and the rules see an ordinary one. It does nothing until the view first uses it,
// or until a view that is written for it has loaded.

import { type Fields, LAYER_ID_PREFIX, type Message, PROTOCOL_VERSION } from "../protocol.ts";
import { callsOver, type Line, modelContextOf } from "./calls.ts";
import { globalsFrom, globalsOfContext, type Start } from "./globals.ts";

type View = Window & typeof globalThis;

const SET_GLOBALS = "openai:set_globals";
const INITIALIZED = "ui/notifications/initialized";

export class OpenAILayer implements Line {
  readonly #win: View;
  readonly #globals: Fields;
  readonly #awaited = new Map<unknown, (reply: Message) => void>();
  readonly #ready = Promise.withResolvers<void>();
  /** What the host has sent since the layer shook hands, kept in case the view goes on to do that too. */
  #missed: Message[] = [];
  #isGreeting = false;
  #view: "silent" | "greeting" | "ready" = "silent";
  #lastId = 0;

  /** Make it between `document.open()` and `document.write()`: a view may read its values at once. */
  constructor(win: Window, start: Start) {
    this.#win = win as View;
    const first = {
      toolInput: null,
      toolOutput: null,
      toolResponseMetadata: null,
      widgetState: start.viewState ?? null,
    };
    const values = Object.assign(first, globalsOfContext(start.context), ...start.notifications.map(globalsFrom));
    const calls = Object.entries(callsOver(this)).filter(([name]) => !start.without.includes(name));
    this.#globals = Object.assign(
      this.#adopt(values),
      Object.fromEntries(calls.map(([name, call]) => [name, this.#offer(call)])),
    );
    const openai = new Proxy(this.#globals, {
      get: (globals, key) => {
        this.#greet();
        return Reflect.get(globals, key);
      },
    });
    Object.assign(win, { openai });
    if (start.isExpected) win.addEventListener("DOMContentLoaded", () => this.#greet());
    win.addEventListener = new Proxy(win.addEventListener, {
      apply: (listen, self, args) => {
        if (args[0] === SET_GLOBALS) this.#greet();
        return Reflect.apply(listen, self, args);
      },
    });
  }

  /** Hears a message that the view itself has posted. */
  fromView({ method }: Message): void {
    if (method === "ui/initialize" && this.#view === "silent") this.#view = "greeting";
    if (method !== INITIALIZED || this.#view !== "greeting") return;
    this.#view = "ready";
    for (const message of this.#missed.splice(0)) this.#win.postMessage(message, location.origin);
    if (!this.#isGreeting) this.#ready.resolve();
  }

  /** Hears a message of the host's, and says whether the view is to get it now. */
  fromHost(message: Message): boolean {
    const { id, method } = message;
    if (method === undefined) {
      this.#awaited.get(id)?.(message);
      return !this.#awaited.delete(id);
    }
    this.set(globalsFrom(message));
    if (this.#view === "ready") return true;
    if (id === undefined) this.#missed.push(message);
    else this.#post({ id, result: {} });
    return false;
  }

  set(values: Fields): void {
    if (Object.keys(values).length === 0) return;
    const globals = this.#adopt(values);
    Object.assign(this.#globals, globals);
    // Never during a call of the view's, which may be in the middle of drawing.
    queueMicrotask(() => this.#win.dispatchEvent(new this.#win.CustomEvent(SET_GLOBALS, { detail: { globals } })));
  }

  async request(method: string, params: Fields): Promise<Fields> {
    await this.#ready.promise;
    return this.#ask(method, params);
  }

  async notify(method: string, params: Fields): Promise<void> {
    await this.#ready.promise;
    this.#post({ method, params });
  }

  #greet(): void {
    if (this.#isGreeting || this.#view !== "silent") return;
    this.#isGreeting = true;
    const appInfo = { name: "window.openai", version: "1" };
    void this.#ask("ui/initialize", { appInfo, appCapabilities: {}, protocolVersion: PROTOCOL_VERSION }).then(
      ({ hostContext }) => {
        this.set(globalsOfContext(hostContext as Fields));
        this.#post({ method: INITIALIZED });
        const { widgetState } = this.#globals; // the model has one that was saved earlier, too
        if (widgetState !== null) void this.#ask("ui/update-model-context", modelContextOf(widgetState));
        this.#ready.resolve();
        this.#reportHeights();
      },
    );
  }

  /** Such a host measures the view, unless the view speaks for itself. */
  #reportHeights(): void {
    const { documentElement: root, body } = this.#win.document;
    let last: number | undefined;
    const observer = new this.#win.ResizeObserver(() => {
      const height = contentHeight(root);
      if (height !== last && this.#view === "silent")
        this.#post({ method: "ui/notifications/size-changed", params: { height } });
      last = height;
    });
    for (const element of [root, body]) if (element) observer.observe(element);
  }

  #ask(method: string, params: Fields): Promise<Fields> {
    const id = `${LAYER_ID_PREFIX}${++this.#lastId}`;
    return new Promise((resolve, reject) => {
      this.#awaited.set(id, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result as Fields),
      );
      this.#post({ id, method, params });
    });
  }

  /** The proxy and the probe take the message for the view's own, but for its `isTrusted`. */
  #post(message: Omit<Message, "jsonrpc">): void {
    const data = JSON.parse(JSON.stringify({ jsonrpc: "2.0", ...message }));
    dispatchEvent(new MessageEvent("message", { data, source: this.#win, origin: location.origin }));
  }

  /** A call's promise, result and error are of the view's own realm, where `instanceof` and its error handlers know them. */
  #offer(call: (...args: never[]) => Promise<unknown>) {
    const { Promise: ViewPromise, Error: ViewError } = this.#win;
    return (...args: never[]) =>
      new ViewPromise((resolve, reject) => {
        call(...args).then(
          (result) => resolve(result && this.#adopt(result)),
          (error: Error) => reject(new ViewError(error.message)),
        );
      });
  }

  #adopt<T>(value: T): T {
    return this.#win.structuredClone(value);
  }
}

/** A page that is as high as its frame still has a height of its own. */
function contentHeight(root: HTMLElement): number {
  const sizing = root.animate({ height: ["max-content", "max-content"] }, { fill: "both" });
  const { height } = root.getBoundingClientRect();
  sizing.cancel();
  return Math.ceil(height);
}

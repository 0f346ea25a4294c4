// The host side of MCP Apps, with no interface of its own. Lint and preview mount every view through it.

import { type Call, Channel } from "./channel.ts";
import { changesBetween, contextOf, type Environment, greeting } from "./context.ts";
import { Emitter } from "./emitter.ts";
import type { Start } from "./openai/globals.ts";
import type { ProbeEvent, ProbeOptions, ProbeRequest } from "./probe/index.ts";
import {
  type ContentBlock,
  type DisplayMode,
  ErrorCode,
  type Fields,
  isFromLayer,
  isVisibleTo,
  type ModelContext,
  messageOf,
  PROXY_RESET,
  RESOURCE_READY,
  type RequestId,
  RpcError,
  STAND_IN_PREFIX,
  type Theme,
  type Tool,
  type ToolResult,
  withoutNulls,
} from "./protocol.ts";
import { refuse } from "./refusal.ts";
import type { Entry } from "./transcript.ts";
import type { Frame, HostNotice } from "./types.gen.ts";
import { type Phase, type Standing, validate } from "./validate.ts";

/** The height of a frame whose view has not reported one. */
export const INITIAL_HEIGHT = 150;

const STAND_IN = "This text stands in for the answer of a model.";

/** How long a click or a key press counts as recent, in milliseconds. That is so in browsers too. */
const RECENT = 5000;

export interface Options {
  frame: Frame;
  environment: Environment;
  /** A frame in the container that another bridge has vacated. */
  vacant?: HTMLIFrameElement | null;
  /** The view's `prefers-color-scheme`, if it is not to follow the host's theme. */
  systemTheme?: Theme | undefined;
  probe?: ProbeOptions;
  /** The tool whose call the view shows. */
  tool?: Tool | undefined;
  /** What an earlier mounting of the view has saved for that call. */
  viewState?: Fields | null | undefined;
  /** Every tool that the server lists now. The bridge enforces their visibility. */
  tools(): Tool[];
  /** Answers a view's allowed `tools/call`, `resources/*` or `prompts/list`. The signal says that it gave up. */
  forward(method: string, params: Fields, signal: AbortSignal): Promise<unknown>;
  /** Has someone write the model's answer, under a host that offers sampling. Without it, a fixed text stands in. */
  sample?(params: Fields, signal: AbortSignal): Promise<string>;
  /** Called when the view is granted a display mode, so that its frame can be resized with `update`. */
  enterMode?(mode: DisplayMode, panelWidth?: number): void;
}

export interface Events {
  /** Every message to or from the view, in order. The bridge keeps none. */
  entry: Entry;
  phase: Phase;
  probe: ProbeEvent;
  /** The height that the view reported, before any cap. */
  size: number;
  /** The view's latest `ui/update-model-context`, which replaces any before it. */
  context: ModelContext;
  message: ContentBlock[];
  /** Always http or https. */
  link: string;
  download: ContentBlock[];
  /** The view's state, which replaces any that it saved before. */
  state: Fields | null;
  /** What the view asked for, and got a fixed answer to. */
  "stand-in": string;
  "teardown-request": undefined;
  /** The view's own tools have changed. */
  "tools-changed": undefined;
}

/** One view in one sandbox. Events start only after the constructor has returned. */
export class Bridge extends Emitter<Events> {
  readonly iframe: HTMLIFrameElement;
  readonly #options: Options;
  readonly #channel: Channel;
  readonly #inFlight = new Map<unknown, AbortController>();
  #environment: Environment;
  #phase: Phase = "loading";
  #stage: "streaming" | "running" | "done" = "streaming";
  #held: { method: string; params: Fields }[] = [];
  #toldContext: Fields = {};
  #app: { availableDisplayModes?: DisplayMode[]; tools?: object } = {};
  #reportedHeight: number | undefined;
  #usedAt: number | undefined;
  #usesLayer = false;

  constructor(container: Element, options: Options) {
    super();
    this.iframe = options.vacant ?? document.createElement("iframe");
    this.#options = options;
    this.#environment = options.environment;
    this.#channel = new Channel(this.iframe, new URL(options.frame.url).origin, {
      proxyReady: () => this.#load(),
      call: (message, entry) => this.#receive(message, entry),
      record: (entry) => this.emit("entry", entry),
      probeEvent: (event) => this.emit("probe", event as ProbeEvent),
    });
    this.on("probe", (event) => {
      if (event.type === "action" && event.control) this.#usedAt = performance.now();
    });
    this.#fit();
    this.#openProxy(container);
  }

  get phase(): Phase {
    return this.#phase;
  }

  get environment(): Environment {
    return this.#environment;
  }

  /** Undefined until the view reports a height. */
  get reportedHeight(): number | undefined {
    return this.#reportedHeight;
  }

  /** The modes that the view's resource lists, or else the view, if either does. */
  get listedModes(): DisplayMode[] | undefined {
    return this.#options.frame.displayModes ?? this.#app.availableDisplayModes;
  }

  /** The modes that both the host and the view support. */
  get displayModes(): DisplayMode[] {
    return this.#options.frame.host.displayModes.filter((mode) => this.listedModes?.includes(mode) ?? true);
  }

  /** Whether the view has tools of its own, for `request` to list and call. */
  get offersTools(): boolean {
    return this.#app.tools !== undefined && this.sends("tools/call");
  }

  /** Whether the host ever sends the view a method. */
  sends(method: string): boolean {
    if (this.#usesLayer && method === "ui/notifications/host-context-changed") return true;
    return !this.#options.frame.host.unsent?.includes(method as HostNotice);
  }

  // The course of the tool call. Each step may be taken at any time: it is held until the handshake has ended,
  // and dropped if the protocol's order no longer allows it.

  sendPartialInput(args: Fields): void {
    if (this.#stage === "streaming") this.#notify("ui/notifications/tool-input-partial", { arguments: args });
  }

  sendInput(args: Fields): void {
    if (this.#stage !== "streaming") return;
    this.#stage = "running";
    this.#notify("ui/notifications/tool-input", { arguments: args });
  }

  sendResult(result: ToolResult): void {
    this.sendInput({});
    this.#finish("ui/notifications/tool-result", { ...withoutNulls(result), content: result.content ?? [] });
  }

  cancel(reason: string): void {
    this.#finish("ui/notifications/tool-cancelled", { reason });
  }

  listChanged(list: "tools" | "resources" | "prompts"): void {
    if (this.#phase === "ready") this.#notify(`notifications/${list}/list_changed`, {});
  }

  /** Changes the view's circumstances, and tells it what is different. */
  update(change: Partial<Environment>): void {
    this.#environment = { ...this.#environment, ...change };
    this.#fit();
    if (this.#phase !== "ready") return;
    const context = contextOf(this.#environment);
    const changes = changesBetween(this.#toldContext, context);
    this.#toldContext = context;
    if (Object.keys(changes).length > 0) this.#notify("ui/notifications/host-context-changed", changes);
  }

  /** Sends the view a `ping`, or a `tools/list` or `tools/call` for its own tools. */
  async request(method: string, params: Fields = {}): Promise<unknown> {
    if (this.#phase !== "ready") throw new Error("the view has not finished its handshake");
    return this.#channel.request(method, params);
  }

  /** Asks the probe, which lives in the proxy, about the view. Call it once the phase is past "loading". */
  probe(request: ProbeRequest): Promise<unknown> {
    return this.#channel.probe(request);
  }

  /** Gives the view up to `patience` milliseconds to save its state, then removes it. */
  async teardown(patience = 1000): Promise<void> {
    await this.#takeLeave(patience);
    this.close();
  }

  /**
   * Like `teardown`, but leaves the frame in place for the next bridge, which loads faster in it than in a new one.
   * A view that does not answer may be spinning, and would hold up the next, so its frame does go.
   */
  async vacate(patience: number): Promise<void> {
    if (await this.#takeLeave(patience)) this.disconnect();
    else this.close();
  }

  /** Removes the view at once. */
  close(): void {
    if (this.#phase === "closed") return;
    this.iframe.remove();
    this.disconnect();
  }

  /** Resolves to whether the view answered. An error will do: that is the answer of an SDK view with no handler. */
  #takeLeave(patience: number): Promise<boolean> {
    if (!this.sends("ui/resource-teardown")) return Promise.resolve(false);
    const answered = this.request("ui/resource-teardown").then(
      () => true,
      (error) => error instanceof RpcError,
    );
    return Promise.race([answered, new Promise<boolean>((resolve) => setTimeout(resolve, patience, false))]);
  }

  /** Stops listening to the view, and leaves its frame for the next bridge. */
  disconnect(): void {
    this.#channel.close();
    for (const call of this.#inFlight.values()) call.abort();
    this.#enter("closed");
  }

  #enter(phase: Phase): void {
    this.#phase = phase;
    this.emit("phase", phase);
  }

  #openProxy(container: Element): void {
    const { iframe } = this;
    const { url, sandbox, allow } = this.#options.frame;
    const terms = JSON.stringify([url, sandbox, allow]);
    Object.assign(iframe, { sandbox, allow, title: "View" });
    if (!iframe.isConnected) container.append(Object.assign(iframe, { src: url }));
    // Loading a proxy is half the time of a reload, and one under the same terms is as good as new.
    else if (iframe.dataset.terms === terms) this.#channel.tellProxy(PROXY_RESET, {});
    // Setting src would add to the browser's history.
    else iframe.contentWindow?.location.replace(url);
    iframe.dataset.terms = terms;
  }

  #load(): void {
    const { frame, systemTheme, probe } = this.#options;
    const { html, sandbox, csp, permissions, allow } = frame;
    const { theme } = this.#environment;
    const openAI: Start | undefined = frame.host.openAI
      ? {
          context: contextOf(this.#environment),
          viewState: this.#options.viewState ?? null,
          notifications: this.#held,
          isExpected: frame.forOpenAI === true,
          without: frame.host.withoutOpenAI ?? [],
        }
      : undefined;
    this.#channel.tellProxy(RESOURCE_READY, {
      html,
      sandbox,
      csp,
      permissions,
      allow,
      theme,
      systemTheme,
      probe,
      openAI,
    });
    this.#enter("loaded");
  }

  #fit(): void {
    const { theme, width, height, maxHeight = Number.POSITIVE_INFINITY } = this.#environment;
    Object.assign(this.iframe.style, {
      display: "block",
      border: "0",
      width: `${width}px`,
      height: `${height ?? Math.min(this.#reportedHeight ?? INITIAL_HEIGHT, maxHeight)}px`,
      colorScheme: this.#options.systemTheme ?? theme,
      background: this.#options.frame.host.backdrop[theme],
    });
  }

  #notify(method: string, params: Fields): void {
    if (this.#phase !== "ready") this.#held.push({ method, params });
    else if (this.sends(method)) this.#channel.notify(method, params);
    if (this.#phase === "ready" && method === "ui/notifications/tool-result" && !params.isError)
      this.#enterPreferredMode("result");
  }

  #finish(method: string, params: Fields): void {
    if (this.#stage === "done") return;
    this.#stage = "done";
    this.#notify(method, params);
  }

  #receive(message: Call, entry: Entry): void {
    const { id, method, params = {} } = message;
    const standing = this.#standing();
    const fault = validate(message, standing);
    this.#usesLayer ||= isFromLayer(message);
    this.emit("entry", Object.assign(entry, fault && { fault }));
    if (id === undefined) {
      if (!fault) this.#heed(method, params);
      return;
    }
    void this.#reply(id, entry, (signal) =>
      fault ? refuse(method, fault, standing) : this.#answer(method, params, signal),
    );
  }

  #standing(): Standing {
    const { tools, frame, probe } = this.#options;
    // Lint's view has a clock of its own, so real time says nothing of it.
    const isRecent =
      this.#usedAt !== undefined && (probe?.driven === true || performance.now() - this.#usedAt < RECENT);
    // The probe tells of a person's actions on controls alone.
    const isActive = !probe?.driven && navigator.userActivation.isActive && document.activeElement === this.iframe;
    const mode = this.#environment.displayMode ?? "inline";
    return {
      phase: this.#phase,
      tools: tools(),
      displayModes: this.displayModes,
      mode,
      host: frame.host,
      wasJustUsed: isRecent || isActive,
    };
  }

  async #reply(id: RequestId, entry: Entry, answer: (signal: AbortSignal) => unknown): Promise<void> {
    const call = new AbortController();
    this.#inFlight.set(id, call);
    try {
      const result = await answer(call.signal);
      if (!call.signal.aborted) this.#channel.respond(id, entry, { result });
    } catch (error) {
      const { code, message, data } =
        error instanceof RpcError ? error : new RpcError(ErrorCode.internal, messageOf(error));
      const refusal = { code, message, ...(data !== undefined && { data }) };
      if (!call.signal.aborted) this.#channel.respond(id, entry, { error: refusal });
    } finally {
      this.#inFlight.delete(id);
    }
  }

  #heed(method: string, params: Fields): void {
    if (method === "ui/notifications/initialized") this.#begin();
    else if (method === "ui/notifications/size-changed") this.#resize(params.height as number | undefined);
    else if (method === "ui/notifications/request-teardown") this.emit("teardown-request", undefined);
    else if (method === "notifications/tools/list_changed") this.emit("tools-changed", undefined);
    else if (method === "notifications/cancelled") this.#inFlight.get(params.requestId)?.abort();
  }

  /** The width is always the host's to choose. */
  #resize(height: number | undefined): void {
    if (height === undefined) return;
    this.#reportedHeight = Math.max(height, 0);
    this.#fit();
    this.emit("size", this.#reportedHeight);
  }

  #begin(): void {
    if (this.#phase !== "greeted") return;
    this.#phase = "ready";
    this.update({});
    for (const { method, params } of this.#held.splice(0)) this.#notify(method, params);
    this.emit("phase", "ready");
  }

  #enterMode(displayMode: DisplayMode, panelWidth?: number): void {
    this.#options.enterMode?.(displayMode, panelWidth);
    this.update({ displayMode });
  }

  /** A host with a side panel moves a view there once it has its result. Any other starts it in the mode. */
  #enterPreferredMode(after: "greeting" | "result"): void {
    const { preferredMode, host } = this.#options.frame;
    const isDue = after === (host.panelWidth ? "result" : "greeting");
    if (isDue && preferredMode && this.displayModes.includes(preferredMode))
      this.#enterMode(preferredMode, host.panelWidth);
  }

  #answer(method: string, params: Fields, signal: AbortSignal): unknown {
    if (method.startsWith(STAND_IN_PREFIX)) return this.#accept("stand-in", method);
    switch (method) {
      case "ui/initialize":
        return this.#greet(params);
      case "ui/request-display-mode":
        this.#enterMode(params.mode as DisplayMode);
        return { mode: params.mode };
      case "ui/set-view-state":
        return this.#accept("state", params.state as Fields | null);
      case "ui/update-model-context":
        return this.#accept("context", params);
      case "ui/message":
        return this.#accept("message", params.content as ContentBlock[]);
      case "ui/open-link":
        return this.#accept("link", params.url as string);
      case "ui/download-file":
        return this.#accept("download", params.contents as ContentBlock[]);
      case "ping":
        return {};
      case "tools/list":
        return { tools: this.#options.tools().filter((tool) => isVisibleTo("app", tool)) };
      case "sampling/createMessage":
        return this.#sample(params, signal);
      default:
        return this.#options.forward(method, params, signal);
    }
  }

  async #sample(params: Fields, signal: AbortSignal): Promise<Fields> {
    const { sample } = this.#options;
    if (!sample) this.emit("stand-in", "sampling");
    const text = sample ? await sample(params, signal) : STAND_IN;
    return { role: "assistant", model: "mcpapp", stopReason: "endTurn", content: { type: "text", text } };
  }

  #accept<Name extends keyof Events>(name: Name, value: Events[Name]): Fields {
    this.emit(name, value);
    return {};
  }

  #greet(params: Fields): Fields {
    const { frame, tool, viewState = null } = this.#options;
    this.#app = params.appCapabilities as Fields;
    // Listeners come first: knowing the view's display modes, they may change the environment.
    if (this.#phase === "loaded") {
      this.#enter("greeted");
      this.#enterPreferredMode("greeting");
    }
    this.#toldContext = contextOf(this.#environment);
    return greeting(frame, this.#toldContext, viewState, tool);
  }
}

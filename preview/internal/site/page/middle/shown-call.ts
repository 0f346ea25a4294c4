// A call as one host shows it: its frames, the outcome they are given, and what the view tells the model.

import type { Bridge } from "mcpapp/internal/host/sandbox/web/bridge.ts";
import type { ContentBlock, ModelContext, Theme, Tool } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { api, problemsOf } from "../api.ts";
import { CANCELLED, type Call, type Outcome, toolOf, viewOf } from "../call.ts";
import { partialInputs } from "../partial.ts";
import type { Settings } from "../settings.ts";
import type { Host, Problem, View } from "../types.gen.ts";
import { sleep, Value } from "../value.ts";
import type { FrameSlot } from "./frame-slot.ts";
import { Requests } from "./requests.ts";
import { type Surroundings, ViewFrame } from "./view-frame.ts";
import { viewTools } from "./view-tools.ts";

/** How long a view that is being replaced has to save its state, in milliseconds. */
const REPLACEMENT_PATIENCE = 250;
const MAX_MESSAGES = 50;
/** Milliseconds between two partial inputs. */
const STREAM_INTERVAL = 90;

const ERROR_RESULT = { content: [{ type: "text", text: "The tool failed. (Simulated by mcpapp.)" }], isError: true };

export class ShownCall {
  readonly call: Call;
  readonly host: Host;
  readonly tool: Tool | undefined;
  /** The view's URI or file, unless the tool has none or the client is text only. */
  readonly view: string | undefined;
  /** The controls as they were at the start. */
  readonly settings: Settings;

  readonly outcome = new Value<Outcome | undefined>(undefined);
  readonly context = new Value<ModelContext | undefined>(undefined);
  readonly messages = new Value<{ content: ContentBlock[] }[]>([]);
  readonly frames = new Value<ViewFrame[]>([]);
  /** Why the view could not be read. */
  readonly failure = new Value<Problem[]>([]);
  /** Grows whenever a view does something that the rules might judge. */
  readonly activity = new Value(0);
  readonly requests = new Requests();

  readonly #surroundings: Surroundings;
  readonly #slots: FrameSlot[];
  readonly #end = Promise.withResolvers<Outcome>();
  readonly #closed = new AbortController();
  /** Changes to the slots are made one after another, starting once the call before has left them. */
  #arranged: Promise<unknown>;

  constructor(
    call: Call,
    surroundings: Surroundings,
    slots: FrameSlot[],
    vacated: Promise<unknown> = Promise.resolve(),
  ) {
    const state = surroundings.state.get();
    this.#surroundings = surroundings;
    this.#slots = slots;
    this.call = call;
    this.host = surroundings.host;
    this.tool = toolOf(call.scenario, state)?.definition;
    this.settings = surroundings.settings.get();
    this.view = this.settings.textOnly ? undefined : viewOf(call.scenario, state);
    this.#arranged = vacated;
    void this.#end.promise.then((outcome) => this.outcome.set(outcome));
    void this.#obtainOutcome();
    void this.#open();
  }

  get ended(): Promise<Outcome> {
    return this.#end.promise;
  }

  get signal(): AbortSignal {
    return this.#closed.signal;
  }

  cancel(): void {
    this.call.cancel();
    this.#end.resolve({ cancelled: CANCELLED });
  }

  /** Resolves once its views have left their slots. */
  close(): Promise<unknown> {
    this.#closed.abort();
    this.requests.clear();
    return this.#arranged.then(() => vacate(this.frames.get()));
  }

  async #obtainOutcome(): Promise<void> {
    const { outcome, latency, textOnly } = this.settings;
    if (outcome === "pending" || (outcome === "real" && !this.call.hasOutcome)) return;
    const isRepeatable = toolOf(this.call.scenario, this.#surroundings.state.get())?.repeatable;
    const real = () => (isRepeatable ? this.call.make(textOnly) : this.call.makeOnce(textOnly));
    const simulated = outcome === "error" ? { result: ERROR_RESULT } : { cancelled: CANCELLED };
    const [ending] = await Promise.all([outcome === "real" ? real() : simulated, sleep(latency)]);
    this.#end.resolve(ending);
  }

  async #open(): Promise<void> {
    let view: View | undefined;
    try {
      if (this.view !== undefined) view = await api.view({ view: this.view, host: this.host.name }, this.signal);
    } catch (error) {
      this.failure.set(problemsOf(error));
    }
    const arrange = () => {
      this.#arranged = this.#arranged.then(() => this.#arrange(view));
    };
    arrange();
    this.#surroundings.settings.watch(arrange, this.signal);
    this.#surroundings.room.watch(arrange, this.signal);
  }

  /** Keeps a frame for each theme. The first is never remounted, so it keeps its state. */
  async #arrange(view: View | undefined): Promise<void> {
    if (this.signal.aborted) return;
    const { theme } = this.#surroundings.settings.get();
    const themes: Theme[] = theme === "both" ? ["light", "dark"] : [theme];
    const before = this.frames.get();
    const frames = this.#slots.flatMap((slot, index) => {
      const shade = themes[index];
      return view && shade ? [before[index]?.restyle(shade) ?? this.#mount(slot, view, shade)] : [];
    });
    if (frames.length !== before.length) this.frames.set(frames);
    await vacate(before.slice(frames.length));
    for (const slot of this.#slots.slice(frames.length)) slot.clear();
  }

  #mount(slot: FrameSlot, view: View, theme: Theme): ViewFrame {
    const { tool, signal, requests, activity } = this;
    const frame = new ViewFrame(theme, {
      ...this.#surroundings,
      slot,
      view,
      tool,
      signal,
      sample: (params, cancelled) => requests.sample(params, cancelled),
      onActivity: () => activity.set(activity.get() + 1),
    });
    const { bridge } = frame;
    bridge.on("phase", (phase) => {
      const isFirst = !signal.aborted && this.frames.get()[0] === frame;
      if (phase === "ready" && bridge.offersTools && isFirst) requests.tools(viewTools(bridge));
    });
    bridge.on("context", (context) => this.context.set(context));
    bridge.on("message", (content) => {
      this.messages.set([...this.messages.get(), { content }].slice(-MAX_MESSAGES));
      requests.message(content);
    });
    bridge.on("link", (url) => requests.link(url));
    bridge.on("download", (contents) => requests.download(contents));
    void this.#deliver(bridge);
    return frame;
  }

  async #deliver(bridge: Bridge): Promise<void> {
    if (this.settings.streamInput) {
      await new Promise<void>((resolve) => bridge.on("phase", (phase) => phase === "ready" && resolve()));
      for (const partial of partialInputs(this.call.arguments)) {
        bridge.sendPartialInput(partial);
        await sleep(STREAM_INTERVAL);
      }
    }
    bridge.sendInput(this.call.arguments);
    const outcome = await this.ended;
    if ("result" in outcome) bridge.sendResult(outcome.result);
    else bridge.cancel("failure" in outcome ? outcome.failure : outcome.cancelled);
  }
}

function vacate(frames: ViewFrame[]): Promise<unknown> {
  return Promise.all(frames.map(({ bridge }) => bridge.vacate(REPLACEMENT_PATIENCE)));
}

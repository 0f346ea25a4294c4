// A call as one host shows it: its frames, and the outcome that they are given.

import type { Bridge } from "mcpapp/internal/host/sandbox/web/bridge.ts";
import type { Theme, Tool } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { api, problemsOf } from "../api.ts";
import { answerOf, CANCELLED, type Outcome, outcomeOf, toolOf, viewOf } from "../call.ts";
import { partialInputs } from "../partial.ts";
import type { Settings } from "../settings.ts";
import type { Answer, Call, Host, Problem, View } from "../types.gen.ts";
import { follow, sleep, Value } from "../value.ts";
import type { FrameSlot, Slots } from "./frame-slot.ts";
import { Requests } from "./requests.ts";
import { type Surroundings, ViewFrame } from "./view-frame.ts";
import { viewTools } from "./view-tools.ts";

/** How long a view that is being replaced has to save its state, in milliseconds. */
const REPLACEMENT_PATIENCE = 250;
/** Milliseconds between two partial inputs. */
const STREAM_INTERVAL = 90;

const SIMULATED: Record<Exclude<Settings["outcome"], "real">, Outcome | undefined> = {
  error: { result: { content: [{ type: "text", text: "The tool failed. (Simulated by mcpapp.)" }], isError: true } },
  cancelled: CANCELLED,
  pending: undefined,
};

export class ShownCall {
  /** Its answer may advance, but stays the same one. */
  readonly call: Value<Call>;
  readonly host: Host;
  readonly tool: Tool | undefined;
  /** The view's URI or file, unless the tool has none or the client is text only. */
  readonly view: string | undefined;
  /** The controls as they were at the start. */
  readonly settings: Settings;

  /** What the view has been given. */
  readonly outcome = new Value<Outcome | undefined>(undefined);
  readonly frames = new Value<ViewFrame[]>([]);
  /** The frame that the user acted on last, or else the first. */
  readonly inUse = new Value<ViewFrame | undefined>(undefined);
  /** Why the view could not be read. */
  readonly failure = new Value<Problem[]>([]);
  /** Grows whenever a view does something that the rules might judge. */
  readonly activity = new Value(0);
  /** Grows whenever a view enters another phase. */
  readonly phases = new Value(0);
  readonly requests = new Requests();

  readonly #surroundings: Surroundings;
  readonly #slots: Slots;
  readonly #end = Promise.withResolvers<Outcome>();
  readonly #closed = new AbortController();
  /** Changes to the slots are made one after another, starting once the call before has left them. */
  #arranged: Promise<unknown>;
  #wasUsed = false;

  constructor(call: Call, surroundings: Surroundings, slots: Slots, vacated: Promise<unknown> = Promise.resolve()) {
    const state = surroundings.state.get();
    this.#surroundings = surroundings;
    this.#slots = slots;
    this.call = new Value(call);
    this.host = surroundings.host;
    this.tool = toolOf(call.scenario, state)?.definition;
    this.settings = surroundings.settings.get();
    this.view = this.settings.textOnly ? undefined : viewOf(call.scenario, state);
    this.#arranged = vacated;
    void this.#end.promise.then((outcome) => this.outcome.set(outcome));
    void this.#awaitOutcome();
    void this.#open();
  }

  get signal(): AbortSignal {
    return this.#closed.signal;
  }

  get answer(): Answer | undefined {
    return answerOf(this.call.get(), this.settings.textOnly);
  }

  /** Whether an outcome is still to come. */
  get isAwaited(): boolean {
    return !this.outcome.get() && (this.settings.outcome !== "real" || this.answer !== undefined);
  }

  get isTornDown(): boolean {
    const frames = this.frames.get();
    return frames.length > 0 && frames.every(({ bridge }) => bridge.phase === "closed");
  }

  /** Whether its host tells its views of a change, such as one of theme. */
  get hearsOfChanges(): boolean {
    return this.frames.get().every(({ bridge }) => bridge.sends("ui/notifications/host-context-changed"));
  }

  /** Whether the user has acted on one of its views. */
  get wasUsed(): boolean {
    return this.#wasUsed;
  }

  async cancel(): Promise<void> {
    const { answer } = this;
    this.#end.resolve(CANCELLED);
    if (answer && this.settings.outcome === "real") await api.cancel({ answer: answer.id });
  }

  tearDown(): Promise<unknown> {
    return Promise.all(this.frames.get().map(({ bridge }) => bridge.teardown()));
  }

  /** Resolves once its views have left their slots. */
  close(): Promise<unknown> {
    this.#closed.abort();
    this.requests.clear();
    return this.#arranged.then(() => vacate(this.frames.get()));
  }

  async #awaitOutcome(): Promise<void> {
    const { outcome: chosen, latency } = this.settings;
    const wasCancelled = chosen === "real" && this.answer?.stage === "cancelled";
    await sleep(wasCancelled ? 0 : latency);
    follow([this.call], () => {
      const outcome = chosen === "real" ? outcomeOf(this.answer) : SIMULATED[chosen];
      if (outcome) this.#end.resolve(outcome);
    });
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

  /** Keeps a frame for each theme. One that is there is never remounted, so it keeps its state. */
  async #arrange(view: View | undefined): Promise<void> {
    if (this.signal.aborted) return;
    const { theme } = this.#surroundings.settings.get();
    const themes: Theme[] = theme === "both" ? ["light", "dark"] : [theme];
    const before = this.frames.get();
    const kept = themes.map(
      (shade) => before.find((frame) => frame.theme === shade) ?? (theme === "both" ? undefined : before[0]),
    );
    const slots = this.#slots.arrange(view ? kept.map((frame) => frame?.slot) : []);
    const frames = slots.flatMap((slot, index) => {
      const shade = themes[index];
      return view && shade ? [kept[index]?.restyle(shade) ?? this.#mount(slot, view, shade)] : [];
    });
    if (!frames.some((frame) => frame === this.inUse.get())) this.inUse.set(kept.find(Boolean) ?? frames[0]);
    if (frames.length !== before.length) this.frames.set(frames);
    await vacate(before.filter((frame) => !frames.includes(frame)));
    this.#slots.keepOnly(slots);
  }

  #mount(slot: FrameSlot, view: View, theme: Theme): ViewFrame {
    const { tool, signal, requests, activity, phases } = this;
    const frame = new ViewFrame(theme, {
      ...this.#surroundings,
      slot,
      view,
      tool,
      signal,
      sample: (params, cancelled) => requests.sample(params, cancelled),
      onActivity: () => activity.set(activity.get() + 1),
    });
    const { bridge, recorder } = frame;
    const scene = {
      bridge,
      secrets: recorder.secrets,
      host: this.host.name,
      requests,
      ended: this.#end.promise,
      signal,
    };
    frame.answerer = this.#surroundings.take?.attend(scene);
    bridge.on("phase", (phase) => {
      const isAlone = !signal.aborted && this.inUse.get() === frame;
      if (phase === "ready" && bridge.offersTools && isAlone) bridge.on("phase", requests.tools(viewTools(bridge)));
      phases.set(phases.get() + 1);
    });
    bridge.on("probe", ({ type }) => {
      if (type !== "action") return;
      this.#wasUsed = true;
      this.inUse.set(frame);
    });
    bridge.on("message", (content) => requests.message(content));
    bridge.on("stand-in", (name) => requests.standIn(name));
    bridge.on("link", (url) => requests.link(url));
    bridge.on("download", (contents) => requests.download(contents));
    void this.#deliver(bridge);
    return frame;
  }

  async #deliver(bridge: Bridge): Promise<void> {
    const args = this.call.get().scenario.arguments ?? {};
    if (this.settings.streamInput) {
      await new Promise<void>((resolve) => bridge.on("phase", (phase) => phase === "ready" && resolve()));
      for (const partial of partialInputs(args)) {
        bridge.sendPartialInput(partial);
        await sleep(STREAM_INTERVAL);
      }
    }
    bridge.sendInput(args);
    const outcome = await this.#end.promise;
    if ("result" in outcome) bridge.sendResult(outcome.result);
    else bridge.cancel("failure" in outcome ? outcome.failure : outcome.cancelled);
  }
}

function vacate(frames: ViewFrame[]): Promise<unknown> {
  return Promise.all(frames.map(({ bridge }) => bridge.vacate(REPLACEMENT_PATIENCE)));
}

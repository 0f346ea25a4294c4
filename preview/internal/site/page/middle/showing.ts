// One showing of a call under one host: its frames, the outcome they are given, and what the view tells the model.

import type { ContentBlock, ModelContext, Theme, Tool } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { api, type Host, type Problem, problemsOf, type View } from "../api.ts";
import { CANCELLED, type Call, type Outcome, toolOf, viewOf } from "../call.ts";
import type { Settings } from "../settings.ts";
import { sleep, Value } from "../value.ts";
import type { Workbench } from "../workbench.ts";
import { Pane } from "./pane.ts";
import { Requests } from "./requests.ts";

/** How long a view that is being replaced has to save its state, in milliseconds. */
const REPLACEMENT_PATIENCE = 250;
const MAX_MESSAGES = 50;

const ERROR_RESULT = { content: [{ type: "text", text: "The tool failed. (Simulated by mcpapp.)" }], isError: true };

export class Showing {
  readonly bench: Workbench;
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
  readonly panes = new Value<Pane[]>([]);
  /** Why the view could not be read. */
  readonly failure = new Value<Problem[]>([]);
  /** Grows whenever a view does something that the rules might judge. */
  readonly activity = new Value(0);
  readonly requests = new Requests();

  readonly #end = Promise.withResolvers<Outcome>();
  readonly #closed = new AbortController();
  /** Changes to the seats are made one after another, starting once the showing before has left them. */
  #seating: Promise<unknown>;

  constructor(bench: Workbench, call: Call, vacated: Promise<unknown> = Promise.resolve()) {
    const state = bench.state.get();
    this.bench = bench;
    this.call = call;
    this.host = bench.host;
    this.tool = toolOf(call.scenario, state)?.definition;
    this.settings = bench.settings.get();
    this.view = this.settings.textOnly ? undefined : viewOf(call.scenario, state);
    this.#seating = vacated;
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

  addMessage(content: ContentBlock[]): void {
    this.messages.set([...this.messages.get(), { content }].slice(-MAX_MESSAGES));
    this.requests.message(content);
  }

  /** Resolves once its views have left their seats. */
  close(): Promise<unknown> {
    this.#closed.abort();
    this.requests.clear();
    return this.#seating.then(() => vacate(this.panes.get()));
  }

  async #obtainOutcome(): Promise<void> {
    const { outcome, latency, textOnly } = this.settings;
    if (outcome === "pending" || (outcome === "real" && !this.call.hasOutcome)) return;
    const isRepeatable = toolOf(this.call.scenario, this.bench.state.get())?.repeatable;
    const real = () => (isRepeatable ? this.call.make(textOnly) : this.call.makeOnce(textOnly));
    const simulated = outcome === "error" ? { result: ERROR_RESULT } : { cancelled: CANCELLED };
    const [ending] = await Promise.all([outcome === "real" ? real() : simulated, sleep(latency)]);
    this.#end.resolve(ending);
  }

  async #open(): Promise<void> {
    let view: View | undefined;
    try {
      if (this.view !== undefined) view = await api.view(this.view, this.host.name, this.signal);
    } catch (error) {
      this.failure.set(problemsOf(error));
    }
    const arrange = () => {
      this.#seating = this.#seating.then(() => this.#arrange(view));
    };
    arrange();
    this.bench.settings.watch(arrange, this.signal);
    this.bench.room.watch(arrange, this.signal);
  }

  /** Keeps a pane for each theme. The first is never remounted, so it keeps its state. */
  async #arrange(view: View | undefined): Promise<void> {
    if (this.signal.aborted) return;
    const { settings, seats } = this.bench;
    const { theme } = settings.get();
    const themes: Theme[] = theme === "both" ? ["light", "dark"] : [theme];
    const before = this.panes.get();
    const panes = seats.flatMap((seat, index) => {
      const shade = themes[index];
      return view && shade ? [before[index]?.restyle(shade) ?? new Pane(this, seat, view, shade)] : [];
    });
    if (panes.length !== before.length) this.panes.set(panes);
    await vacate(before.slice(panes.length));
    for (const seat of seats.slice(panes.length)) seat.clear();
  }
}

function vacate(panes: Pane[]): Promise<unknown> {
  return Promise.all(panes.map(({ bridge }) => bridge.vacate(REPLACEMENT_PATIENCE)));
}

// Writes down what a mounted view does, as the Run of internal/host/record. Its owner says when to look at the screen.

import type { Bridge } from "./bridge.ts";
import type { ProbeEvent } from "./probe/types.ts";
import { type Fields, isFromLayer, type Message, type ModelContext } from "./protocol.ts";
import type { Entry } from "./transcript.ts";
import type { Exchange, Run, Screen, Step } from "./types.gen.ts";

/** How many entries each list of a step keeps. */
const MAX_ENTRIES = 400;

/** How many answers a step keeps. A view that polls shows only its latest. */
const MAX_EXCHANGES = 60;

export class Recorder {
  readonly run: Run;
  readonly #bridge: Bridge;
  readonly #open = new Map<Entry, Exchange>();
  #step: Step = emptyStep(0);

  constructor(bridge: Bridge, about: Pick<Run, "host" | "tool">) {
    this.#bridge = bridge;
    const handshake = { greeted: false, initialized: false };
    this.run = { ...about, theme: bridge.environment.theme, handshake, steps: [this.#step] };
    bridge.on("entry", (entry) => (entry.from === "view" ? this.#fromView(entry) : this.#fromHost(entry)));
    bridge.on("probe", (event) => this.#fromProbe(event));
    bridge.on("stand-in", (standIn) => Object.assign(this.#step, { standIn }));
    bridge.on("state", (state) => Object.assign(this.#step, { viewState: state ?? undefined }));
    bridge.on(
      "phase",
      (phase) => phase === "greeted" && Object.assign(handshake, { displayModes: bridge.listedModes }),
    );
  }

  get step(): Step {
    return this.#step;
  }

  /** Whether a call of the view's is still unanswered. */
  get waiting(): boolean {
    return this.#open.size > 0;
  }

  /** Starts a step. Without a control, it is for what the view does by itself. */
  begin(start: Pick<Step, "control" | "before"> = {}): void {
    const { id, context, viewState } = this.#step;
    this.#step = { ...emptyStep(id + 1), context, viewState, ...start };
    this.run.steps.push(this.#step);
  }

  /** Describes the screen. With the host's colour behind the frame, that includes its layout and contrast. */
  async look(backdrop?: string): Promise<Screen> {
    const { theme, safeAreaInsets: insets, height, maxHeight = Number.POSITIVE_INFINITY } = this.#bridge.environment;
    const surroundings = backdrop ? { backdrop, insets } : undefined;
    const screen = (await this.#bridge.probe({ op: "screen", surroundings })) as Screen;
    return { ...screen, theme, capped: height !== undefined || screen.height >= maxHeight };
  }

  #fromView(entry: Entry): void {
    if (entry.kind === "response") return;
    const { method } = entry;
    const { fault } = entry;
    const params = (entry.message as Message | null)?.params ?? {};
    this.#followHandshake(entry);
    if (method && fault) add(this.#step.refusals, { method, kind: fault.kind, reason: fault.reason });
    if (fault?.kind === "unknown-tool" || fault?.kind === "hidden-tool") {
      this.#exchange({ method, name: String(params.name), unknown: fault.reason });
    }
    // A view that asks for what this host does not offer has done its part. The profile says what comes of it.
    if (fault && fault.kind !== "not-offered") return;
    if (method) add(this.#step.sent, method);
    if (method === "ui/update-model-context") this.#step.context = isEmpty(params) ? undefined : params;
    else if (method === "ui/message") add(this.#step.messages, params);
    else if (method === "tools/call" || method === "resources/read") {
      this.#open.set(
        entry,
        this.#exchange({ method, name: String(params.name ?? params.uri), arguments: params.arguments }),
      );
    } else if (method === "notifications/cancelled") this.#cancel(params);
  }

  #followHandshake({ method, message, fault }: Entry): void {
    const { handshake } = this.run;
    if (method === "ui/initialize") handshake.byLayer = isFromLayer(message as Message);
    if (handshake.initialized) return;
    if (fault?.kind === "not-json-rpc" || fault?.kind === "wrong-window") handshake.garbled ??= fault.reason;
    else if (fault?.kind === "premature") handshake.premature ??= fault.reason;
    else if (method === "ui/initialize") {
      handshake.greeted = true;
      handshake.malformed = fault?.reason;
    } else if (method === "ui/notifications/initialized") {
      handshake.initialized = !fault;
      handshake.malformed = fault?.reason;
    }
  }

  #cancel({ requestId }: Fields): void {
    for (const [entry, exchange] of this.#open) {
      if ((entry.message as Message).id !== requestId) continue;
      exchange.failed = true;
      this.#open.delete(entry);
    }
  }

  #fromHost({ method, message, request }: Entry): void {
    const { params, result } = message as Message;
    if (method === "ui/notifications/tool-input") this.run.arguments = params?.arguments;
    else if (method === "ui/notifications/tool-result") {
      this.run.result = params;
      this.run.isError = params?.isError === true;
    }
    const exchange = request && this.#open.get(request);
    if (!exchange) return;
    this.#open.delete(request);
    if (result === undefined || (result as Fields | null)?.isError) exchange.failed = true;
    else exchange.answer = result;
  }

  #fromProbe(event: ProbeEvent): void {
    const step = this.#step;
    if (event.type === "exception") add(step.exceptions, event.exception);
    else if (event.type === "request") add(step.requests, event.request);
    else if (event.type === "use") add(step.uses, event.use);
    else if (event.type === "response") this.#exchange({ method: "network", name: event.url, answer: event.body });
    else if (event.type === "console") step.console = [...(step.console ?? []), event.line].slice(0, MAX_ENTRIES);
    else if (event.type === "storage") step.readsStorage = true;
    else if (event.type === "navigated") step.breakdown = "navigated";
    else if (event.type === "action") this.begin({ control: event.control, before: event.before });
  }

  #exchange(exchange: Exchange): Exchange {
    const { exchanges } = this.#step;
    if (exchanges.push(exchange) > MAX_EXCHANGES) exchanges.splice(MAX_EXCHANGES / 2, 1);
    return exchange;
  }
}

/** An update with nothing in it leaves the model as it was before the first. */
function isEmpty({ content = [], structuredContent }: ModelContext): boolean {
  return content.length === 0 && structuredContent === undefined;
}

function emptyStep(id: number): Step {
  return { id, exceptions: [], requests: [], uses: [], exchanges: [], messages: [], sent: [], refusals: [] };
}

/** Adds an entry to a list, unless it is there already or the list is full. */
export function add<T>(list: T[], entry: T): void {
  if (list.length >= MAX_ENTRIES) return;
  const text = JSON.stringify(entry);
  if (!list.some((other) => JSON.stringify(other) === text)) list.push(entry);
}

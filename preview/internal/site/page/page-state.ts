// What the page is doing: the calls made so far, the one on show, and when it is shown again.

import { Call, draftOf, toolOf, viewOf } from "./call.ts";
import { h } from "./dom.ts";
import { FrameSlot } from "./middle/frame-slot.ts";
import { ShownCall } from "./middle/shown-call.ts";
import type { Traffic } from "./middle/view-frame.ts";
import { type Settings, SettingsStore } from "./settings.ts";
import type { Host, Scenario, State } from "./types.gen.ts";
import { Value } from "./value.ts";

const MAX_CALLS = 50;

/** A change to one of these takes a new frame. The view is told of any other as it runs. */
const REMOUNTING: (keyof Settings)[] = ["host", "outcome", "textOnly", "streamInput", "oppositeSystem"];

export class PageState {
  readonly state: Value<State>;
  readonly settings: SettingsStore;
  readonly connected = new Value(true);
  /** What the form was last loaded with. */
  readonly draft = new Value<Scenario | undefined>(undefined);
  readonly calls = new Value<Call[]>([]);
  readonly shown = new Value<ShownCall | undefined>(undefined);
  readonly traffic = new Value<Traffic | undefined>(undefined);
  /** Holds the slots that are in use: one, or one for each theme. */
  readonly slotRow = h("div", { class: "slots" });
  readonly slots: FrameSlot[];
  /** The size of the stage, for a view that fills it. */
  readonly room = new Value({ width: 0, height: 0 });

  constructor(state: State) {
    this.state = new Value(state);
    this.settings = new SettingsStore(state.host);
    this.slots = [new FrameSlot(this.slotRow, this.settings), new FrameSlot(this.slotRow, this.settings)];
    this.state.watch((now, before) => this.#followState(now, before));
    this.settings.watch((now, before) => {
      const isNewSystem = now.oppositeSystem && now.theme !== before.theme;
      if (isNewSystem || REMOUNTING.some((key) => now[key] !== before[key])) this.#showAgain();
    });
  }

  get host(): Host {
    const { hosts } = this.state.get();
    return hosts.find(({ name }) => name === this.settings.get().host) ?? (hosts[0] as Host);
  }

  /** Makes the calls that the page opens with, one after another, as a model would. */
  async open(): Promise<void> {
    const state = this.state.get();
    const { draft, calls } = openingOf(state);
    this.draft.set(draft);
    for (const scenario of calls) await this.call(scenario).ended;
  }

  call(scenario: Scenario): ShownCall {
    const call = new Call(scenario);
    this.calls.set([...this.calls.get(), call].slice(-MAX_CALLS));
    return this.show(call);
  }

  /** Shows a call with the outcome that it had. */
  show(call: Call): ShownCall {
    const { state, settings, room, traffic, host, slots } = this;
    const shown = new ShownCall(call, { state, settings, room, traffic, host }, slots, this.shown.get()?.close());
    this.shown.set(shown);
    return shown;
  }

  /** Makes the call on show once more. */
  replay(): void {
    this.shown.get()?.call.forget();
    this.#showAgain();
  }

  clearCalls(): void {
    const call = this.shown.get()?.call;
    this.calls.set(call ? [call] : []);
  }

  #showAgain(): void {
    const call = this.shown.get()?.call;
    if (call) this.show(call);
  }

  /** A new view gets the result that the old one had. A new server or scenario makes the call again, if that is harmless. */
  #followState(now: State, before: State): void {
    const call = this.shown.get()?.call;
    if (!call) return;
    const isNewServer = now.server?.revision !== before.server?.revision;
    const revised = call.revisionIn(now.scenarios, before.scenarios);
    const scenario = revised ?? call.scenario;
    const isHarmless = scenario.result !== undefined || toolOf(scenario, now)?.repeatable !== false;
    const isDue = isHarmless && (isNewServer || revised !== undefined);
    if (isDue) {
      call.scenario = scenario;
      call.forget();
    }
    if (isDue || isNewServer || now.build.revision !== before.build.revision) this.show(call);
  }
}

/** What to select and to call when the page opens: --call, or else the likeliest way to a view that does no harm. */
function openingOf(state: State): { draft?: Scenario; calls: Scenario[] } {
  if (state.calls.length > 0) return { draft: state.calls.at(-1), calls: state.calls };
  const saved = state.scenarios.find((each) => viewOf(each, state) && (each.result || toolOf(each, state)?.repeatable));
  if (saved) return { draft: saved, calls: [saved] };

  const tool = state.tools.find(({ view }) => view) ?? state.tools[0];
  if (tool) {
    const draft = draftOf(tool);
    return { draft, calls: tool.view && tool.harmless ? [draft] : [] };
  }
  const calls = state.views.slice(0, 1).map((view) => ({ view }));
  return { draft: calls[0], calls };
}

// What the page is doing: which call of the history is on show, and when it is shown again.

import type { Fields } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { api, problemsOf } from "./api.ts";
import { answerOf, isSameCall, needsServer, savedAs } from "./call.ts";
import { Drafts } from "./drafts.ts";
import type { History } from "./history.ts";
import { objectIn } from "./json.ts";
import { Slots } from "./middle/frame-slot.ts";
import { ShownCall } from "./middle/shown-call.ts";
import type { Traffic } from "./middle/view-frame.ts";
import { type Settings, SettingsStore } from "./settings.ts";
import type { Take } from "./steps/take.ts";
import { Stored } from "./stored.ts";
import type { Call, Host, Problem, SavedScenario, Scenario, State } from "./types.gen.ts";
import { Value } from "./value.ts";

/** A change to one of these takes a new frame. The view is told of any other as it runs. */
const REMOUNTING: (keyof Settings)[] = ["host", "outcome", "textOnly", "streamInput", "oppositeSystem"];

export class PageState {
  readonly state: Value<State>;
  readonly history: History;
  readonly settings: SettingsStore;
  readonly connected = new Value(true);
  readonly drafts = new Drafts();
  readonly shown = new Value<ShownCall | undefined>(undefined);
  /** The recording or the playing of a scenario's steps. */
  readonly take = new Value<Take | undefined>(undefined);
  /** Why the last call that a person asked for could not be made. */
  readonly refusal = new Value<Problem[]>([]);
  readonly traffic = new Value<Traffic | undefined>(undefined);
  readonly slots: Slots;
  /** The size of the stage. */
  readonly room = new Value({ width: 0, height: 0 });
  /** What each call's view has saved. A new call starts without, as in a chat. */
  readonly #viewStates = new Map<number, Value<Fields | null>>();
  readonly #shownId = new Stored("shown", 0);

  constructor(state: State, history: History) {
    this.state = new Value(state);
    this.history = history;
    this.settings = new SettingsStore(state.host);
    this.slots = new Slots(this.settings);
    this.state.watch((now, before) => this.#followState(now, before));
    this.history.watch(() => this.#followHistory());
    this.settings.watch((now, before) => {
      // A step may switch the theme, and its view has to go on. In lint too the system's theme then stays.
      const isNewSystem = now.oppositeSystem && now.theme !== before.theme && !this.take.get();
      const isUntold = now.theme !== before.theme && !this.take.get() && this.shown.get()?.hearsOfChanges === false;
      if (isNewSystem || isUntold || REMOUNTING.some((key) => now[key] !== before[key])) void this.#showAgain(false);
    });
  }

  get host(): Host {
    const { hosts } = this.state.get();
    return hosts.find(({ name }) => name === this.settings.get().host) ?? (hosts[0] as Host);
  }

  /** Shows what this tab showed before it was reloaded, or else the latest call. */
  async open(): Promise<void> {
    const opening = await api.open();
    if (opening.call) this.history.merge([opening.call]);
    if (this.shown.get()) return; // the user was quicker
    const call = this.history.find(this.#shownId.get()) ?? this.history.find(opening.call?.id);
    const first = call?.scenario ?? opening.draft;
    if (first && !this.drafts.current) this.drafts.offer(first);
    if (call) await this.#showAnswered(call);
  }

  /** Makes a call that a person has asked for. */
  async call(scenario: SavedScenario): Promise<void> {
    const { textOnly, outcome } = this.settings.get();
    try {
      const call = await api.call({ scenario, textOnly, simulated: outcome !== "real" });
      this.history.merge([call]);
      this.#show(call);
    } catch (error) {
      this.refusal.set(problemsOf(error));
    }
  }

  /** Makes a call with exactly the arguments that the process gave. */
  run({ argumentsText, ...scenario }: Scenario): Promise<void> {
    return this.call({ ...scenario, arguments: objectIn(argumentsText, "Arguments") });
  }

  /** Makes the call on show once more, as its scenario is saved now. */
  replay(): void {
    const call = this.shown.get()?.call.get();
    if (call) void this.run(savedAs(call, this.state.get()) ?? call.scenario);
  }

  /** Mounts the view on show again with the outcome and the state that it had, as reopening a chat does. */
  reopen(): void {
    this.begin(undefined);
  }

  /** Shows an earlier call with the outcome that it had. */
  revisit(call: Call): void {
    this.drafts.offer(call.scenario);
    void this.#showAnswered(call);
  }

  /** Starts the view on show again, in one frame and with the answer that it had, for a take or without one. */
  begin(take: Take | undefined): void {
    const call = this.shown.get()?.call.get();
    if (take && this.settings.get().theme === "both") this.settings.change({ theme: "light" });
    if (call) this.#mount(call, take);
  }

  clearHistory(): Promise<unknown> {
    return api.clearHistory({ call: this.#shownId.get(), textOnly: false });
  }

  #show(call: Call): void {
    this.#mount(call, this.take.get()?.next(call));
  }

  #mount(call: Call, take: Take | undefined): void {
    const { state, settings, room, traffic, host, slots } = this;
    const vacated = this.shown.get()?.close();
    settings.change({ displayMode: settings.get().chosenMode });
    this.refusal.set([]);
    this.#shownId.set(call.id);
    const latest = this.history.find(call.id) ?? call;
    // A scenario's steps start from a first visit, here as in lint.
    const viewState = (!take && this.#viewStates.get(call.id)) || new Value<Fields | null>(null);
    this.#viewStates.set(call.id, viewState);
    this.take.set(take);
    this.shown.set(new ShownCall(latest, { state, settings, room, traffic, host, take, viewState }, slots, vacated));
  }

  /** Shows a call, having first had it sent if that is harmless and it has no answer, or `isStale`. */
  async #showAnswered(call: Call, isStale = false): Promise<void> {
    const { textOnly, outcome } = this.settings.get();
    const lacksAnswer = needsServer(call.scenario) && outcome === "real" && !(textOnly ? call.textAnswer : call.answer);
    const before = this.shown.get();
    if (isStale || lacksAnswer) {
      // If that fails, the call is shown as it is, and says what it lacks.
      this.history.merge([await api.refresh({ call: call.id, textOnly }).catch(() => call)]);
    }
    if (this.shown.get() === before) this.#show(call);
  }

  async #showAgain(isStale: boolean): Promise<void> {
    const call = this.shown.get()?.call.get();
    if (call) await this.#showAnswered(call, isStale);
  }

  /** A view takes only one outcome, so a call that has been given a new answer is shown anew. */
  #followHistory(): void {
    for (const id of this.#viewStates.keys()) if (!this.history.find(id)) this.#viewStates.delete(id);
    const shown = this.shown.get();
    const call = this.history.find(shown?.call.get().id);
    if (!shown || !call) return;
    if (answerOf(call, shown.settings.textOnly)?.id === shown.answer?.id) shown.call.set(call);
    else this.#show(call);
  }

  /** A new view gets the result that the old one had. A new server or scenario may bring a new one. */
  #followState(now: State, before: State): void {
    const call = this.shown.get()?.call.get();
    if (!call) return;
    const [saved, wasSaved] = [savedAs(call, now), savedAs(call, before)];
    const isRevised = saved !== undefined && wasSaved !== undefined && !isSameCall(saved, wasSaved);
    if (isRevised && this.drafts.current?.tool === wasSaved.tool) this.drafts.offer(saved);
    const isStale = isRevised || now.server?.revision !== before.server?.revision;
    if (isStale || now.build.revision !== before.build.revision) void this.#showAgain(isStale);
  }
}

// Takes a saved scenario's steps in one view, whose calls its stubs answer, and has lint's judge rule on each.

import { ErrorCode, messageOf, RpcError } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { Recorder } from "mcpapp/internal/host/sandbox/web/recorder.ts";
import type { Context, Miss, ScenarioStep } from "mcpapp/internal/host/sandbox/web/types.gen.ts";
import { api } from "../api.ts";
import { writes } from "../call.ts";
import { DEFAULT_WIDTH, type Settings, type SettingsStore } from "../settings.ts";
import type { Call, Line, Ruling, SavedScenario, State, StepFailure } from "../types.gen.ts";
import { sleep, Value } from "../value.ts";
import { type Answerer, acts, DEFAULT_LOCALE, type Scene, type Take, textIn } from "./take.ts";

// In milliseconds: the rest after an action and between two tries of a step; how long a view is followed
// after an action, and how long a step may take to hold. The last two are as in lint.
const BEAT = 300;
const HORIZON = 1500;
const PATIENCE = 10_000;

export interface Progress {
  /** How many steps have passed. */
  passed: number;
  /** How the next one failed. */
  failure?: StepFailure;
  isBusy: boolean;
}

interface Stage extends Scene {
  recorder: Recorder;
}

export class Playback implements Take {
  readonly writesSteps = false;
  readonly scenario: SavedScenario;
  readonly lines: Line[];
  readonly progress = new Value<Progress>({ passed: 0, isBusy: false });
  readonly #call: Call;
  readonly #state: Value<State>;
  readonly #settings: SettingsStore;
  readonly #stage = Promise.withResolvers<Stage>();
  #counted: Ruling["counted"] = {};
  /** How many steps are to have been taken when it next stops. */
  #goal = 0;
  #actedAt = performance.now();
  /** How many writes await the person's word. No step runs out of time meanwhile. */
  #asking = 0;
  #hasStarted = false;

  constructor(call: Call, scenario: SavedScenario, lines: Line[], state: Value<State>, settings: SettingsStore) {
    this.#call = call;
    this.scenario = scenario;
    this.lines = lines;
    this.#state = state;
    this.#settings = settings;
  }

  /** Whether it has been asked for steps, and has more to take. */
  get isUnderWay(): boolean {
    return this.#hasStarted && !this.isOver;
  }

  get isOver(): boolean {
    const { passed, failure } = this.progress.get();
    return failure !== undefined || passed === this.lines.length;
  }

  /** Puts the controls where lint has them at the start. */
  setControls(): void {
    this.#settings.change({ width: DEFAULT_WIDTH, locale: DEFAULT_LOCALE, chosenMode: "inline" });
    // Lint starts in either theme. A step that switches to the one on show would try nothing.
    const switched = this.scenario.steps?.find(({ host }) => host?.theme)?.host?.theme;
    if (switched) this.#settings.change({ theme: switched === "dark" ? "light" : "dark" });
  }

  next(call: Call): Take | undefined {
    if (call.id !== this.#call.id || this.#settings.get().textOnly) return undefined;
    return new Playback(call, this.scenario, this.lines, this.#state, this.#settings);
  }

  attend(scene: Scene): Answerer {
    this.#stage.resolve({ ...scene, recorder: new Recorder(scene.bridge, { host: scene.host }) });
    const stubs = new Map(Object.entries(this.scenario.stubs ?? {}).map(([tool, stub]) => [tool, [stub].flat()]));
    return async (params, send, signal) => {
      const tool = String(params.name);
      const stub = stubs.get(tool);
      if (stub) return stub.length > 1 ? stub.shift() : stub[0];
      if (!writes(tool, this.#state.get())) return send();
      this.#asking++;
      const isAgreed = await scene.requests.write(tool, params.arguments, signal).finally(() => this.#asking--);
      if (isAgreed) return send();
      throw new RpcError(ErrorCode.refused, "The user declined the call.");
    };
  }

  /** Takes some more steps, or with none, stops after the one in hand. */
  async advance(steps: number): Promise<void> {
    const { passed, isBusy } = this.progress.get();
    this.#hasStarted = true;
    this.#goal = passed + steps;
    if (isBusy) return;
    const report = (change: Partial<Progress>) => this.progress.set({ ...this.progress.get(), ...change });
    report({ isBusy: true });
    const stage = await this.#stage.promise;
    for (let index = passed; index < this.#goal && !this.isOver; index++) {
      const failure = await this.#take(index, stage).catch((error) => breakdown(error, stage));
      report(failure ? { failure } : { passed: index + 1 });
    }
    report({ isBusy: false });
  }

  async #take(index: number, stage: Stage): Promise<StepFailure | undefined> {
    const { bridge } = stage;
    const step = this.scenario.steps?.[index] ?? {};
    if (index === 0) await this.#awaitStart(stage);
    // What must not happen is given its time to.
    if (step.expectNoCall || step.expectNoText)
      await this.#until(() => false, this.#actedAt + HORIZON - performance.now());
    const failure = await this.#await(step, stage);
    if (failure || !acts(step)) return failure;
    if (step.host) this.#change(step.host);
    else if (!(await bridge.probe({ op: "perform", action: step, key: this.lines[index]?.key }))) {
      return { reason: "its control changed as it was about to be used", help: "" };
    }
    await this.#settle(stage);
    return undefined;
  }

  async #awaitStart(stage: Stage): Promise<void> {
    const { bridge, ended } = stage;
    await ended;
    await this.#until(() => bridge.phase === "ready", PATIENCE);
    if (bridge.phase !== "ready") throw new Error("the view has not finished its handshake");
    await this.#settle(stage);
  }

  async #settle({ recorder }: Stage): Promise<void> {
    this.#actedAt = performance.now();
    await sleep(BEAT);
    await this.#until(() => !recorder.waiting, HORIZON + this.#settings.get().latency);
  }

  /** Waits until an action can be done, or an expectation holds. */
  async #await(step: ScenarioStep, stage: Stage): Promise<StepFailure | undefined> {
    const { bridge, secrets, recorder, host } = stage;
    let ruling: Ruling | undefined;
    await this.#until(async () => {
      const hasTarget = acts(step) || step.expectControl !== undefined;
      const miss = hasTarget ? ((await bridge.probe({ op: "check", step })) as Miss | undefined) : undefined;
      const text = step.expectText || step.expectNoText ? secrets.hide(await textIn(stage)) : undefined;
      const run = secrets.hideIn(recorder.run);
      ruling = await api.judge({ host, run, step, text, miss, counted: this.#counted });
      this.#counted = ruling.counted;
      return !ruling.failure || !ruling.mayYetHold;
    }, PATIENCE + this.#settings.get().latency);
    return ruling?.failure;
  }

  async #until(holds: () => boolean | Promise<boolean>, patience: number): Promise<void> {
    for (let left = patience; !(await holds()) && left > 0; ) {
      const start = performance.now();
      await sleep(BEAT);
      if (this.#asking === 0) left -= performance.now() - start;
    }
  }

  #change({ width, ...rest }: Context): void {
    this.#settings.change(rest as Partial<Settings>);
    if (width) this.#settings.setWidth(width);
  }
}

function breakdown(error: unknown, { recorder }: Stage): StepFailure {
  const hasLeft = recorder.run.steps.some((step) => step.breakdown === "navigated");
  return hasLeft
    ? { reason: "the view has left its page", help: "see Problems" }
    : { reason: messageOf(error), help: "" };
}

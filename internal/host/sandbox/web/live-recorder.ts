// Records a view that a person is using, so that lint's rules can judge it live.

import type { Bridge } from "./bridge.ts";
import { add, Recorder } from "./recorder.ts";
import { Secrets } from "./secrets.ts";
import type { Action, Backdrop, Frame, Run, Screen, Step } from "./types.gen.ts";

/** How long a view has to load, or to finish with a click, before it is judged on that. In milliseconds. */
const GRACE = 2500;

/** How long a call is in flight before the user should have been shown so. */
const PENDING = 400;

/** Milliseconds between two looks at whether a view has loaded. */
const LOAD_POLL = 250;

/** How many steps are kept. Of older ones, only the faults are. */
const MAX_STEPS = 24;

/** A view that reports this many heights in a row, none far apart in time, will never settle. */
const RESTLESS = { reports: 180, gap: 200 };

const OUTCOMES = ["ui/notifications/tool-result", "ui/notifications/tool-cancelled"];

/** A screen with its layout and contrast. Those hold only for the theme, width and so on that it was seen in. */
interface Appraisal {
  screen: Screen | undefined;
  environment: string;
}

export class LiveRecorder {
  readonly secrets: Secrets;
  readonly #bridge: Bridge;
  readonly #backdrop: Backdrop;
  readonly #recorder: Recorder;
  readonly #onChange: () => void;
  /** How each step's screen looked once it was at rest. */
  #appraisals = new WeakMap<Step, Appraisal>();
  #grace: ReturnType<typeof setTimeout> | undefined;
  #hasLoaded = false;
  #isLoading = true;
  #lastScreen: Screen | undefined;
  #resizes = { count: 0, last: 0 };

  /** Make it right after the bridge. `onChange` says that `run` may have news, and can come in bursts. */
  constructor(bridge: Bridge, about: { frame: Frame; tool?: string | undefined }, onChange: () => void) {
    this.#bridge = bridge;
    this.#backdrop = about.frame.host.backdrop;
    this.#recorder = new Recorder(bridge, { host: about.frame.host.name, tool: about.tool });
    this.secrets = new Secrets(bridge);
    this.#onChange = onChange;
    this.#allowTime();
    bridge.on("phase", (phase) => phase === "loaded" && void this.#awaitLoad());
    bridge.on("phase", (phase) => (phase === "closed" ? clearTimeout(this.#grace) : this.#allowTime()));
    bridge.on("size", () => this.#resized());
    bridge.on("probe", (event) => {
      if (event.type === "action") this.#acted(event.action, event.before);
      else if (event.type === "edit") this.#edited(event.action);
      else onChange();
    });
    bridge.on("entry", ({ from, method, kind }) => {
      if (from === "host" && OUTCOMES.includes(method)) this.#gaveOutcome();
      if (from === "view" && kind === "request" && this.#recorder.step.control) this.#watchPending(this.#recorder.step);
      onChange();
    });
  }

  /** Whether the view has yet to have its time to load, or to show its result. Some rules wait for that. */
  get isLoading(): boolean {
    return this.#isLoading;
  }

  /** The run so far, with the screen as it is now, or as it was last seen if the view has gone. */
  async run(): Promise<Run> {
    const { run, step } = this.#recorder;
    const { theme } = this.#bridge.environment;
    const appraisal = await this.#appraise();
    const screen = appraisal.screen ?? this.#lastScreen;
    this.#lastScreen = screen;
    const unfinished = step.unfinished || this.#recorder.waiting;
    if (!unfinished && step === this.#recorder.step) this.#appraisals.set(step, appraisal);
    const recalled = (past: Step): Step => {
      const then = this.#appraisals.get(past);
      if (!past.screen || then?.environment !== appraisal.environment) return past;
      return { ...past, screen: { ...then.screen, ...past.screen } };
    };
    return this.secrets.hideIn({
      ...run,
      theme,
      steps: run.steps.map((other) => (other === step ? { ...step, screen, unfinished } : recalled(other))),
    });
  }

  /** Marks values wherever the view shows them, in place of earlier marks, and returns how many marks it made. */
  async highlight(values: string[]): Promise<number> {
    return (await this.#bridge.probe({ op: "highlight", values })) as number;
  }

  /** There is nothing to see of a view that has not loaded, or has gone. */
  async #look(backdrop?: string) {
    return this.#bridge.phase === "loading" ? undefined : this.#recorder.look(backdrop).catch(() => undefined);
  }

  async #appraise(): Promise<Appraisal> {
    const { environment } = this.#bridge;
    return { screen: await this.#look(this.#backdrop[environment.theme]), environment: JSON.stringify(environment) };
  }

  /** The recorder has begun a step. The one before ends as the person found it, even if it was not done. */
  #acted(action: Action | undefined, seen: Screen): void {
    const { step, run } = this.#recorder;
    const { theme, height, maxHeight = Number.POSITIVE_INFINITY } = this.#bridge.environment;
    const before = { ...seen, theme, capped: height !== undefined || seen.height >= maxHeight };
    Object.assign(step, { action, before });
    const previous = run.steps.at(-2);
    if (previous)
      Object.assign(previous, { screen: before, unfinished: previous.unfinished || this.#recorder.waiting });
    this.#allowTime();
  }

  #edited(action: Action): void {
    const { step } = this.#recorder;
    if (!step.action) return;
    step.action = action;
    this.#allowTime();
  }

  /** What was on screen until now says nothing of the outcome, and what follows is not the person's doing. */
  #gaveOutcome(): void {
    for (const step of this.#recorder.run.steps) step.screen = undefined;
    this.#appraisals = new WeakMap();
    if (this.#recorder.step.action) this.#recorder.begin();
    this.#isLoading = true;
    this.#allowTime();
  }

  #allowTime(): void {
    const { step } = this.#recorder;
    step.unfinished = true;
    clearTimeout(this.#grace);
    this.#grace = setTimeout(() => void this.#conclude(step), GRACE);
    this.#forgetOldSteps();
  }

  /** Ends a click's step, so that what the view does later by itself is not put down to the click. */
  async #conclude(step: Step): Promise<void> {
    const grace = this.#grace;
    // On a busy machine or in a hidden tab, the time may have gone by before the view could use it.
    const hasHadTime = !document.hidden && (this.#hasLoaded || this.#bridge.phase === "ready");
    const [screen, appraisal] = await Promise.all([this.#look(), this.#appraise()]);
    if (grace !== this.#grace || this.#bridge.phase === "closed") return;
    if (hasHadTime && this.#isLoading) {
      this.#isLoading = false;
      this.#onChange();
    }
    if (!hasHadTime || this.#recorder.waiting) return this.#allowTime();
    step.unfinished = false;
    this.#appraisals.set(step, appraisal);
    // A view that has not shaken hands by now has had its time for that, though it was used early.
    const { handshake, steps } = this.#recorder.run;
    if (steps[0] && !handshake.initialized) steps[0].unfinished = false;
    if (step.action) {
      step.screen = screen;
      this.#recorder.begin();
    }
    this.#onChange();
  }

  /** The time for a handshake starts once the view's scripts have all been run. */
  async #awaitLoad(): Promise<void> {
    while (this.#bridge.phase === "loaded" || this.#bridge.phase === "greeted") {
      const frame = await this.#bridge.probe({ op: "frame" }).catch(() => undefined);
      this.#hasLoaded = (frame as { loading: boolean } | undefined)?.loading === false;
      if (this.#hasLoaded) return this.#allowTime();
      await new Promise((resolve) => setTimeout(resolve, LOAD_POLL));
    }
  }

  #watchPending(step: Step): void {
    setTimeout(async () => {
      if (step.interim || !this.#recorder.waiting) return;
      const screen = await this.#look();
      if (step === this.#recorder.step && this.#recorder.waiting) step.interim = screen;
    }, PENDING);
  }

  #resized(): void {
    const now = performance.now();
    const { count, last } = this.#resizes;
    this.#resizes = { count: now - last < RESTLESS.gap ? count + 1 : 0, last: now };
    if (count === RESTLESS.reports) this.#recorder.step.restless = true;
  }

  #forgetOldSteps(): void {
    const { steps } = this.#recorder.run;
    const [first] = steps;
    // What a view does by itself is kept with the action before it, or it would seem to be done unasked.
    const firstKept = steps.findIndex((step, index) => step.action && index > steps.length - MAX_STEPS);
    if (!first || firstKept <= 1) return;
    for (const old of steps.splice(1, firstKept - 1)) {
      for (const exception of old.exceptions) add(first.exceptions, exception);
      for (const request of old.requests) add(first.requests, request);
      for (const use of old.uses) add(first.uses, use);
    }
  }
}

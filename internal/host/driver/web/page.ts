// The driver's host page. It shows one view at a time, and takes each step only when Go asks for it.

import { Bridge } from "mcpapp/internal/host/sandbox/web/bridge.ts";
import type { Environment } from "mcpapp/internal/host/sandbox/web/context.ts";
import type { ProbeRequest, Questions } from "mcpapp/internal/host/sandbox/web/probe/types.ts";
import { type DisplayMode, type Fields, type Message, RpcError } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { Recorder } from "mcpapp/internal/host/sandbox/web/recorder.ts";
import type { Action, Run, ScenarioStep, Step } from "mcpapp/internal/host/sandbox/web/types.gen.ts";
import type { Aim, FrameActivity, Reply, Scene } from "./types.gen.ts";

/** The height of a frame that is not inline. */
const FULL_HEIGHT = 720;

/** What the status bar and the home indicator of a phone cover of a view in full screen. */
const SAFE_AREAS = { top: 47, right: 0, bottom: 34, left: 0 };

/** What a view sends as a matter of course, or what a transcript tells in another place. */
const UNASKED = /^(tools\/call|ping|ui\/initialize|ui\/notifications\/(initialized|size-changed))$/;

class MountedView {
  readonly bridge: Bridge;
  readonly recorder: Recorder;
  readonly #backdrop: Scene["frame"]["host"]["backdrop"];
  readonly #held: PromiseWithResolvers<unknown>[] = [];
  #activity: FrameActivity = { resized: false, messages: 0, requests: [] };

  constructor({ frame, theme, width, tool, tools, maxMessages, ...scene }: Scene, vacant?: HTMLIFrameElement) {
    this.#backdrop = frame.host.backdrop;
    this.bridge = new Bridge(document.body, {
      frame,
      tool,
      environment: { theme, width, platform: scene.touch ? "mobile" : "web" },
      systemTheme: scene.systemTheme,
      vacant,
      viewState: scene.viewState,
      probe: { driven: true, hearsConsole: scene.transcribed, reviews: scene.reviewed },
      tools: () => tools ?? [],
      forward: (method, params) => this.#hold(method, params),
      enterMode: (mode, panelWidth) => this.#enter(mode, panelWidth),
    });
    this.recorder = new Recorder(this.bridge, { host: frame.host.name, tool: tool?.name });
    this.#count(maxMessages);
    if (scene.transcribed) this.#noteAsks();
    if (scene.late) this.bridge.on("phase", (phase) => phase === "greeted" && this.#play(scene));
    else this.#play(scene);
  }

  #play(call: Pick<Scene, "partial" | "arguments" | "cancel" | "result">): void {
    if (!call.result) return;
    if (call.partial) this.bridge.sendPartialInput(call.partial);
    this.bridge.sendInput(call.arguments ?? {});
    if (call.cancel) this.bridge.cancel("The user stopped the call.");
    else this.bridge.sendResult(call.result);
  }

  #enter(displayMode: DisplayMode, panelWidth?: number): void {
    const height = displayMode === "inline" ? undefined : FULL_HEIGHT;
    const safeAreaInsets = displayMode === "fullscreen" && !panelWidth ? SAFE_AREAS : undefined;
    this.bridge.update({ displayMode, height, safeAreaInsets, ...(panelWidth && { width: panelWidth }) });
  }

  #count(maxMessages: number): void {
    const counts = new WeakMap<Step, number>();
    this.bridge.on("entry", ({ from, fault }) => {
      if (from !== "view") return;
      this.#activity.refused ||= fault !== undefined;
      const { step } = this.recorder;
      const count = (counts.get(step) ?? 0) + 1;
      counts.set(step, count);
      this.#activity.messages++;
      if (count > maxMessages) this.flooded();
    });
    let last: number | undefined;
    this.bridge.on("size", (height) => {
      this.#activity.resized ||= height !== last;
      last = height;
    });
  }

  #noteAsks(): void {
    this.bridge.on("entry", ({ from, kind, method = "", message, fault }) => {
      if (from !== "view" || kind === "response" || UNASKED.test(method)) return;
      const { step } = this.recorder;
      step.asks = [
        ...(step.asks ?? []),
        { method, params: (message as Message | null)?.params, refusal: fault?.reason },
      ];
    });
  }

  #hold(method: string, params: Fields): Promise<unknown> {
    const call = Promise.withResolvers<unknown>();
    this.#activity.requests.push({ id: this.#held.push(call) - 1, method, params });
    return call.promise;
  }

  /** Asks the probe. A view that has broken down gives no answer, and that is no error of lint's. */
  async #ask<Op extends keyof Questions>(request: ProbeRequest & { op: Op }): Promise<Questions[Op][1] | undefined> {
    return this.#unlessBroken(this.bridge.probe(request) as Promise<Questions[Op][1]>);
  }

  async #unlessBroken<T>(answer: Promise<T>): Promise<T | undefined> {
    return answer.catch((error) => (this.recorder.step.breakdown ? undefined : Promise.reject(error)));
  }

  async frame(): Promise<FrameActivity> {
    const state = await this.#ask({ op: "frame" });
    const activity = this.#activity;
    this.#activity = { resized: false, messages: 0, requests: [] };
    return { ...activity, ...state, ready: this.bridge.phase === "ready", broken: !!this.recorder.step.breakdown };
  }

  advance(options: Questions["advance"][0]) {
    return this.#ask({ op: "advance", ...options });
  }

  answer({ id, result, error }: Reply): void {
    if (error) this.#held[id]?.reject(new RpcError(error.code, error.message));
    else this.#held[id]?.resolve(result);
  }

  async look(moment: "interim" | "answered" | "screen") {
    const { step } = this.recorder;
    const backdrop = moment === "screen" ? this.#backdrop[this.bridge.environment.theme] : undefined;
    step[moment] = await this.#unlessBroken(this.recorder.look(backdrop));
    return step[moment];
  }

  mark() {
    return this.#ask({ op: "mark" });
  }

  choices() {
    return this.#ask({ op: "choices" });
  }

  actionsFor(choice: Questions["actionsFor"][0]) {
    return this.#ask({ op: "actionsFor", ...choice });
  }

  text() {
    return this.#ask({ op: "text" });
  }

  outline() {
    return this.#ask({ op: "outline" });
  }

  check(step: ScenarioStep) {
    return this.#ask({ op: "check", step });
  }

  /** Begins an action's step, and says what input completes it. */
  async aim(action: Action): Promise<Aim | undefined> {
    const input = await this.#ask({ op: "aim", action });
    if (!input) return undefined;
    const { displayMode, ...change } = action.host ?? {};
    this.bridge.update(change as Partial<Environment>);
    if (displayMode) this.#enter(displayMode as DisplayMode);
    const { point, drop } = input;
    if (point && (point.y < scrollY || point.y >= scrollY + innerHeight)) scrollTo(0, point.y - innerHeight / 2);
    const onScreen = <Point extends { y: number }>(at: Point) => ({ ...at, y: at.y - scrollY });
    const { id: step, control } = this.recorder.step;
    return { ...input, step, control, point: point && onScreen(point), drop: drop && onScreen(drop) };
  }

  /** Begins a step for what the view does by itself. */
  begin(): number {
    this.recorder.begin();
    return this.recorder.step.id;
  }

  /** The run, without what the driver has already: the result, and the steps before an index. */
  record(from: number): Run {
    const { result, steps, ...run } = this.recorder.run;
    return { ...run, result: result && {}, steps: steps.slice(from) };
  }

  flooded(): void {
    this.recorder.step.breakdown = "flooded";
    this.bridge.close();
  }

  /** Stops following a view whose height never settles. */
  pin(): void {
    this.recorder.step.restless = true;
    this.bridge.update({ height: FULL_HEIGHT });
  }
}

/** How many views one proxy holds in turn. Loading one is half the cost of a mounting, but each view leaves a little in it. */
const MAX_REUSES = 30;

let mountings = 0;

async function mount(scene: Scene): Promise<void> {
  const page = globalThis as { view?: MountedView };
  const last = page.view?.bridge;
  if (++mountings % MAX_REUSES === 0) last?.close();
  else last?.disconnect();
  scrollTo(0, 0);
  const view = new MountedView(scene, last?.iframe.isConnected ? last.iframe : undefined);
  page.view = view;
  await new Promise((resolve) => view.bridge.on("phase", resolve));
}

Object.assign(globalThis, { mount });

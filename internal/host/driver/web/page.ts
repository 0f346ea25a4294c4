// The driver's host page. It shows one view at a time, and takes each step only when Go asks for it.

import { Bridge } from "mcpapp/internal/host/sandbox/web/bridge.ts";
import type { ProbeRequest, Questions } from "mcpapp/internal/host/sandbox/web/probe/types.ts";
import { type Fields, RpcError } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { Recorder } from "mcpapp/internal/host/sandbox/web/recorder.ts";
import type { Action, Step } from "mcpapp/internal/host/sandbox/web/types.gen.ts";
import type { Aim, FrameActivity, Reply, Scene } from "./types.gen.ts";

/** The height of a frame that is not inline. */
const FULL_HEIGHT = 720;

class MountedView {
  readonly bridge: Bridge;
  readonly recorder: Recorder;
  readonly #backdrop: string;
  readonly #held: PromiseWithResolvers<unknown>[] = [];
  #activity: FrameActivity = { resized: false, messages: 0, requests: [] };

  constructor({ frame, theme, width, tool, tools, maxMessages, ...scene }: Scene) {
    this.#backdrop = frame.host.backdrop[theme];
    this.bridge = new Bridge(document.body, {
      frame,
      tool,
      environment: { theme, width },
      // A view that takes its colours from the system, and not from its host, then shows it.
      systemTheme: theme === "light" ? "dark" : "light",
      probe: { driven: true },
      tools: () => tools ?? [],
      forward: (method, params) => this.#hold(method, params),
      enterMode: (mode) => this.bridge.update({ height: mode === "inline" ? undefined : FULL_HEIGHT }),
    });
    this.recorder = new Recorder(this.bridge, { host: frame.host.name, tool: tool?.name });
    this.#count(maxMessages);
    if (!scene.result) return;
    this.bridge.sendInput(scene.arguments ?? {});
    this.bridge.sendResult(scene.result);
  }

  #count(maxMessages: number): void {
    const counts = new WeakMap<Step, number>();
    this.bridge.on("entry", ({ from }) => {
      if (from !== "view") return;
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

  async look(moment: "interim" | "screen") {
    const { step } = this.recorder;
    step[moment] = await this.#unlessBroken(this.recorder.look(moment === "screen" ? this.#backdrop : undefined));
    return step[moment];
  }

  controls() {
    return this.#ask({ op: "controls" });
  }

  actionOn(kind: string) {
    return this.#ask({ op: "actionOn", kind });
  }

  /** Begins an action's step, and says where to click, unless the probe has performed it already. */
  async aim(action: Action): Promise<Aim | undefined> {
    const point = await this.#ask({ op: "aim", action });
    if (!point) return undefined;
    const { id: step, control } = this.recorder.step;
    if (point === true) return { step, control };
    if (point.y < scrollY || point.y >= scrollY + innerHeight) scrollTo(0, point.y - innerHeight / 2);
    return { step, control, point: { x: point.x, y: point.y - scrollY } };
  }

  /** Begins a step for what the view does by itself. */
  begin(): number {
    this.recorder.begin();
    return this.recorder.step.id;
  }

  record() {
    return this.recorder.run;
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

async function mount(scene: Scene): Promise<void> {
  const page = globalThis as { view?: MountedView };
  page.view?.bridge.close();
  scrollTo(0, 0);
  const view = new MountedView(scene);
  page.view = view;
  await new Promise((resolve) => view.bridge.on("phase", resolve));
}

Object.assign(globalThis, { mount });

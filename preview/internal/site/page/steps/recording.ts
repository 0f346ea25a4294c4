// Collects what a person does with one view as a scenario: its steps, and the answers to its writes as stubs.

import { type Fields, messageOf, type ToolResult } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { Recorder } from "mcpapp/internal/host/sandbox/web/recorder.ts";
import { DISTINCT } from "mcpapp/internal/host/sandbox/web/secrets.ts";
import type { Context, ScenarioStep } from "mcpapp/internal/host/sandbox/web/types.gen.ts";
import { api } from "../api.ts";
import { writes } from "../call.ts";
import { jsonOf, objectIn } from "../json.ts";
import { DEFAULT_WIDTH, type Settings, type SettingsStore } from "../settings.ts";
import type { Call, SavedScenario, State, StepFailure } from "../types.gen.ts";
import { Value } from "../value.ts";
import { type Answerer, DEFAULT_LOCALE, type Scene, type Take, textIn } from "./take.ts";

export interface Noted {
  step: ScenarioStep;
  /** What the person should know of it. */
  remark?: string | undefined;
  /** For an expectCall, how many calls there had been. */
  calls?: number;
}

interface Made {
  tool: string;
  arguments: Fields;
  /** The action that it followed, unless the view was loading. */
  cause: Noted | undefined;
  /** Only a write's is kept. */
  answer?: ToolResult;
  /** For a write, it settles once there is an answer. */
  sent?: Promise<unknown>;
}

const SECRET = "The real value is not kept. This one stands in for it.";

export class Recording implements Take {
  readonly writesSteps = true;
  readonly call: Call;
  readonly steps = new Value<Noted[]>([]);
  /** It stops for good when its view is replaced. What it has can still be saved. */
  readonly isRunning = new Value(true);
  readonly #state: Value<State>;
  readonly #settings: SettingsStore;
  readonly #made: Made[] = [];
  #view: (Scene & { recorder: Recorder }) | undefined;
  #lastAction: Noted | undefined;
  #textBefore: string[] = [];

  constructor(call: Call, state: Value<State>, settings: SettingsStore) {
    this.call = call;
    this.#state = state;
    this.#settings = settings;
  }

  next(): Take {
    this.isRunning.set(false);
    return this;
  }

  attend(scene: Scene): Answerer | undefined {
    if (this.#view || !this.isRunning.get()) return undefined;
    const { bridge, host } = scene;
    this.#view = { ...scene, recorder: new Recorder(bridge, { host }) };
    bridge.on("probe", (event) => {
      if (event.type === "action") this.#textBefore = event.before.lines;
      if (event.type === "step")
        this.#act({ step: event.action, remark: event.hasStandIn ? SECRET : "" }, event.replacesLast);
    });
    bridge.on("phase", (phase) => phase === "closed" && this.isRunning.set(false));
    this.#followControls(scene);
    return (params, send, signal) => this.#pass(params, send, signal);
  }

  remove(noted: Noted): void {
    this.steps.set(this.steps.get().filter((other) => other !== noted));
  }

  scenario(): SavedScenario {
    const { tool, view, result, argumentsText } = this.call.scenario;
    const answered = this.#made.filter((made) => made.answer && this.#isKept(made));
    const stubs = [...Map.groupBy(answered, (made) => made.tool)].map(([name, calls]) => [
      name,
      withoutRepeatsAtEnd(calls.map(({ answer }) => this.#hide(answer))),
    ]);
    // A control's name may repeat a secret too. A short one would match what is only like it.
    const steps = this.steps.get().map(({ step }) => this.#view?.secrets.hide(step, DISTINCT) ?? step);
    return {
      tool,
      view,
      arguments: objectIn(argumentsText, "Arguments") ?? {},
      result,
      stubs: Object.fromEntries(stubs),
      steps,
    };
  }

  /** The scenario, once each write so far has its answer. */
  async finished(onWait: (tool: string) => void): Promise<SavedScenario> {
    for (const made of this.#made.filter((made) => made.sent && !made.answer && this.#isKept(made))) {
      onWait(made.tool);
      await Promise.allSettled([made.sent]);
    }
    return this.scenario();
  }

  /** The lines on screen, with those first that the last action brought. */
  async texts(): Promise<string[]> {
    const lines = this.#hide(await textIn(this.#inUse));
    const before = new Set(this.#textBefore);
    return [...new Set([...lines.filter((line) => !before.has(line)), ...lines])];
  }

  /** A step for each call since the last expectCall of its tool, the latest first. */
  calls(): ScenarioStep[] {
    const counted = (tool: string) => this.steps.get().findLast(({ step }) => step.expectCall === tool)?.calls ?? 0;
    const open = this.#made.filter((made, index) => index >= counted(made.tool) && this.#isKept(made)).toReversed();
    return open.map(({ tool, arguments: all }) => {
      const some = this.#inUse.secrets.areAny ? this.#plainOnes(all) : all;
      return { expectCall: tool, ...(Object.keys(some).length > 0 && { arguments: some }) };
    });
  }

  told(): Promise<string[]> {
    return api.told(this.#hearing());
  }

  /** Adds an expectation, unless it fails as things are. */
  async expect(wanted: ScenarioStep): Promise<StepFailure | undefined> {
    const step = wanted.expectCall ? wanted : this.#hide(wanted);
    const moment = { ...this.#hearing(), step, text: this.#hide(await textIn(this.#inUse)) };
    const { failure } = await api.judge(moment);
    if (failure) return failure;
    const others: string[] = [];
    for (const { name, title } of step.expectModel ? this.#state.get().hosts : []) {
      if ((await api.judge({ ...moment, host: name })).failure) others.push(title);
    }
    const remark = others.length > 0 ? `It fails under ${new Intl.ListFormat("en").format(others)}.` : "";
    this.steps.set([...this.steps.get(), { step, remark, calls: this.#made.length }]);
    return undefined;
  }

  get #inUse() {
    if (!this.#view || !this.isRunning.get()) throw new Error("the recorded view is not running");
    return this.#view;
  }

  /** A call goes with the step that caused it. */
  #isKept({ cause }: Made): boolean {
    return !cause || this.steps.get().includes(cause);
  }

  #hearing() {
    const { host, secrets, recorder } = this.#inUse;
    return { host, run: secrets.hideIn(recorder.run) };
  }

  #hide<T>(json: T): T {
    return this.#view?.secrets.hide(json) ?? json;
  }

  /** A view may encode a secret beyond recognition, so only the arguments that are known to be something else will do. */
  #plainOnes(all: Fields): Fields {
    const typed = this.steps.get().flatMap(({ step, remark }) => (remark ? [] : [step.with, step.option]));
    const isPlain = (value: unknown) =>
      typeof value === "boolean" || (typed.includes(`${value}`) && this.#hide(value) === value);
    return Object.fromEntries(Object.entries(all).filter(([, value]) => isPlain(value)));
  }

  #act(noted: Noted, replacesLast: boolean): void {
    if (!this.isRunning.get()) return;
    const isBreak = this.#isLineBreak(noted.step);
    const steps = isBreak ? this.steps.get().slice(0, -1) : this.steps.get();
    const last = steps.at(-1);
    // The probe knows nothing of a change in the host, which may have come between two edits of a field.
    const goesOn = replacesLast && last === this.#lastAction && !last?.step.host === !noted.step.host;
    const isSame = last && (isBreak || goesOn);
    // It is changed in place, since it stays the cause of any calls that it has led to.
    this.#lastAction = isSame ? Object.assign(last, noted) : noted;
    this.steps.set(isSame ? [...steps] : [...steps, noted]);
  }

  /** Whether an edit shows that the Enter before it was only typing: it added a line to the field, and led to no call. */
  #isLineBreak({ fill, with: text = "" }: ScenarioStep): boolean {
    const [typed, key] = this.steps.get().slice(-2);
    if (!fill || !key?.step.press?.endsWith("Enter") || jsonOf(typed?.step.fill) !== jsonOf(fill)) return false;
    const hasOneMore = text.split("\n").length === (typed?.step.with ?? "").split("\n").length + 1;
    const isAlike = text.replaceAll("\n", "") === typed?.step.with?.replaceAll("\n", "");
    return hasOneMore && isAlike && !this.#made.some(({ cause }) => cause === key);
  }

  /** The first step brings a view from lint's circumstances to those in which the recording starts. */
  #followControls({ bridge, signal }: Scene): void {
    let askedMode: unknown;
    bridge.on("entry", ({ method, kind, message }) => {
      if (method !== "ui/request-display-mode") return;
      askedMode = kind === "request" ? (message as { params?: Fields }).params?.mode : undefined;
    });
    const note = (now: Settings, before: Settings) => {
      const { theme, width, locale, displayMode } = now;
      const change: Context = {
        ...(theme !== before.theme && theme !== "both" && { theme }),
        ...(width !== before.width && { width }),
        ...(locale !== before.locale && { locale }),
        ...(displayMode !== before.displayMode && displayMode !== askedMode && { displayMode }),
      };
      const last = this.steps.get().at(-1)?.step.host;
      const goesOn = !!last && Object.keys(last).join() === "width" && Object.keys(change).join() === "width";
      if (Object.keys(change).length > 0) this.#act({ step: { host: change } }, goesOn);
    };
    const start = this.#settings.get();
    note(start, { ...start, width: DEFAULT_WIDTH, locale: DEFAULT_LOCALE, displayMode: "inline" });
    this.#lastAction = undefined;
    this.#settings.watch(note, signal);
  }

  async #pass(params: Fields, send: () => Promise<unknown>, signal: AbortSignal): Promise<unknown> {
    const made: Made = {
      tool: String(params.name),
      arguments: (params.arguments ?? {}) as Fields,
      cause: this.#lastAction,
    };
    this.#made.push(made);
    if (!writes(made.tool, this.#state.get())) return send();
    made.sent = this.#write(made, send, signal);
    return made.sent;
  }

  async #write(made: Made, send: () => Promise<unknown>, signal: AbortSignal): Promise<unknown> {
    try {
      const answer = await send();
      made.answer = asStub(answer as ToolResult);
      return answer;
    } catch (error) {
      // A call that was withdrawn, as when its view is replaced, had no answer.
      if (!signal.aborted) made.answer = { content: [{ type: "text", text: messageOf(error) }], isError: true };
      throw error;
    } finally {
      this.steps.set([...this.steps.get()]);
    }
  }
}

/** Leaves out what the protocol adds to every result. */
function asStub({ content = [], structuredContent, isError, _meta }: ToolResult): ToolResult {
  const own = Object.entries(_meta ?? {}).filter(([key]) => !key.startsWith("io.modelcontextprotocol/"));
  return {
    content,
    structuredContent,
    isError: isError || undefined,
    _meta: own.length > 0 ? Object.fromEntries(own) : undefined,
  };
}

/** The last result of a stub repeats by itself. */
function withoutRepeatsAtEnd<T>(results: T[]): T[] {
  const last = JSON.stringify(results.at(-1));
  return results.slice(0, results.findLastIndex((result) => JSON.stringify(result) !== last) + 2);
}

// "Steps": those being recorded, or those of the saved scenario on show, with how far they have been played.

import { api, lineOf } from "../api.ts";
import { isSameCall, savedAs } from "../call.ts";
import { count, hint, withCode } from "../content.ts";
import { button, type Child, h, icon, iconButton, refill } from "../dom.ts";
import { jsonOf } from "../json.ts";
import { saveDialog } from "../left/save.ts";
import type { PageState } from "../page-state.ts";
import { Panel } from "../right/panel.ts";
import type { Line, SavedScenario } from "../types.gen.ts";
import { coalesced, follow } from "../value.ts";
import { expectDialog } from "./expect.ts";
import { Playback, type Progress } from "./playback.ts";
import { type Noted, Recording } from "./recording.ts";

const SMALL = { class: "button small" };
const QUIET = { class: "button small quiet" };
const WRITTEN = "If its writes changed the server's data, undo that, or the steps may not fit the next result.";

export class StepsPanel {
  readonly #page: PageState;
  readonly #list = h("ol", { class: "steps" });
  readonly #note = h("div", { class: "steps-note", "aria-live": "polite" });
  readonly #buttons = {
    expect: button("Expect…", () => this.#recording && expectDialog(this.#recording), SMALL),
    save: button("Save…", () => this.#save(), { class: "button small primary" }),
    discard: button("Discard", () => this.#page.take.set(undefined), QUIET),
    play: button("Play", () => this.#play(Number.POSITIVE_INFINITY), SMALL),
    // A click leaves the focus in the view, whose menus may close without it.
    step: button("Step", () => this.#play(1), { ...SMALL, onmousedown: (event: Event) => event.preventDefault() }),
    stop: button("Stop", () => this.#page.begin(undefined), { ...QUIET, title: "Start the view again, without stubs" }),
  };
  readonly #panel = new Panel(
    "Steps",
    "script",
    false,
    h("div", { class: "panel-tools" }, ...Object.values(this.#buttons)),
  );
  /** The name under which a recording was last saved. */
  #recorded: string | undefined;
  #noted: Noted[] = [];
  /** Set when the button that was pressed has gone, and the next to press is here or is about to be. */
  #wantsFocus = false;

  constructor(page: PageState) {
    this.#page = page;
    this.#panel.body.append(this.#list, this.#note);
    this.element.hidden = true;
    const draw = coalesced(() => this.#draw());
    follow([page.take, page.shown, page.state, page.history], draw);
    page.take.watch((take) => {
      if (take instanceof Recording) follow([take.steps, take.isRunning], draw);
      if (take instanceof Playback) take.progress.watch(draw);
      if (take) this.#panel.open(true);
      this.#wantsFocus ||= take instanceof Recording;
    });
    // It stays folded for the call that the page opens on, which leaves the room to what the model sees.
    page.shown.watch((shown, before) => {
      if (before && shown?.call.get().id !== before.call.get().id) this.#panel.open(true);
    });
    page.state.watch(() => {
      const [played, saved] = [this.#playback?.scenario, this.#saved];
      if (!played) return;
      if (!saved?.steps?.length) page.begin(undefined);
      else if (jsonOf([played.steps, played.stubs]) !== jsonOf([saved.steps, saved.stubs])) void this.#begin();
    });
    addEventListener("beforeunload", (event) => this.#recording?.steps.get().length && event.preventDefault());
  }

  get element(): HTMLElement {
    return this.#panel.element;
  }

  get #recording(): Recording | undefined {
    const take = this.#page.take.get();
    return take instanceof Recording ? take : undefined;
  }

  get #playback(): Playback | undefined {
    const take = this.#page.take.get();
    return take instanceof Playback ? take : undefined;
  }

  /** The scenario on show, as it is saved now. */
  get #saved(): SavedScenario | undefined {
    const [shown, state] = [this.#page.shown.get(), this.#page.state.get()];
    return shown?.view === undefined ? undefined : savedAs(shown.call.get(), state);
  }

  #save(): void {
    const recording = this.#recording;
    if (!recording) return;
    saveDialog(recording.scenario(), this.#page.state.get(), {
      finished: async (onWait) => {
        const scenario = await recording.finished(onWait);
        // An edit to its own scenario may have given the call other arguments since.
        const call = this.#page.history.find(recording.call.id);
        return { ...scenario, call: call && isSameCall(call.scenario, recording.call.scenario) ? call.id : undefined };
      },
      onSaved: (name) => {
        this.#recorded = name;
        this.#wantsFocus = !!recording.steps.get().length;
        this.#page.take.set(undefined);
      },
    });
  }

  async #play(steps: number): Promise<void> {
    const focused = document.activeElement as HTMLElement;
    const canGoOn = this.#playback?.isUnderWay && !this.#page.shown.get()?.isTornDown;
    const playback = canGoOn ? this.#playback : await this.#begin();
    await playback?.advance(steps > 1 && playback.progress.get().isBusy ? 0 : steps);
    // A step takes the focus into the view, and the keyboard would lose its place.
    if (this.element.contains(focused) && document.activeElement?.localName === "iframe") focused.focus();
  }

  async #begin(): Promise<Playback | undefined> {
    const { shown, state, settings } = this.#page;
    const [call, scenario] = [shown.get()?.call.get(), this.#saved];
    const lines = scenario && (await api.script(scenario).catch(() => undefined)); // the note says why
    if (!call || !scenario || !lines) return undefined;
    const playback = new Playback(call, scenario, lines, state, settings);
    playback.setControls();
    this.#page.begin(playback);
    return playback;
  }

  async #draw(): Promise<void> {
    const [recording, playback] = [this.#recording, this.#playback];
    const noted = recording?.steps.get() ?? [];
    const scenario = recording?.scenario() ?? playback?.scenario ?? this.#saved;
    let [lines, fault]: [Line[], Child] = [[], false];
    try {
      if (scenario?.steps)
        lines = playback?.lines ?? (await api.script(recording ? { steps: scenario.steps } : scenario));
    } catch (error) {
      fault = h("p", { class: "form-error" }, lineOf(error));
    }
    if (recording !== this.#recording) return; // the draw that is due must be the one to place the focus
    const [progress, focused] = [playback?.progress.get(), document.activeElement];
    const hadFocus = this.element.contains(focused);
    const place = [...this.#list.querySelectorAll("button")].indexOf(focused as HTMLButtonElement);
    const hasGrown = noted.length > this.#noted.length;
    this.#noted = noted;
    this.element.hidden = !recording && !scenario?.steps?.length;
    refill(this.#list, ...lines.map((line, i) => (recording ? this.#notedRow(line, i) : playedRow(line, i, progress))));
    const isNew = !recording && !playback && this.#recorded && scenario?.name === this.#recorded;
    refill(
      this.#note,
      fault,
      isNew && hint(`Saved as "${scenario?.name}".`),
      isNew && Object.keys(scenario?.stubs ?? {}).length > 0 && hint(WRITTEN),
      ...notesOn(scenario, recording, playback).map(hint),
    );
    refill(
      this.#panel.summary,
      h("span", { role: "status" }, summaryOf(scenario?.steps?.length ?? 0, recording, progress)),
    );
    this.#drawButtons(!!fault);
    const inSight = hasGrown ? this.#list.lastElementChild : this.#list.querySelector("[aria-current]");
    inSight?.scrollIntoView({ block: "nearest" });
    if (hadFocus && !(focused?.isConnected && focused.checkVisibility())) this.#refocus(place);
    if (this.#wantsFocus && (recording || isNew) && !this.element.hidden) {
      this.#wantsFocus = false;
      this.#refocus(-1);
      this.#note.scrollIntoView({ block: "nearest" });
    }
  }

  #drawButtons(isAtFault: boolean): void {
    const { expect, save, discard, play, step, stop } = this.#buttons;
    const [recording, playback] = [this.#recording, this.#playback];
    expect.hidden = !recording?.isRunning.get();
    save.hidden = discard.hidden = !recording;
    play.hidden = step.hidden = !!recording || isAtFault;
    stop.hidden = !playback;
    const isBusy = playback?.progress.get().isBusy;
    refill(play, icon(isBusy ? "pause" : "play"), isBusy ? "Pause" : playback?.isOver ? "Play again" : "Play");
  }

  /** Moves on from a button that has gone: to the row that took its place, or else to the first that is left. */
  #refocus(place: number): void {
    const rows = [...this.#list.querySelectorAll("button")];
    const next =
      (place >= 0 && (rows[place] ?? rows.at(-1))) || Object.values(this.#buttons).find(({ hidden }) => !hidden);
    (next?.checkVisibility() ? next : document.querySelector<HTMLElement>(".stage"))?.focus();
  }

  #notedRow({ words }: Line, index: number): HTMLElement {
    const { remark } = this.#noted[index] ?? {};
    const remove = () => this.#noted[index] && this.#recording?.remove(this.#noted[index]);
    return h(
      "li",
      {},
      h("span", { class: "mark" }, `${index + 1}`),
      h("div", {}, words, remark && hint(remark)),
      iconButton("close", `Remove step ${index + 1}`, remove),
    );
  }
}

function playedRow({ words }: Line, index: number, progress: Progress | undefined): HTMLElement {
  const isNext = index === progress?.passed;
  const failure = isNext ? progress.failure : undefined;
  const outcome = failure ? "failed" : index < (progress?.passed ?? 0) && "passed";
  const mark = outcome
    ? h("span", { class: "mark", role: "img", "aria-label": outcome }, icon(failure ? "close" : "check"))
    : h("span", { class: "mark" }, `${index + 1}`);
  return h(
    "li",
    { class: failure ? "error" : outcome && "good", "aria-current": isNext && "step" },
    mark,
    h(
      "div",
      {},
      words,
      failure && h("p", { class: "form-error", role: "alert" }, `fails: ${failure.reason}`),
      failure?.help && h("p", { class: "hint" }, ...withCode(failure.help)),
    ),
  );
}

function summaryOf(steps: number, recording: Recording | undefined, progress: Progress | undefined): Child {
  const badge = (tone: string, text: string) => h("span", { class: `badge ${tone}` }, text);
  if (recording) return recording.isRunning.get() ? badge("error", "recording") : badge("warning", "not saved");
  if (!progress) return count(steps, "step");
  if (progress.failure) return badge("error", `step ${progress.passed + 1} fails`);
  return progress.passed === steps ? badge("good", "passed") : `${progress.passed} of ${steps}`;
}

function notesOn(scenario: SavedScenario | undefined, recording?: Recording, playback?: Playback): string[] {
  const stubbed = Object.keys(scenario?.stubs ?? {}).join(", ");
  const notes = [
    recording?.isRunning.get() === false && "Recording has stopped, since its view has gone.",
    recording?.isRunning.get() && !scenario?.steps?.length && "Use the view. Its writes do reach the server.",
    recording && stubbed && `Kept as a stub: the answer of ${stubbed}.`,
    playback && stubbed && `Answered by a stub until you stop: ${stubbed}.`,
  ];
  return notes.filter((note): note is string => !!note);
}

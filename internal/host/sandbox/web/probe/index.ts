// The probe watches a view from the sandbox proxy, which shares its origin, so the view's HTML is never altered.

import type { Action, Screen } from "../types.gen.ts";
import { setValue, usualAction } from "./actions.ts";
import { appraise } from "./appraise.ts";
import { Canvases } from "./canvas.ts";
import { Controls, describe } from "./controls.ts";
import { watchFaults } from "./faults.ts";
import { watchFeatures } from "./features.ts";
import { Highlighter } from "./highlight.ts";
import { Network } from "./network.ts";
import { Pace } from "./pace.ts";
import { isChosen, selectionOf, watchForChoice } from "./rows.ts";
import { screenOf } from "./screen.ts";
import { type Box, survey } from "./survey.ts";
import { find, targetOf } from "./targets.ts";
import { Tree } from "./tree.ts";
import type { Emit, Probe, ProbeOptions, ProbeRequest, Questions, Surroundings, View } from "./types.ts";

export type { Probe, ProbeEvent, ProbeOptions, ProbeRequest } from "./types.ts";

/** The least time between two "changed" events, in milliseconds. */
const CHANGE_INTERVAL = 250;

/** How many controls of one kind are tried, when the first ones are covered. */
const MAX_AIMS = 5;

/** Starts watching `win`. Call it between `document.open()`, which drops listeners, and `document.write()`. */
export function attachProbe(win: Window, emit: Emit, options: ProbeOptions = {}): Probe {
  const watcher = new Watcher(win as View, emit, options);
  return async (request) => watcher.answer(request);
}

class Watcher {
  readonly #emit: Emit;
  readonly #tree: Tree;
  readonly #network: Network;
  readonly #canvases: Canvases;
  readonly #controls: Controls;
  readonly #highlighter: Highlighter;
  readonly #pace: Pace | undefined;
  #looksChosen: (box: Box) => boolean = () => false;
  #changeIsDue = false;

  constructor(win: View, emit: Emit, { driven }: ProbeOptions) {
    this.#emit = emit;
    this.#tree = new Tree(win, () => this.#changed());
    this.#network = new Network(win, emit);
    this.#canvases = new Canvases(win);
    this.#highlighter = new Highlighter(this.#tree);
    watchFeatures(win, emit);
    watchFaults(win, emit);
    if (driven) {
      this.#pace = new Pace(this.#tree);
      // Each of lint's mountings is a first visit.
      for (const storage of [localStorage, sessionStorage]) storage.clear();
    } else {
      win.addEventListener("pointerdown", (event) => this.#userActs(event), true);
      win.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && this.#userActs(event), true);
      win.addEventListener("change", () => this.#changed(), true);
    }
    this.#controls = new Controls(this.#tree); // last, so that it takes none of these listeners for the view's
  }

  answer(request: ProbeRequest): unknown {
    switch (request.op) {
      case "screen":
        this.#network.flush();
        return this.#screen(request.surroundings);
      case "highlight":
        return this.#highlighter.mark(request.values, survey(this.#tree, { whole: true }));
      case "frame":
        return this.#frame();
      case "advance":
        return this.#pace?.advance(request);
      case "controls":
        return [...this.#controls.byKind(survey(this.#tree)).keys()];
      case "actionOn":
        return this.#actionOn(request.kind);
      case "aim":
        return this.#aim(request.action);
    }
  }

  #screen(surroundings?: Surroundings): Screen {
    const found = survey(this.#tree);
    return {
      ...screenOf(found, this.#tree, this.#canvases),
      ...(surroundings && appraise(found, this.#tree, this.#canvases, surroundings)),
      selected: selectionOf(found, this.#looksChosen),
    };
  }

  async #frame(): Promise<Questions["frame"][1]> {
    const active = (await this.#pace?.frame()) ?? false;
    this.#network.flush();
    return { active, loading: this.#network.busy || this.#tree.win.document.readyState !== "complete" };
  }

  #actionOn(kind: string): Action | undefined {
    const found = survey(this.#tree);
    const candidates = this.#controls.byKind(found).get(kind) ?? [];
    // Clicking what is already chosen often does nothing.
    candidates.sort((a, b) => Number(isChosen(a)) - Number(isChosen(b)));
    const box = candidates.slice(0, MAX_AIMS).find((box) => this.#controls.pointOn(box, found));
    // Scrolling to it may have brought others into sight.
    const controls = this.#controls.inSight(survey(this.#tree));
    const same = controls.find(({ element }) => element === box?.element);
    return same && usualAction(same.element, targetOf(same, controls), this.#tree.win);
  }

  #aim(action: Action): Questions["aim"][1] {
    const found = survey(this.#tree);
    const box = find(action.click ?? action.fill ?? action.select ?? {}, this.#controls.inSight(found));
    const point = box && this.#controls.pointOn(box, found);
    if (!point) return false;
    this.#announce(box);
    this.#pace?.mark();
    return action.click ? point : setValue(box.element, action, this.#tree.win);
  }

  #userActs(event: Event): void {
    const box = this.#controls.around(event.composedPath()[0], survey(this.#tree));
    if (box) this.#announce(box);
  }

  #announce(box: Box): void {
    this.#looksChosen = watchForChoice(box);
    this.#emit({ type: "click", control: describe(box), before: this.#screen() });
  }

  #changed(): void {
    this.#pace?.stir();
    if (this.#pace || this.#changeIsDue) return;
    this.#changeIsDue = true;
    setTimeout(() => {
      this.#changeIsDue = false;
      this.#emit({ type: "changed" });
    }, CHANGE_INTERVAL);
  }
}

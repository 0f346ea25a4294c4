// The probe watches a view from the sandbox proxy, which shares its origin, so the view's HTML is never altered.

import type { Action, Miss, ScenarioStep, Screen } from "../types.gen.ts";
import { Aim } from "./aim.ts";
import { appraise } from "./appraise.ts";
import { Canvases } from "./canvas.ts";
import { Choices } from "./choices.ts";
import { watchConsole } from "./console.ts";
import { Controls } from "./controls.ts";
import { Days } from "./days.ts";
import { watchFaults } from "./faults.ts";
import { watchFeatures } from "./features.ts";
import { Highlighter } from "./highlight.ts";
import { Mime } from "./mime.ts";
import { Network } from "./network.ts";
import { Outline } from "./outline.ts";
import { Pace } from "./pace.ts";
import { Person } from "./person.ts";
import { selectionOf, watchForChoice } from "./rows.ts";
import { screenOf } from "./screen.ts";
import { spy } from "./spy.ts";
import { type Box, type Survey, survey } from "./survey.ts";
import { describe } from "./targets.ts";
import { linesOf } from "./text.ts";
import { Tree } from "./tree.ts";
import type { Emit, Input, Probe, ProbeOptions, ProbeRequest, Questions, Surroundings, View } from "./types.ts";
import { Typing } from "./typing.ts";

export type { Probe, ProbeEvent, ProbeOptions, ProbeRequest } from "./types.ts";

/** The least time between two "changed" events, in milliseconds. */
const CHANGE_INTERVAL = 250;

/** Starts watching `win`. Call it between `document.open()`, which drops listeners, and `document.write()`. */
export function attachProbe(win: Window, html: string, emit: Emit, options: ProbeOptions = {}): Probe {
  const watcher = new Watcher(win as View, html, emit, options);
  return async (request) => watcher.answer(request);
}

class Watcher {
  readonly #html: string;
  readonly #inSource = new Map<string, boolean>();
  readonly #emit: Emit;
  readonly #reviews: boolean;
  readonly #tree: Tree;
  readonly #network: Network;
  readonly #canvases: Canvases;
  readonly #days: Days;
  readonly #typing: Typing;
  readonly #controls: Controls;
  readonly #highlighter: Highlighter;
  readonly #pace: Pace | undefined;
  readonly #person: Person | undefined;
  readonly #mime: Mime;
  #looksChosen: (box: Box) => boolean = () => false;
  #changeIsDue = false;

  constructor(
    win: View,
    html: string,
    emit: Emit,
    { driven, hearsConsole, reviews = false, writesSteps }: ProbeOptions,
  ) {
    this.#html = html;
    this.#emit = emit;
    this.#reviews = reviews;
    this.#tree = new Tree(win, () => this.#changed());
    this.#network = new Network(win, emit);
    this.#canvases = new Canvases(win);
    this.#days = new Days(win);
    this.#typing = new Typing(win);
    this.#highlighter = new Highlighter(this.#tree);
    this.#mime = new Mime(this.#tree);
    watchFeatures(win, emit);
    watchFaults(win, emit);
    if (hearsConsole) watchConsole(win, emit);
    if (driven) {
      this.#pace = new Pace(this.#tree);
      // Each of lint's mountings is a first visit.
      for (const storage of [localStorage, sessionStorage]) storage.clear();
      spy(win.Storage.prototype, "getItem", () => emit({ type: "storage" }));
    } else {
      this.#person = new Person({
        tree: this.#tree,
        emit,
        controls: () => this.#controls,
        announce: (box, controls, action) => this.#announce(box, controls, action),
        changed: () => this.#changed(),
        aim: writesSteps ? () => this.#aimAtAll() : undefined,
      });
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
      case "mark":
        return this.#pace?.mark();
      case "choices":
        return this.#choices(survey(this.#tree)).list();
      case "actionsFor":
        return this.#choices(survey(this.#tree)).actionsFor(request.kind, request.other);
      case "text":
        return linesOf(survey(this.#tree, { whole: true }), this.#canvases);
      case "outline":
        return this.#outline();
      case "check":
        return this.#check(request.step);
      case "aim":
        return this.#aim(request.action);
      case "perform":
        return this.#perform(request.action, request.key);
    }
  }

  #screen(surroundings?: Surroundings): Screen {
    const found = survey(this.#tree);
    const reviewed = this.#reviews ? this.#controls.inSight(found) : undefined;
    const screen = screenOf(found, this.#tree, this.#canvases);
    return {
      ...screen,
      ...(surroundings && appraise(found, this.#tree, this.#canvases, surroundings, reviewed)),
      shiftedDay: this.#days.shiftedIn(screen.lines),
      lostFocus: this.#typing.wasCutOff(found),
      handlers: this.#plantedHandlers(),
      selected: selectionOf(found, this.#looksChosen),
    };
  }

  /** The handlers that lint put in the result's texts, and that have become attributes. */
  #plantedHandlers(): string[] {
    const elements = this.#tree.roots.flatMap((root) => [...root.querySelectorAll("[onauxclick^=mcpapp_]")]);
    return [...new Set(elements.map((element) => element.getAttribute("onauxclick") ?? ""))];
  }

  async #frame(): Promise<Questions["frame"][1]> {
    const active = (await this.#pace?.frame()) ?? false;
    this.#network.flush();
    return { active, loading: this.#network.busy || this.#tree.win.document.readyState !== "complete" };
  }

  #choices(found: Survey): Choices {
    return new Choices(found, this.#controls, this.#tree, (text) => {
      if (!this.#inSource.has(text)) this.#inSource.set(text, text.trim() !== "" && this.#html.includes(text.trim()));
      return this.#inSource.get(text) ?? false;
    });
  }

  #outline(): string[] {
    const found = survey(this.#tree);
    const { inSight, targets } = new Aim(found, this.#controls, this.#tree);
    const [page] = found.boxes;
    return page ? new Outline(found, inSight, targets, this.#tree, this.#canvases).linesOf(page) : [];
  }

  #aimAtAll(): Aim {
    return new Aim(survey(this.#tree, { whole: true }), this.#controls, this.#tree);
  }

  #check(step: ScenarioStep): Miss | undefined {
    const aim = this.#aimAtAll();
    const outcome = step.expectControl === undefined ? aim.at(step) : aim.check(step.expectControl, step.is ?? "");
    return outcome && "reason" in outcome ? outcome : undefined;
  }

  /** A large page is read whole only if its control is not in the usual sample. */
  #aim(action: Action, whole = false): Input | undefined {
    const found = survey(this.#tree, { whole });
    const aim = new Aim(found, this.#controls, this.#tree);
    const aimed = aim.at(action);
    if ("reason" in aimed) return found.unread.length > 0 && !whole ? this.#aim(action, true) : undefined;
    this.#announce(aimed.box, aim.inSight);
    return aimed.ready();
  }

  #perform(action: Action, key: KeyboardEventInit | undefined): boolean {
    const aim = this.#aimAtAll();
    const aimed = aim.at(action);
    if ("reason" in aimed) return false;
    this.#announce(aimed.box, aim.inSight, action);
    this.#person?.away(() => this.#mime.perform(action, aimed.box?.element, aimed.ready(), key));
    return true;
  }

  #announce(box: Box | undefined, controls: Box[], action?: Action): void {
    this.#looksChosen = box ? watchForChoice(box) : () => false;
    this.#emit({ type: "action", action, control: box && describe(box, controls, this.#tree), before: this.#screen() });
    this.#pace?.mark();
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

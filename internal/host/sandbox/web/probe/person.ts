// Follows a person's use of a view, and says it in the actions that lint takes, so that the rules judge both alike.

import type { Action } from "../types.gen.ts";
import type { Aim } from "./aim.ts";
import { type Controls, isField } from "./controls.ts";
import { contentOf, editOf, standInFor } from "./edits.ts";
import { Scribe } from "./scribe.ts";
import { secretFieldsIn } from "./secret.ts";
import { spy } from "./spy.ts";
import { type Box, survey } from "./survey.ts";
import { type Spelled, Targets } from "./targets.ts";
import type { Tree } from "./tree.ts";
import type { Emit, Listen } from "./types.ts";

/** Input to a field goes on with the last action on it, unless this many milliseconds have passed. */
const PAUSE = 2000;

/** What changes a screen and not its document. */
const QUIET_CHANGES = ["change", "transitionend", "animationend"];

/** The rest of the probe. */
export interface Watch {
  tree: Tree;
  emit: Emit;
  controls(): Controls;
  /** Begins a step. */
  announce(box: Box | undefined, controls: Box[], action: Action): void;
  changed(): void;
  /** Surveys the whole page. It is given only if the person's actions are wanted as a scenario's steps. */
  aim?: (() => Aim) | undefined;
}

export class Person {
  readonly #watch: Watch;
  readonly #secrets = new Map<Element, { field: number; value: string }>();
  #last: { box: Box | undefined; target: Spelled; time: number } | undefined;
  #isAway = false;

  constructor(watch: Watch) {
    this.#watch = watch;
    const { win } = watch.tree;
    const on: Listen = (type, heed) =>
      win.addEventListener(type, (event) => event.isTrusted && !this.#isAway && heed(event), true);
    for (const type of ["pointerdown", "keydown", "input"] as const) on(type, () => this.#confide());
    if (watch.aim) new Scribe(watch.tree, watch.emit, watch.aim, on);
    on("pointerdown", (event) => this.#begin(event, (_, click) => ({ click })));
    on("keydown", (event) => this.#press(event));
    on("beforeinput", (event) => this.#edit(event));
    on("input", (event) => this.#edit(event));
    for (const type of QUIET_CHANGES) win.addEventListener(type, watch.changed, true);
    let hasRead = false;
    spy(win.Storage.prototype, "getItem", () => {
      if (!hasRead) watch.emit({ type: "storage" });
      hasRead = true;
    });
  }

  /** Does something that is not the person's doing, though the browser may trust the events that follow from it. */
  away(act: () => void): void {
    this.#isAway = true;
    try {
      act();
    } finally {
      this.#isAway = false;
    }
  }

  /** Tells what is new in any secret field, since the view too may have filled or formatted one. */
  #confide(): void {
    for (const element of secretFieldsIn(this.#watch.tree.roots)) {
      const { field, value: told } = this.#secrets.get(element) ?? { field: this.#secrets.size, value: "" };
      const value = contentOf(element);
      this.#secrets.set(element, { field, value });
      if (value !== told) this.#watch.emit({ type: "secret", field, value, standIn: standInFor(element) });
    }
  }

  #press(event: KeyboardEvent): void {
    const { key, repeat } = event;
    const isTyping = (event.composedPath()[0] as Element).matches?.(":read-write");
    const activates = key === "Enter" || (key === " " && !isTyping);
    if (repeat || (!activates && (isTyping || this.#last))) return;
    this.#begin(event, (box, click) => (activates && !isField(box) ? { click } : { press: key }), activates);
  }

  #edit(event: Event): void {
    const { box, target, time = 0 } = this.#last ?? {};
    if (!box || !target || box.element !== event.composedPath()[0] || event.timeStamp - time > PAUSE) {
      this.#begin(event, (field, name) => (isField(field) ? editOf(field.element, name) : undefined));
    } else if (isField(box)) {
      this.#last = { box, target, time: event.timeStamp };
      this.#watch.emit({ type: "edit", action: editOf(box.element, target) });
    }
  }

  /**
   * Begins a step for what was done to a control. What is done to none counts only the first time:
   * it tells the rules that the view is no longer acting by itself.
   */
  #begin(event: Event, spell: (box: Box, target: Spelled) => Action | undefined, isAimed = true): void {
    const { tree, controls, announce } = this.#watch;
    const found = survey(tree);
    const box = isAimed ? controls().around(event.composedPath()[0], found) : undefined;
    if (!box && this.#last) return;
    const inSight = controls().inSight(found);
    const target = box ? new Targets(inSight, tree).targetOf(box) : { css: "body" };
    const action = box ? spell(box, target) : "key" in event ? { press: String(event.key) } : { click: target };
    if (!action) return;
    this.#last = { box, target, time: event.timeStamp };
    announce(box, inSight, action);
  }
}

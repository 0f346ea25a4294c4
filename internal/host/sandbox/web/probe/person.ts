// Follows a person's use of a view, and says it in the actions that lint takes, so that the rules judge both alike.

import type { Action } from "../types.gen.ts";
import { type Controls, isField } from "./controls.ts";
import { spy } from "./spy.ts";
import { type Box, survey } from "./survey.ts";
import { Targets } from "./targets.ts";
import type { Tree } from "./tree.ts";
import type { Emit } from "./types.ts";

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
}

export class Person {
  readonly #watch: Watch;
  #last: { box: Box | undefined; target: Action["click"]; time: number } | undefined;

  constructor(watch: Watch) {
    this.#watch = watch;
    const { win } = watch.tree;
    const on = <Type extends keyof WindowEventMap>(type: Type, heed: (event: WindowEventMap[Type]) => void) =>
      win.addEventListener(type, (event) => event.isTrusted && heed(event), true);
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

  #press(event: KeyboardEvent): void {
    const { key, repeat } = event;
    const isTyping = (event.composedPath()[0] as Element).matches?.(":read-write");
    const activates = key === "Enter" || (key === " " && !isTyping);
    if (repeat || (!activates && (isTyping || this.#last))) return;
    this.#begin(event, (box, click) => (activates && !isField(box) ? { click } : { press: key }), activates);
  }

  #edit(event: Event): void {
    const { box, target, time = 0 } = this.#last ?? {};
    if (!box || box.element !== event.composedPath()[0] || event.timeStamp - time > PAUSE) {
      this.#begin(event, (field, name) => (isField(field) ? editOf(field, name) : undefined));
    } else if (isField(box)) {
      this.#last = { box, target, time: event.timeStamp };
      this.#watch.emit({ type: "edit", action: editOf(box, target) });
    }
  }

  /**
   * Begins a step for what was done to a control. What is done to none counts only the first time:
   * it tells the rules that the view is no longer acting by itself.
   */
  #begin(event: Event, spell: (box: Box, target: Action["click"]) => Action | undefined, isAimed = true): void {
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

function editOf({ element }: Box, target: Action["click"]): Action {
  const { value, selectedOptions } = element as Partial<HTMLSelectElement>;
  if (selectedOptions) return { select: target, option: selectedOptions[0]?.label };
  return { fill: target, with: value ?? element.textContent };
}

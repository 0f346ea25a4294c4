// Finds what a step's target names on a screen, and says why if it cannot be used.

import type { Action, Miss } from "../types.gen.ts";
import { FILLED, ready, suits } from "./actions.ts";
import { type Controls, isDisabled } from "./controls.ts";
import { roleOf } from "./names.ts";
import { readableTarget } from "./readable.ts";
import { isIn, statesOf } from "./states.ts";
import type { Box, Survey } from "./survey.ts";
import { type Spelled, Targets } from "./targets.ts";
import { nameOf, type Tree } from "./tree.ts";
import type { Input } from "./types.ts";

/** How many controls a miss lists, from which the nearest are picked. */
const MAX_CANDIDATES = 200;

/** An action whose control has been found and can be used. `ready` does the probe's part of it. */
export interface Aimed {
  box: Box | undefined;
  ready(): Input;
}

export class Aim {
  readonly inSight: Box[];
  readonly targets: Targets;
  readonly #found: Survey;
  readonly #controls: Controls;
  readonly #tree: Tree;

  constructor(found: Survey, controls: Controls, tree: Tree) {
    this.#found = found;
    this.#controls = controls;
    this.#tree = tree;
    this.inSight = controls.inSight(found);
    this.targets = Targets.among(found, [...this.inSight, ...controls.hoverable(found)], tree);
  }

  at(action: Action): Aimed | Miss {
    const target = action.click ?? action.hover ?? action.fill ?? action.select ?? action.drag;
    if (target === undefined) {
      const focused = this.inSight.findLast(({ element }) => element.matches(":focus"));
      return { box: action.press ? focused : undefined, ready: () => ({ key: action.press }) };
    }
    const box = this.#find(target, (other) => suits(action, other.element));
    if ("reason" in box) return box;
    if (isDisabled(box) && !action.hover) return { reason: "it is disabled" };
    if (!suits(action, box.element)) return unsuited(action, box);
    const goal = action.to === undefined ? undefined : this.#find(action.to);
    if (goal && "reason" in goal) return { ...goal, reason: `as for where to drop it, ${goal.reason}`, isGoal: true };
    const point = this.#controls.pointOn(box, this.#found);
    if (!point) return { reason: `it is covered by ${this.#coverOf(box)}` };
    if (!goal) return { box, ready: () => ready(action, box.element, point, this.#tree.win) };
    const isNative = !!box.element.closest("[draggable=true]");
    return { box, ready: () => ({ point, drop: { ...middleOf(goal), isNative } }) };
  }

  /** Says how a control is not in a state, or nothing if it is. */
  check(target: Spelled, state: string): Miss | undefined {
    const box = this.#find(target);
    if ("reason" in box) return box;
    return isIn(box, state) ? undefined : { reason: `it is ${statesOf(box).join(" and ")}, and not ${state}` };
  }

  /** The control that a click on an element works, if any. */
  controlAt(element: Element): Element | undefined {
    const labelled = element.closest("label")?.control;
    const control = this.#controls.around(element, this.#found);
    return (control ?? this.inSight.find((box) => box.element === labelled))?.element;
  }

  /** The plainest target that finds an element again, if there is one. */
  spell(element: Element): Spelled | undefined {
    const box = this.#found.boxes.find((other) => other.element === element && other.visible);
    if (!box) return undefined;
    if (this.inSight.includes(box)) return readableTarget(box, this.targets);
    const byId = element.id && { css: `#${CSS.escape(element.id)}` };
    return [this.targets.nameOf(box), byId].find((target) => target && this.#find(target) === box) || undefined;
  }

  /** The same for an element or the nearest around it, short of the page. */
  spellAround(element: Element | null): Spelled | undefined {
    if (!element || element.matches("body, html")) return undefined;
    return this.spell(element) ?? this.spellAround(element.parentElement);
  }

  /** Of several that match, only one may be of the kind that is `wanted`, as a field is beside a button of its name. */
  #find(target: Spelled, wanted: (box: Box) => boolean = () => true): Box | Miss {
    const { css, nth } = typeof target === "string" ? { css: undefined, nth: undefined } : target;
    if (css && !CSS.supports(`selector(:is(${css}))`)) return { reason: "its css is not a selector" };
    const matches = this.targets.matching(target);
    const suited = nth || !matches.some(wanted) ? matches : matches.filter(wanted);
    const box = nth || suited.length === 1 ? suited[(nth ?? 1) - 1] : this.#plain(target, matches);
    if (box) return box;
    const candidates = (suited.length > 0 ? suited : this.inSight).slice(0, MAX_CANDIDATES);
    const controls = candidates.map((other) => this.targets.targetOf(other));
    if (suited.length === 0) return { reason: "no control matches", controls };
    return {
      reason: `${nth ? "only " : ""}${suited.length} ${suited.length === 1 ? "control matches" : "controls match"}`,
      controls,
      isAmbiguous: true,
    };
  }

  /** What is no control, such as a column to drop a card in, has to be named in full. */
  #plain(target: Spelled, controls: Box[]): Box | undefined {
    if (controls.length > 0) return undefined;
    const everything = new Targets(
      this.#found.boxes.filter(({ visible }) => visible),
      this.#tree,
    );
    const matches = everything.matching(target, { exactly: true });
    return matches.length === 1 ? matches[0] : undefined;
  }

  #coverOf(box: Box): string {
    const { x, y } = middleOf(box);
    const [top] = this.#tree.stackAt(x, y);
    return top ? nameOf(top) : "the edge of the frame";
  }
}

function unsuited({ select, option = "" }: Action, { element }: Box): Miss {
  if (select && element.localName === "select") {
    const options = [...(element as HTMLSelectElement).options].map(({ label }) => label);
    return options.includes(option)
      ? { reason: "that option is disabled" }
      : { reason: "it has no such option", options };
  }
  if (!select && element.matches("[readonly]")) return { reason: "it is read-only" };
  if (!select && element.matches(FILLED)) {
    return { reason: `that is no value for an input of type ${element.getAttribute("type")}` };
  }
  const what = roleOf(element) || nameOf(element);
  return {
    reason: select
      ? `it is a ${what} and no <select>, so open it and pick with two clicks`
      : `it is a ${what}, which takes no text`,
  };
}

function middleOf({ element }: Box): { x: number; y: number } {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

// Finds what a user could click, fill or point at.

import { isRepeated } from "./rows.ts";
import { spy } from "./spy.ts";
import { type Box, closest, contains, isPage, type Survey } from "./survey.ts";
import type { Tree } from "./tree.ts";

const NATIVE =
  "button, a[href], summary, select, textarea, input:not([type=hidden], [type=file]), [contenteditable]:read-write, " +
  "[role=button], [role=link], [role=tab], [role=option], [role=checkbox], [role=radio], [role=switch], " +
  "[role=slider], [role^=menuitem], [role=treeitem], [role=combobox]";
const NO_FIELD = "[type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio]";
const DISABLED = ":disabled, [aria-disabled=true]";

const EVENTS = {
  click: ["click", "mousedown", "mouseup", "pointerdown", "pointerup"],
  hover: ["mouseenter", "mouseover", "mousemove", "pointerenter", "pointerover", "pointermove"],
};
type Gesture = keyof typeof EVENTS;

/** Whether a control takes a value that is typed, picked or slid to. */
export function isField({ element }: Box): boolean {
  return element.matches(`select, textarea, input:not(${NO_FIELD}), [contenteditable]:read-write`);
}

export function isDisabled({ element }: Box): boolean {
  return element.matches(DISABLED);
}

export class Controls {
  readonly #tree: Tree;
  readonly #listening = { click: new WeakSet<EventTarget>(), hover: new WeakSet<EventTarget>() };
  readonly #roots = new WeakSet<EventTarget>();

  constructor(tree: Tree) {
    this.#tree = tree;
    spy(tree.win.EventTarget.prototype, "addEventListener", ([type], target) => {
      for (const gesture of ["click", "hover"] as const) {
        if (EVENTS[gesture].includes(type as string)) this.#listening[gesture].add(target ?? tree.win);
      }
      // Only a framework listens for so rare an event: at its root, where it listens for all of them.
      if (type === "dragexit") this.#roots.add(target ?? tree.win);
    });
  }

  /** The controls in sight, disabled ones too, in document order. */
  inSight({ boxes }: Survey): Box[] {
    return boxes.filter((box) => box.visible && this.#isControl(box));
  }

  /** The elements in sight that answer to the pointer's coming. */
  hoverable({ boxes }: Survey): Box[] {
    const answers = (box: Box) => this.#listens("hover", box.element) && !this.#roots.has(box.element);
    return boxes.filter((box) => box.visible && !isPage(box) && box.style.pointerEvents !== "none" && answers(box));
  }

  /** The control that a click on an element works, if any. */
  around(element: unknown, { boxes }: Survey): Box | undefined {
    const box = boxes.find((box) => box.element === element);
    return closest(box, ({ element }) => element.matches(NATIVE)) ?? closest(box, (other) => this.#isControl(other));
  }

  #isControl(box: Box): boolean {
    const { element, style, parent } = box;
    if (isPage(box) || element.matches("[inert], [inert] *, input[readonly], textarea[readonly]")) return false;
    if (element.matches(NATIVE)) return isDisabled(box) || style.pointerEvents !== "none";
    if (style.pointerEvents === "none" || element.matches(`${DISABLED}, input`)) return false;
    if (closest(parent, (other) => other.element.matches(NATIVE))) return false;
    if (element.localName === "label") return standsInForTick(box);
    if (style.cursor === "pointer" && parent?.style.cursor !== "pointer") return true;
    // A listener on a whole list or app is there for what is inside it.
    if (this.#listens("click", element)) return !this.#roots.has(element) && !hasRows(box);
    const isItem = element.matches("li, tbody > tr") || Object.keys((element as HTMLElement).dataset ?? {}).length > 0;
    return isItem && isRepeated(box) && this.#isDelegated(box);
  }

  #listens(gesture: Gesture, target: EventTarget): boolean {
    if (this.#listening[gesture].has(target)) return true;
    const handlers = delegatedHandlers(target);
    return EVENTS[gesture].some((type) => handlers.includes(type) || Reflect.get(target, `on${type}`));
  }

  #isDelegated(box: Box): boolean {
    const { win } = this.#tree;
    const outer = [win, win.document, box.element.getRootNode()];
    // A framework's handlers are found on the elements themselves.
    const listens = (target: EventTarget) => this.#listens("click", target) && !this.#roots.has(target);
    return outer.some(listens) || !!closest(box, ({ element }) => listens(element));
  }

  /** Scrolls a control into view, and returns a point at which the pointer would reach it and no control inside it. */
  pointOn(box: Box, found: Survey): { x: number; y: number } | undefined {
    box.element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const [rect] = box.element.getClientRects();
    if (!rect) return undefined;
    for (const [across, down] of [
      [0.5, 0.5],
      [0.1, 0.5],
      [0.9, 0.5],
      [0.5, 0.1],
      [0.02, 0.9],
    ] as const) {
      const point = { x: rect.left + rect.width * across, y: rect.top + rect.height * down };
      const [top] = this.#tree.stackAt(point.x, point.y);
      if (top && top === (box.element as Partial<HTMLLabelElement>).control) return point;
      const hit = found.boxes.find(({ element }) => element === top);
      const inner = closest(hit, (other) => other === box || other.element.matches(`${NATIVE}, label`));
      if (contains(box, hit) && inner === box) return point;
    }
    return undefined;
  }
}

/**
 * The types of event for which a framework that listens at its root keeps a handler on an element:
 * React among its props, Svelte under a symbol or a key such as `__click`, and Solid under one such as `$$click`.
 */
function delegatedHandlers(target: EventTarget): string[] {
  if (!(target as Partial<Element>).localName) return [];
  const keys = Reflect.ownKeys(target).flatMap((key) => {
    const value: unknown = Reflect.get(target, key);
    if (typeof key === "string" && !key.startsWith("__reactProps")) return value ? [key] : [];
    const handlers = Object.entries(Object(value));
    return handlers.flatMap(([name, handler]) => (typeof handler === "function" ? [name] : []));
  });
  return keys.map((key) => key.replace(/^(on|__|\$\$)/, "").toLowerCase());
}

function hasRows(box: Box): boolean {
  return box.children.some((child) => (child.element.matches("li, tr") && isRepeated(child)) || hasRows(child));
}

/** Whether a label is all that can be seen of a checkbox or a radio button. */
function standsInForTick({ element }: Box): boolean {
  const { control } = element as HTMLLabelElement;
  if (!control?.matches("[type=checkbox]:enabled, [type=radio]:enabled:not(:checked)")) return false;
  return !control.checkVisibility({ opacityProperty: true, visibilityProperty: true }) || control.clientWidth <= 1;
}

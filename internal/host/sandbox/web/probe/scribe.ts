// Writes what a person does as a scenario's steps: only those that a replay needs, and each edit of a field as one.

import type { Action } from "../types.gen.ts";
import { PICKED } from "./actions.ts";
import type { Aim } from "./aim.ts";
import { editOf } from "./edits.ts";
import { isSecret } from "./secret.ts";
import type { Spelled } from "./targets.ts";
import type { Tree } from "./tree.ts";
import type { Emit, Listen } from "./types.ts";

const TICK = "input:is([type=checkbox], [type=radio])";
/** A click on one of these only leads to its value, or to a window of the browser's own. */
const VALUED = `select, option, input:is([type=range], [type=file]), ${PICKED}`;
const BUTTON = "input:is([type=button], [type=submit], [type=reset], [type=image])";
/** The arrow keys move among these, and may choose the one that they come to. */
const ROVING = "button, a, td, [role=tab], [role=radio], [role=option], [role^=menuitem], [role=gridcell], [role=row]";
const CHOSEN = "[aria-selected=true], [aria-checked=true]";
const SILENT_KEYS = /^(Tab|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/;

/** How far the pointer must go for a press to be a drag, in CSS pixels. */
const DRAG = 12;
/** How long a view has to respond when a field is left, in milliseconds. */
const RESPONSE = 50;

export class Scribe {
  readonly #tree: Tree;
  readonly #emit: Emit;
  readonly #aim: () => Aim;
  /** The control of the last step. While it `isOpen`, an edit of that control takes the step's place. */
  #last: { element: Element; target: Spelled; isOpen: boolean } | undefined;
  /** What the pointer is down on. It is named then, since the view may change it at once. */
  #held: { element: Element; target: Spelled; from: PointerEvent; isWritten: boolean } | undefined;

  constructor(tree: Tree, emit: Emit, aim: () => Aim, on: Listen) {
    this.#tree = tree;
    this.#emit = emit;
    this.#aim = aim;
    on("pointerdown", (event) => this.#pointerDown(event));
    on("pointerup", (event) => this.#drop(event));
    on("drop", (event) => this.#drop(event));
    on("keydown", (event) => this.#keyDown(event));
    on("keyup", (event) => this.#keyUp(event));
    on("input", (event) => this.#input(sourceOf(event)));
    for (const type of ["change", "blur"] as const) on(type, (event) => this.#leave(sourceOf(event)));
  }

  #pointerDown(from: PointerEvent): void {
    const source = sourceOf(from);
    const aim = this.#aim();
    const control = from.button === 0 ? aim.controlAt(source) : undefined;
    const isWritten = !!control && this.#click(control, aim);
    const element = source.closest("[draggable=true]") ?? control;
    const target = element && !takesValue(element) ? aim.spell(element) : undefined;
    this.#held = element && target ? { element, target, from, isWritten } : undefined;
  }

  #drop({ clientX: x, clientY: y }: MouseEvent): void {
    const held = this.#held;
    this.#held = undefined;
    if (!held || Math.hypot(x - held.from.clientX, y - held.from.clientY) < DRAG) return;
    const under = this.#tree.stackAt(x, y).find((other) => !held.element.contains(other));
    const to = under && !under.contains(held.element) ? this.#aim().spellAround(under) : undefined;
    if (to) this.#write({ drag: held.target, to }, held.isWritten);
  }

  #click(element: Element, aim = this.#aim()): boolean {
    const target = element.matches(`${VALUED}, :disabled, [aria-disabled=true]`) ? undefined : aim.spell(element);
    if (!target) return false;
    const isAgain = takesValue(element) && this.#last?.element === element && this.#last.isOpen;
    if (!isAgain) this.#write({ click: target });
    this.#last = { element, target, isOpen: true };
    return true;
  }

  #keyDown(event: KeyboardEvent): void {
    const { key, repeat, isComposing } = event;
    const source = sourceOf(event);
    if (isComposing || SILENT_KEYS.test(key) || (repeat && !key.startsWith("Arrow"))) return;
    const activates = key === " " || (key === "Enter" && !source.matches(TICK));
    const control = activates && !takesValue(source) ? this.#aim().controlAt(source) : undefined;
    if (control) this.#click(control);
    else if (isForTheView(key, source)) this.#press(event, source);
  }

  /** A key goes to whatever has the focus, so a field that no step has reached is clicked first. */
  #press({ key, ctrlKey, altKey, metaKey, shiftKey }: KeyboardEvent, source: Element): void {
    if (source !== this.#last?.element && takesValue(source)) this.#click(source);
    const held = [ctrlKey && "Control", altKey && "Alt", metaKey && "Meta", shiftKey && key.length > 1 && "Shift"];
    this.#write({ press: [...held.filter(Boolean), key === " " ? "Space" : key].join("+") });
  }

  #keyUp(event: KeyboardEvent): void {
    const source = sourceOf(event);
    const isNews = event.key.startsWith("Arrow") && source !== this.#last?.element;
    if (isNews && source.matches(ROVING) && source.matches(CHOSEN)) this.#click(source);
  }

  #input(field: Element): void {
    const last = this.#last;
    if (field.matches(TICK)) {
      // An arrow key ticks a radio button with no click.
      const isClicked = last?.element === field || (last?.element as Partial<HTMLLabelElement>)?.control === field;
      const shown = [field, ...((field as HTMLInputElement).labels ?? [])];
      if (!isClicked) shown.some((element) => this.#click(element));
      return;
    }
    const goesOn = last?.element === field && last.isOpen;
    const target = goesOn ? last.target : this.#aim().spell(field);
    if (!target || field.matches("[type=file]")) return;
    this.#write(editOf(field, target), goesOn, isSecret(field));
    this.#last = { element: field, target, isOpen: true };
  }

  /** A fill keeps the focus in its field. If the view responds when the field is left, a replay has to leave it too. */
  #leave(field: Element): void {
    const last = this.#last;
    if (last?.element !== field || !last.isOpen || !takesValue(field) || field.matches(VALUED)) return;
    const text = () =>
      this.#tree.roots.map((root) => root.textContent ?? this.#tree.win.document.body.textContent).join();
    const [before, signal] = [text(), AbortSignal.timeout(RESPONSE)];
    let hasSent = false;
    addEventListener("message", ({ source, data }) => (hasSent ||= source === this.#tree.win && !!data?.method), {
      signal,
    });
    signal.addEventListener("abort", () => {
      if (last.isOpen && (hasSent || text() !== before)) this.#write({ press: "Tab" });
    });
  }

  #write(action: Action, replacesLast = false, hasStandIn = false): void {
    if (this.#last) this.#last.isOpen = false;
    this.#emit({ type: "step", action, replacesLast, hasStandIn });
  }
}

function sourceOf(event: Event): Element {
  return event.composedPath()[0] as Element;
}

function takesValue(element: Element): boolean {
  return element.matches(`select, textarea, input:not(${TICK}, ${BUTTON}), :read-write`);
}

/** Whether a key does something other than edit a field or move the focus. */
function isForTheView(key: string, source: Element): boolean {
  if (source.matches("select, option")) return false;
  if (key === "Enter" || key === "Escape") return true;
  if (isSecret(source)) return false;
  if (takesValue(source)) return /^Arrow(Up|Down)$/.test(key) && source.matches("[role=combobox], [aria-autocomplete]");
  // Characters are left out wherever they are typed: they may be a password that has missed its field.
  return key.length > 1 && !source.matches(`${ROVING}, input`);
}

// Completes an action with synthetic events, for a host that cannot send real ones.
// A browser takes no default action on most of those, so the usual ones are imitated.

import type { Action } from "../types.gen.ts";
import type { Tree } from "./tree.ts";
import type { Input } from "./types.ts";

type Point = NonNullable<Input["point"]>;

const BUBBLING = { bubbles: true, cancelable: true, composed: true };
const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";
const PRESSABLE = "button, a[href], summary, input:is([type=button], [type=submit], [type=reset], [type=image])";

export class Mime {
  readonly #tree: Tree;
  #hovered: Element | undefined;
  /** What had the focus after the last action. The view loses it whenever the person uses the host's page. */
  #focused: Element | undefined;
  /** A field that has been typed in, and has yet to hear of its change. */
  #edited: Element | undefined;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  perform(action: Action, element: Element | undefined, { point, text, drop }: Input, key?: KeyboardEventInit): void {
    if (!action.hover && (!key || key.key === "Enter" || key.key === "Tab")) this.#commit();
    if (key) this.#press(key);
    else if (point && action.hover) this.#moveTo(point);
    else if (point && drop) this.#drag(point, drop);
    else if (point) this.#click(point);
    if (element && (text !== undefined || (action.fill && element.matches("[type=range]")))) {
      if (text === undefined) this.#slide(element, action.with ?? "");
      else this.#type(element, text);
    }
    this.#focused = this.#active();
  }

  #active(): Element | undefined {
    let active = this.#tree.win.document.activeElement;
    while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
    return active === this.#tree.win.document.body ? undefined : (active ?? undefined);
  }

  #at({ x, y }: Point): Element {
    return this.#tree.stackAt(x, y)[0] ?? this.#tree.win.document.body;
  }

  /** Sends a pointer's event and then the mouse's, and says whether the default is to follow. */
  #point(element: Element, phase: string, { x, y }: Point, more: PointerEventInit = {}): boolean {
    const { win } = this.#tree;
    const init = { ...BUBBLING, view: win, clientX: x, clientY: y, ...more };
    const pointer = { ...init, pointerId: 1, pointerType: "mouse", isPrimary: true };
    element.dispatchEvent(new win.PointerEvent(`pointer${phase}`, pointer));
    return element.dispatchEvent(new win.MouseEvent(`mouse${phase}`, init));
  }

  #moveTo(point: Point, buttons = 0): Element {
    const [from, to] = [this.#hovered, this.#at(point)];
    const cross = (start: Element | undefined, other: Element | undefined, phases: [string, string]) => {
      if (start) this.#point(start, phases[0], point, { relatedTarget: other });
      for (let element = start; element && !element.contains(other ?? null); ) {
        this.#point(element, phases[1], point, { bubbles: false });
        element = element.parentElement ?? undefined;
      }
    };
    if (from !== to) {
      cross(from, to, ["out", "leave"]);
      cross(to, from, ["over", "enter"]);
    }
    this.#hovered = to;
    this.#point(to, "move", point, { buttons });
    return to;
  }

  #pressAt(point: Point): Element {
    const element = this.#moveTo(point);
    if (this.#point(element, "down", point, { buttons: 1, detail: 1 })) {
      const focusable = element.closest<HTMLElement>(FOCUSABLE);
      if (focusable) focusable.focus({ preventScroll: true });
      else (this.#active() as HTMLElement | undefined)?.blur();
    }
    return element;
  }

  #click(point: Point): void {
    const { win } = this.#tree;
    const element = this.#pressAt(point);
    this.#point(element, "up", point, { detail: 1 });
    const init = { ...BUBBLING, view: win, clientX: point.x, clientY: point.y, detail: 1, pointerType: "mouse" };
    element.dispatchEvent(new win.PointerEvent("click", init));
  }

  #drag(from: Point, to: NonNullable<Input["drop"]>): void {
    const { win } = this.#tree;
    const source = this.#pressAt(from);
    if (!to.isNative) {
      this.#moveTo({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, 1);
      this.#point(this.#moveTo(to, 1), "up", to);
      return;
    }
    const init = { ...BUBBLING, dataTransfer: new win.DataTransfer() };
    const send = (element: Element, type: string, { x, y }: Point) =>
      element.dispatchEvent(new win.DragEvent(type, { ...init, clientX: x, clientY: y }));
    const dragged = source.closest("[draggable=true]") ?? source;
    if (!send(dragged, "dragstart", from)) return;
    send(this.#at(to), "dragenter", to);
    if (!send(this.#at(to), "dragover", to)) send(this.#at(to), "drop", to);
    send(dragged, "dragend", to);
  }

  /** As in lint, the last character is a key, which some views listen for in place of input. */
  #type(field: Element, text: string): void {
    const key = [...text].at(-1) ?? "Delete";
    const send = (type: string) =>
      key !== "\n" && field.dispatchEvent(new this.#tree.win.KeyboardEvent(type, { ...BUBBLING, key }));
    send("keydown");
    this.#setValue(field, text);
    send("keyup");
  }

  #slide(slider: Element, value: string): void {
    this.#setValue(slider, value);
    this.#commit();
  }

  #setValue(field: Element, text: string): void {
    const { win } = this.#tree;
    // React ignores an event after `value` was assigned, unless that went round its own setter.
    if ("value" in field) Reflect.set(Object.getPrototypeOf(field), "value", text, field);
    else field.textContent = text;
    field.dispatchEvent(new win.InputEvent("input", { ...BUBBLING, inputType: "insertText", data: text }));
    this.#edited = field;
  }

  #commit(): void {
    this.#edited?.dispatchEvent(new this.#tree.win.Event("change", { bubbles: true }));
    this.#edited = undefined;
  }

  #press(key: KeyboardEventInit): void {
    const { win } = this.#tree;
    if (!this.#active()) (this.#focused as HTMLElement | undefined)?.focus({ preventScroll: true });
    const element = this.#active() ?? win.document.body;
    const send = (type: string) => element.dispatchEvent(new win.KeyboardEvent(type, { ...BUBBLING, ...key }));
    if (send("keydown") && (key.key !== "Enter" || send("keypress"))) this.#followKey(key, element as HTMLElement);
    send("keyup");
  }

  #followKey({ key, shiftKey }: KeyboardEventInit, element: HTMLElement): void {
    const { document } = this.#tree.win;
    const all = <E extends Element>(css: string) =>
      this.#tree.roots.flatMap((root) => [...root.querySelectorAll<E>(css)]);
    if (key === "Escape") {
      const popover = all<HTMLElement>(":popover-open:not([popover=manual])").at(-1);
      if (popover) popover.hidePopover();
      else all<HTMLDialogElement>("dialog:modal").at(-1)?.requestClose();
    } else if (key === "Tab") {
      const stops = all<HTMLElement>(FOCUSABLE).filter(
        (stop) => stop.tabIndex >= 0 && !stop.matches(":disabled") && stop.checkVisibility(),
      );
      const next = stops[element === document.body ? 0 : stops.indexOf(element) + (shiftKey ? -1 : 1)];
      if (next) next.focus();
      else element.blur();
    } else if ((key === "Enter" || key === " ") && element.matches(PRESSABLE)) element.click();
    else if (key === " " && element.matches("[type=checkbox], [type=radio]")) element.click();
    else if (key === "Enter" && element.localName === "input") submit((element as HTMLInputElement).form);
  }
}

/** Enter in a field clicks its form's first button that submits. With none, only a lone field submits its form. */
function submit(form: HTMLFormElement | null): void {
  const controls = [...(form?.elements ?? [])];
  const button = controls.find((control) => (control as HTMLButtonElement).type === "submit");
  if (button) (button as HTMLElement).click();
  else if (controls.filter((control) => control.matches("input:read-write")).length === 1) form?.requestSubmit();
}

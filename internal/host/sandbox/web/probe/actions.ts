// Readies a control for an action. What the driver can do with real input events is left to it.

import type { Action } from "../types.gen.ts";
import type { Input, View } from "./types.ts";

/** Fields whose value is picked in a window of the browser's own, which input events do not reach. */
export const PICKED =
  "input:is([type=date], [type=time], [type=datetime-local], [type=month], [type=week], [type=color])";

export const FILLED = ":is(input, textarea, [contenteditable]):read-write, input:is([type=range], [type=color])";

/** Whether an action can be done with a control. */
export function suits(action: Action, element: Element): boolean {
  if (action.select) return optionIndex(element, action) >= 0;
  return !action.fill || (element.matches(FILLED) && admits(element, action.with ?? ""));
}

/** A browser silently drops what is no date from a date's field, and what is no number from a slider. */
function admits(element: Element, text: string): boolean {
  if (element.matches("input[type=range]")) return Number.isFinite(Number(text));
  if (!element.matches(PICKED) || text === "") return true;
  const twin = element.cloneNode() as HTMLInputElement;
  twin.value = text;
  return twin.value !== "";
}

/** Does the probe's part of an action on the control at a point, and returns the driver's. */
export function ready(action: Action, element: Element, point: Input["point"], win: View): Input {
  const field = element as HTMLInputElement;
  if (action.select) {
    field.focus();
    (element as HTMLSelectElement).selectedIndex = optionIndex(element, action);
    return announceChange(element, win);
  }
  if (!action.fill) return { point };
  const text = action.with ?? "";
  if (element.matches("input[type=range]")) return slideTo(field, Number(text));
  if (!element.matches(PICKED)) return { point, text };
  field.focus();
  // React ignores an event after `value` was assigned, unless that went round its own setter.
  Reflect.set(win.HTMLInputElement.prototype, "value", text, field);
  return announceChange(element, win);
}

function optionIndex(element: Element, { option = "" }: Action): number {
  const options = [...((element as Partial<HTMLSelectElement>).options ?? [])];
  return options.findIndex((other) => other.label === option && !other.matches(":disabled"));
}

/** Puts a slider one step from a value, so that an arrow key takes it there. */
function slideTo(slider: HTMLInputElement, value: number): Input {
  const [min, max] = [Number(slider.min || 0), Number(slider.max || 100)];
  const step = slider.step === "any" ? (max - min) / 100 : Number(slider.step) || 1;
  const isFromBelow = value - step >= min;
  slider.focus();
  slider.valueAsNumber = isFromBelow ? value - step : value + step;
  return { key: isFromBelow ? "ArrowUp" : "ArrowDown" };
}

function announceChange(element: Element, win: View): Input {
  for (const type of ["input", "change"]) element.dispatchEvent(new win.Event(type, { bubbles: true, composed: true }));
  return {};
}

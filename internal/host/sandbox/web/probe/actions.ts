// What a user does with each kind of control.

import type { Action, Target } from "../types.gen.ts";
import type { View } from "./types.ts";

/** Picks another option of a list, moves a slider, or else clicks. */
export function usualAction(element: Element, target: Target, win: View): Action | undefined {
  if (element instanceof win.HTMLSelectElement) {
    const other = [...element.options].find(({ selected, disabled, value }) => !selected && !disabled && value);
    return other && { select: target, option: other.label };
  }
  if (element instanceof win.HTMLInputElement && element.type === "range") {
    const [min, max] = [Number(element.min || 0), Number(element.max || 100)];
    return { fill: target, with: `${min + (max - min) * (element.valueAsNumber > (min + max) / 2 ? 0.25 : 0.75)}` };
  }
  return { click: target };
}

/** Performs a `select` or a `fill`, which no single click does. */
export function setValue(element: Element, action: Action, win: View): true {
  if (element instanceof win.HTMLSelectElement) {
    element.selectedIndex = [...element.options].findIndex(({ label }) => label === (action.option ?? ""));
  } else if (element instanceof win.HTMLInputElement) {
    // React ignores an event after `value` was assigned, but does not watch `valueAsNumber`.
    element.valueAsNumber = Number(action.with);
  }
  for (const type of ["input", "change"]) element.dispatchEvent(new win.Event(type, { bubbles: true, composed: true }));
  return true;
}

// Says what state a control is in, in the words of a scenario's `expectControl`.

import { isDisabled } from "./controls.ts";
import type { Box } from "./survey.ts";

const STATES = {
  checked: "input:checked, [aria-checked=true], [aria-pressed=true]",
  selected: "option:checked, [aria-selected=true], [aria-current]:not([aria-current=false])",
  expanded: "[aria-expanded=true], details[open] > summary",
};

export function statesOf(box: Box): string[] {
  const element = (box.element as Partial<HTMLLabelElement>).control ?? box.element;
  const holding = Object.entries(STATES).filter(([, selector]) => element.matches(selector));
  return [isDisabled({ ...box, element }) ? "disabled" : "enabled", ...holding.map(([state]) => state)];
}

/** A chosen radio button or a pressed toggle may as well be called selected. */
export function isIn(box: Box, state: string): boolean {
  return statesOf(box).some((own) => own === state || (own === "checked" && state === "selected"));
}

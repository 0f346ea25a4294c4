// Spells what a person has put in a field. For a secret, that is a made-up value.

import type { Action } from "../types.gen.ts";
import { isSecret } from "./secret.ts";
import type { Spelled } from "./targets.ts";
import { valueFor } from "./values.ts";

/** By the last word of `autocomplete`. The card's number is the one that payment services keep for tests. */
const STAND_INS = new Map([
  ["one-time-code", "123456"],
  ["cc-number", "4242424242424242"],
  ["cc-csc", "123"],
  ["cc-exp", "12/34"],
  ["cc-exp-month", "12"],
  ["cc-exp-year", "2034"],
]);

export function editOf(field: Element, target: Spelled): Action {
  const value = isSecret(field) && contentOf(field) !== "" ? standInFor(field) : contentOf(field);
  return field.localName === "select" ? { select: target, option: value } : { fill: target, with: value };
}

export function contentOf(field: Element): string {
  const { value, selectedOptions } = field as Partial<HTMLSelectElement>;
  return selectedOptions ? (selectedOptions[0]?.label ?? "") : (value ?? field.textContent);
}

/** It is chosen for an empty copy of the field, so that it owes nothing to the real value. */
export function standInFor(field: Element): string {
  if (field.localName === "select") return [...(field as HTMLSelectElement).options].at(-1)?.label ?? "";
  const blank = Object.assign(field.cloneNode() as HTMLInputElement, { value: "" });
  const purpose = field.getAttribute("autocomplete")?.toLowerCase().trim().split(/\s+/).at(-1) ?? "";
  const known = STAND_INS.get(purpose)?.slice(0, blank.maxLength > 0 ? blank.maxLength : undefined);
  return known ?? valueFor(blank, ["Plum-harbour-42"], false) ?? "";
}

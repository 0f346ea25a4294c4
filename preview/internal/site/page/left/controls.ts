// The controls for single values. Each calls `set` only when the user changes it, and with undefined to leave it out.

import type { Fields } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { h } from "../dom.ts";
import { isNumber, jsonOf, parseExact, prettyJson } from "../json.ts";
import { choicesOf, listOf } from "../schema.ts";

/** The place of a value in the form. */
export interface Slot {
  name: string;
  schema: Fields;
  root: unknown;
  /** An item of a list, or the value of a dictionary's key, cannot be left out. */
  presence: "optional" | "required" | "item";
  depth: number;
  set(value: unknown): void;
}

const PLAIN = { spellcheck: "false", autocomplete: "off" };

function textOf(value: unknown): string {
  return typeof value === "string" ? value : jsonOf(value);
}

function placeholderOf({ default: fallback, examples }: Fields): string | undefined {
  const suggestion = fallback ?? listOf(examples)[0];
  return suggestion === undefined ? undefined : textOf(suggestion).split("\n")[0];
}

export function choiceControl({ schema, presence, set }: Slot, value: unknown): HTMLElement {
  const choices = [...(presence === "item" ? [] : [undefined]), ...choicesOf(schema)];
  const unset = schema.default === undefined ? "(not set)" : `(default: ${textOf(schema.default)})`;
  const options = choices.map((choice) => {
    const selected =
      choice === undefined ? value === undefined : value !== undefined && jsonOf(choice) === jsonOf(value);
    return h("option", { selected }, choice === undefined ? unset : textOf(choice));
  });
  const element: HTMLSelectElement = h("select", { onchange: () => set(choices[element.selectedIndex]) }, ...options);
  return element;
}

/** A text area, since an input would drop line breaks. While it holds one line, Enter submits as in an input. */
export function textControl({ schema, presence, set }: Slot, value: string | undefined): HTMLElement {
  const element = h("textarea", { rows: 1, ...PLAIN });
  const show = (text: string | undefined) => {
    element.placeholder = text === "" ? "(empty text)" : (placeholderOf(schema) ?? "");
  };
  element.value = value ?? "";
  show(value);
  element.addEventListener("input", () => {
    const text = element.value === "" && presence === "optional" ? undefined : element.value;
    show(text);
    set(text);
  });
  element.addEventListener("keydown", (event) => {
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing);
    if (event.key !== "Enter" || !isPlain || element.value.includes("\n")) return;
    event.preventDefault();
    element.form?.requestSubmit();
  });
  return element;
}

/** A text input, since a number input would round what is typed, and change under the mouse's wheel. */
export function numberControl(slot: Slot, value: unknown): HTMLElement {
  const element = h("input", { type: "text", inputmode: "decimal", placeholder: placeholderOf(slot.schema), ...PLAIN });
  element.value = value === undefined ? "" : jsonOf(value);
  return parsing(element, slot, "not a number", isNumber);
}

export function jsonControl(slot: Slot, value: unknown): HTMLElement {
  const text = value !== undefined && prettyJson(value);
  const element = h("textarea", { class: "code", rows: 1, placeholder: "JSON", ...PLAIN }, text);
  return parsing(element, slot, "not valid JSON", () => true);
}

/** Reads a control as JSON. While it cannot be read the control is invalid, and the form is not sent. */
function parsing(
  control: HTMLInputElement | HTMLTextAreaElement,
  { name, presence, set }: Slot,
  fault: string,
  isRight: (value: unknown) => boolean,
): HTMLElement {
  control.addEventListener("input", () => {
    const value = tryParsing(control.value);
    const isReadable = value === undefined ? control.value.trim() === "" && presence !== "item" : isRight(value);
    control.setCustomValidity(isReadable ? "" : `${name}: ${fault}.`);
    if (isReadable) set(value);
  });
  return control;
}

function tryParsing(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    return undefined;
  }
}

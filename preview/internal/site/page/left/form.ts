// Builds a form from a JSON Schema. What a form cannot express gets a box for JSON, so no value is ever lost.

import { type Fields, isFields, messageOf } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { prettyJson } from "../content.ts";
import { button, h, icon, iconButton, labelFor, newId } from "../dom.ts";
import { choicesOf, listOf, propertiesOf, resolve, typeOf } from "../schema.ts";

/** Past these, as in a schema that refers to itself or a very long list, the value is edited as JSON. */
const MAX_DEPTH = 4;
const MAX_ITEMS = 50;

export interface Field {
  element: HTMLElement;
  /** Returns undefined for a value that is left out. Throws if it cannot be read. */
  read(): unknown;
}

/** The place of a value in the form. */
interface Slot {
  name: string;
  schema: Fields;
  root: unknown;
  required: boolean;
  depth: number;
}

export function argumentsField(root: unknown, value: Fields): Field {
  return propertiesField({ name: "", schema: resolve(root, root), root, required: true, depth: 0 }, value);
}

export function jsonField(name: string, value: unknown): Field & { element: HTMLTextAreaElement } {
  const element = h("textarea", { class: "code", spellcheck: "false" }, value !== undefined && prettyJson(value));
  const read = () => {
    try {
      return element.value.trim() === "" ? undefined : JSON.parse(element.value);
    } catch (error) {
      element.focus();
      throw new Error(`${name}: not valid JSON. ${messageOf(error)}`);
    }
  };
  return { element, read };
}

function field(slot: Slot, value: unknown): Field {
  const type = typeOf(slot.schema);
  const choices = type === "boolean" ? [true, false] : choicesOf(slot.schema);
  const fits = (test: (value: unknown) => boolean) => value === undefined || test(value);
  const canNest = slot.depth < MAX_DEPTH;

  if (choices.length > 0 && fits((given) => choices.includes(given)))
    return labelled(slot, choiceField(slot, choices, value));
  if (type === "string" && fits((given) => typeof given === "string"))
    return labelled(slot, textField(slot, value as string));
  if ((type === "number" || type === "integer") && fits(Number.isFinite))
    return labelled(slot, numberField(slot, value as number));
  if (type === "object" && canNest && propertiesOf(slot.schema).length > 0 && fits(isFields)) {
    return grouped(slot, propertiesField(slot, value as Fields));
  }
  if (
    type === "array" &&
    canNest &&
    isFields(slot.schema.items) &&
    fits((given) => Array.isArray(given) && given.length <= MAX_ITEMS)
  ) {
    return grouped(slot, listField(slot, value as unknown[]));
  }
  const json = jsonField(slot.name, value);
  json.element.placeholder = "JSON";
  return labelled(slot, json);
}

function description({ schema }: Slot, described: HTMLElement): HTMLElement | undefined {
  if (typeof schema.description !== "string") return undefined;
  const element = h("p", { class: "hint clamped", id: newId(), title: schema.description }, schema.description);
  described.setAttribute("aria-describedby", element.id);
  return element;
}

function labelled(slot: Slot, { element: control, read }: Field): Field {
  control.ariaRequired = String(slot.required);
  const className = slot.required ? "field required" : "field";
  return {
    element: h("div", { class: className }, labelFor(control, slot.name), control, description(slot, control)),
    read,
  };
}

function grouped(slot: Slot, { element: body, read }: Field): Field {
  const element = h("fieldset", { class: slot.required ? "field required" : "field" }, h("legend", {}, slot.name));
  element.append(description(slot, element) ?? "", body);
  return { element, read };
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function placeholderOf(schema: Fields): string | undefined {
  const suggestion = schema.default ?? listOf(schema.examples)[0];
  return suggestion === undefined ? undefined : textOf(suggestion).split("\n")[0];
}

function choiceField({ schema, required }: Slot, choices: unknown[], value: unknown): Field {
  const all = required ? choices : [undefined, ...choices];
  const unset = schema.default === undefined ? "(not set)" : `(default: ${textOf(schema.default)})`;
  const text = (choice: unknown) => (choice === undefined ? unset : textOf(choice));
  const element = h("select", {}, ...all.map((choice) => h("option", { selected: choice === value }, text(choice))));
  return { element, read: () => all[element.selectedIndex] };
}

function textField({ schema, required }: Slot, value: string | undefined): Field {
  const attributes = { placeholder: placeholderOf(schema), spellcheck: "false", autocomplete: "off" };
  // An input would drop line breaks, and hide most of a long value.
  const isLong = value !== undefined && (value.length > 24 || /[\r\n]/.test(value));
  const element = isLong ? h("textarea", attributes) : h("input", { type: "text", ...attributes });
  element.value = value ?? "";
  return { element, read: () => (element.value !== "" || required || value === "" ? element.value : undefined) };
}

function numberField({ name, schema }: Slot, value: number | undefined): Field {
  const bound = (limit: unknown) => typeof limit === "number" && limit;
  const step = typeOf(schema) === "integer" ? 1 : "any";
  const element = h("input", {
    type: "number",
    placeholder: placeholderOf(schema),
    step,
    min: bound(schema.minimum),
    max: bound(schema.maximum),
    value,
  });
  const read = () => {
    if (element.validity.badInput) throw new Error(`${name}: not a number.`);
    return element.value === "" ? undefined : element.valueAsNumber;
  };
  return { element, read };
}

function propertiesField(slot: Slot, value: Fields | undefined): Field {
  const { root, depth } = slot;
  // Nothing is required of an object that is itself left out.
  const isPresent = slot.required || value !== undefined;
  const properties = propertiesOf(slot.schema);
  const unlisted = Object.keys(value ?? {}).filter((key) => !properties.some((property) => property.key === key));
  const fields = [...properties, ...unlisted.map((key) => ({ key, schema: {}, required: false }))].map(
    ({ key, schema, required }) => {
      const inner = {
        name: key,
        schema: resolve(schema, root),
        root,
        required: required && isPresent,
        depth: depth + 1,
      };
      return { key, ...field(inner, value && Object.hasOwn(value, key) ? value[key] : undefined) };
    },
  );
  const read = () => {
    const entries = fields.map(({ key, read }) => [key, read()]).filter(([, each]) => each !== undefined);
    return entries.length > 0 || isPresent ? Object.fromEntries(entries) : undefined;
  };
  return { element: h("div", { class: "fields" }, ...fields.map(({ element }) => element)), read };
}

function listField(slot: Slot, value: unknown[] | undefined): Field {
  const { name, root, depth } = slot;
  const items = new Set<Field>();
  let lastNumber = 0;
  const add = (given?: unknown) => {
    const itemName = `${name} ${++lastNumber}`;
    const item = field(
      { name: itemName, schema: resolve(slot.schema.items, root), root, required: true, depth: depth + 1 },
      given,
    );
    const remove = iconButton("close", `Remove ${itemName}`, () => {
      items.delete(item);
      row.remove();
      adder.focus();
    });
    const row = h("div", { class: "item" }, item.element, remove);
    items.add(item);
    adder.before(row);
    return row;
  };
  const adder = button(icon("plus"), () => add().querySelector<HTMLElement>("input, select, textarea")?.focus(), {
    class: "button quiet adder",
  });
  adder.append(`Add to ${name}`);
  const element = h("div", { class: "fields" }, adder);
  for (const given of value ?? []) add(given);
  const read = () => {
    const values = [...items].map((item) => item.read()).filter((each) => each !== undefined);
    return values.length > 0 || slot.required || value?.length === 0 ? values : undefined;
  };
  return { element, read };
}

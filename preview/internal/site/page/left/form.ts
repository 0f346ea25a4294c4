// Builds a form from a JSON Schema. The form edits a value and is never read back, so what the
// user leaves alone stays exactly as it was. What no field can show gets a box for JSON.

import { type Fields, isFields } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { hint } from "../content.ts";
import { button, type Child, fill, h, icon, iconButton, labelFor, newId } from "../dom.ts";
import { isObject } from "../json.ts";
import {
  blankOf,
  choicesOf,
  demandsOf,
  itemsOf,
  propertiesOf,
  resolve,
  titleOf,
  variantFor,
  variantsOf,
} from "../schema.ts";
import { choiceControl, jsonControl, numberControl, type Slot, textControl } from "./controls.ts";

/** Past these, as in a schema that refers to itself or a very long list, the value is edited as JSON. */
const MAX_DEPTH = 6;
const MAX_ITEMS = 50;

export function argumentsForm(root: unknown, value: Fields, set: (value: unknown) => void): HTMLElement {
  const slot: Slot = { name: "arguments", schema: resolve(root, root), root, presence: "item", depth: 0, set };
  if (variantsOf(slot.schema, root).length > 1) return field(slot, value);
  const isBare = propertiesOf(slot.schema).length + Object.keys(value).length === 0;
  if (isBare && !isFields(slot.schema.additionalProperties)) return hint("This tool lists no arguments.");
  return objectBody(slot, value);
}

function slotIn(parent: Slot, name: string, schema: unknown, presence: Slot["presence"], set: Slot["set"]): Slot {
  return { name, schema: resolve(schema, parent.root), root: parent.root, presence, depth: parent.depth + 1, set };
}

function blankFor(schema: unknown, root: unknown): unknown {
  return blankOf(variantsOf(resolve(schema, root), root)[0] ?? {}, root);
}

function focusIn(element: Element): void {
  const controls = [".field-body :is(input, select, textarea)", "input, select, textarea", "button"];
  controls.flatMap((selector) => element.querySelector<HTMLElement>(selector) ?? [])[0]?.focus();
}

function adder(text: string, add: () => void): HTMLElement {
  const element = button(icon("plus"), add, { class: "button quiet adder" });
  element.append(h("span", {}, text));
  return element;
}

/** One value with its name, a choice of its type if there is one, and its description. */
function field(slot: Slot, initial: unknown, action?: Child): HTMLElement {
  const { name, schema, root, presence } = slot;
  const variants = variantsOf(schema, root);
  const element = h("div", { class: presence === "required" ? "field required" : "field" });
  let variant = initial === undefined ? variants[0] : variantFor(variants, initial, root);

  const options = variants.map((each) => h("option", {}, titleOf(each, root)));
  const chooser = h("select", { class: "variant", "aria-label": `Type of ${name}` }, ...options);
  if (!variant) chooser.append(h("option", {}, "JSON"));
  chooser.selectedIndex = variant ? variants.indexOf(variant) : variants.length;
  chooser.addEventListener("change", () => {
    variant = variants[chooser.selectedIndex];
    const isTyped = choicesOf(variant ?? {}).length > 0 || !["null", "object", "array"].includes(String(variant?.type));
    replace(isTyped && presence !== "item" ? undefined : blankOf(variant ?? {}, root));
    chooser.focus();
  });

  const replace = (value: unknown) => {
    slot.set(value);
    draw(value);
  };
  const replaceAndFocus = (value: unknown) => {
    replace(value);
    focusIn(element);
  };
  const draw = (value: unknown) => {
    const body = bodyOf({ ...slot, schema: variant ?? {} }, value, replaceAndFocus);
    const isControl = body.matches("input, select, textarea");
    const label = isControl ? labelFor(body, name) : h("span", { id: newId() }, name);
    const demands = variant
      ? demandsOf(variant)
      : `expected: ${variants.map((each) => titleOf(each, root)).join(" or ")}`;
    const notes = notesOf(variants[0]?.type || choicesOf(variants[0] ?? {}).length > 0 ? demands : "", schema);
    body.setAttribute("aria-describedby", notes.id);
    if (isControl) body.ariaRequired = String(presence === "required");
    else body.setAttribute("aria-labelledby", label.id);
    const canRemove = !isControl && value !== undefined && presence === "optional";
    const remover = canRemove && iconButton("close", `Remove ${name}`, () => replaceAndFocus(undefined));
    const head = h("div", { class: "field-head" }, label, variants.length > 1 && chooser, action ?? remover);
    const wrapped = h("div", { class: "field-body" }, body);
    fill(element, head, ...(isControl ? [wrapped, notes] : [notes, wrapped]));
  };
  draw(initial);
  return element;
}

function notesOf(demands: string, { description }: Fields): HTMLElement {
  return h(
    "div",
    { class: "notes", id: newId() },
    demands && h("p", { class: "hint demands" }, demands),
    typeof description === "string" && h("p", { class: "hint clamped", title: description }, description),
  );
}

/** `replace` sets the value and draws its field anew. */
function bodyOf(slot: Slot, value: unknown, replace: (value: unknown) => void): HTMLElement {
  const { name, schema, root, presence, depth } = slot;
  const { type } = schema;
  if (choicesOf(schema).length > 0) return choiceControl(slot, value);
  if (type === "string") return textControl(slot, value as string | undefined);
  if (type === "number" || type === "integer") return numberControl(slot, value);

  const isSmall = depth < MAX_DEPTH && Object.keys(value ?? {}).length <= MAX_ITEMS + propertiesOf(schema).length;
  if (!(type === "null" || ((type === "object" || type === "array") && isSmall))) return jsonControl(slot, value);
  const growsFreely = type !== "null" && itemsOf(schema).places.length + propertiesOf(schema).length === 0;
  const isOpen = value !== undefined || growsFreely || (type === "object" && presence === "required");
  if (!isOpen)
    return h(
      "div",
      { role: "group" },
      adder(`Set ${name}`, () => replace(blankOf(schema, root))),
    );
  if (type === "null") return h("div", { role: "group", class: "code null" }, "null");
  return type === "array" ? arrayBody(slot, value as unknown[] | undefined) : objectBody(slot, value);
}

/** A list or a dictionary that the user has emptied goes back to being left out, if that is how it began. */
function isLeftOut({ presence }: Slot, initial: unknown, size: number): boolean {
  return presence === "optional" && initial === undefined && size === 0;
}

function objectBody(slot: Slot, value: unknown): HTMLElement {
  const { name, schema, root } = slot;
  const entries = new Map(Object.entries(isObject(value) ? value : {}));
  const commit = () => slot.set(isLeftOut(slot, value, entries.size) ? undefined : Object.fromEntries(entries));
  const properties = propertiesOf(schema);
  const isListed = (key: string) => properties.some((property) => property.key === key);
  const keyed = (key: string, property: unknown, presence: Slot["presence"]) => {
    const set = (each: unknown) => {
      if (each === undefined) entries.delete(key);
      else entries.set(key, each);
      commit();
    };
    return field(slotIn(slot, key, property, presence, set), entries.get(key));
  };
  const element = h(
    "div",
    { class: "fields", role: "group" },
    ...properties.map(({ key, schema, required }) => keyed(key, schema, required ? "required" : "optional")),
  );
  const unlisted = [...entries.keys()].filter((key) => !isListed(key));
  const rest = schema.additionalProperties ?? Object.values(schema.patternProperties ?? {})[0];
  const describesRest = isFields(rest) && Object.keys(rest).length > 0;
  if (!describesRest && (rest === false || properties.length > 0 || slot.depth === 0)) {
    element.append(...unlisted.map((key) => keyed(key, {}, "optional")));
    return element;
  }

  const keys = choicesOf(resolve(schema.propertyNames, root)).map(String);
  const more = adder(`Add to ${name}`, () => {
    const candidates = [...keys, ...Array.from({ length: entries.size + 1 }, (_, n) => `key${n + 1}`)];
    const key = candidates.find((each) => !entries.has(each)) ?? "";
    entries.set(key, blankFor(rest, root));
    commit();
    addEntry(key).querySelector("input")?.select();
  });
  const addEntry = (key: string) => {
    const row = entryRow(slot, rest, key, { entries, isListed, commit, onRemove: () => more.focus() });
    more.before(row);
    return row;
  };
  element.append(keys.length > 0 ? hint(`Keys: ${keys.join(", ")}`) : "", more);
  for (const key of unlisted) addEntry(key);
  return element;
}

interface Dictionary {
  entries: Map<string, unknown>;
  isListed(key: string): boolean;
  commit(): void;
  onRemove(): void;
}

/** One entry of a dictionary, whose key can be edited too. */
function entryRow(parent: Slot, schema: unknown, key: string, dictionary: Dictionary): HTMLElement {
  const { entries, isListed, commit, onRemove } = dictionary;
  const input = h("input", { type: "text", value: key, spellcheck: "false", autocomplete: "off" });
  input.addEventListener("input", () => {
    const isTaken = input.value !== key && (entries.has(input.value) || isListed(input.value));
    input.setCustomValidity(isTaken ? `${parent.name}: the key "${input.value}" is there twice.` : "");
    if (isTaken) return;
    const value = entries.get(key);
    entries.delete(key);
    key = input.value;
    entries.set(key, value);
    commit();
  });
  const remover = iconButton("close", `Remove this entry of ${parent.name}`, () => {
    entries.delete(key);
    commit();
    row.remove();
    onRemove();
  });
  const set = (value: unknown) => {
    entries.set(key, value);
    commit();
  };
  const row = h(
    "div",
    { class: "entry" },
    h("div", { class: "field" }, h("div", { class: "field-head" }, labelFor(input, "key"), remover), input),
    field(slotIn(parent, "value", schema, "item", set), entries.get(key)),
  );
  return row;
}

function arrayBody(slot: Slot, value: unknown[] | undefined): HTMLElement {
  const { name, schema, root } = slot;
  const { places, rest } = itemsOf(schema);
  const items = [...(value ?? [])];
  const element = h("div", { class: "fields", role: "group" });
  const commit = () => slot.set(isLeftOut(slot, value, items.length) ? undefined : [...items]);
  const schemaAt = (index: number) => places[index] ?? rest;
  const item = (index: number) => {
    const itemName = `${name} ${index + 1}`;
    const set = (each: unknown) => {
      items[index] = each;
      commit();
    };
    const remove = () => {
      items.splice(index, 1);
      commit();
      draw();
      element.querySelector<HTMLElement>(":scope > .adder")?.focus();
    };
    const remover = index >= places.length && iconButton("close", `Remove ${itemName}`, remove);
    const row = field(slotIn(slot, itemName, schemaAt(index), "item", set), items[index], remover);
    row.classList.add("item");
    return row;
  };
  const add = () => {
    items.push(blankFor(schemaAt(items.length), root));
    commit();
    draw();
    focusIn(element.children[items.length - 1] ?? element);
  };
  const draw = () => {
    const canGrow = places.length === 0 || items.length < places.length || isFields(rest);
    fill(element, ...items.map((_, index) => item(index)), canGrow && adder(`Add to ${name}`, add));
  };
  draw();
  return element;
}

// Reads as much of JSON Schema as a form needs. A server's schema may be anything, so nothing here assumes a shape.

import { type Fields, isFields } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { isNumber, isObject, jsonOf } from "./json.ts";

/** Bounds on following references, and on opening up unions within unions. */
const MAX_HOPS = 16;
const MAX_NESTED_UNIONS = 3;

/** Follows `$ref` within `root`, and merges the parts of an `allOf`. */
export function resolve(schema: unknown, root: unknown, budget = { hops: MAX_HOPS }): Fields {
  if (!isFields(schema)) return {};
  const { $ref, allOf, ...own } = schema;
  const parts = [...(typeof $ref === "string" ? [pointedAt($ref, root)] : []), ...listOf(allOf)];
  return [...parts.map((part) => (budget.hops-- > 0 ? resolve(part, root, budget) : {})), own].reduce(merged);
}

function merged(a: Fields, b: Fields): Fields {
  const both = { ...a, ...b };
  if (isFields(a.properties) && isFields(b.properties)) both.properties = { ...a.properties, ...b.properties };
  if (a.required && b.required) both.required = [...listOf(a.required), ...listOf(b.required)];
  return both;
}

function pointedAt(reference: string, root: unknown): unknown {
  if (!reference.startsWith("#")) return undefined;
  const steps = reference.split("/").slice(1);
  return steps.reduce(
    (at, step) => (at instanceof Object ? (at as Fields)[step.replaceAll("~1", "/").replaceAll("~0", "~")] : undefined),
    root,
  );
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The kinds of value that a schema allows, each with at most one type. All its listed values make one kind. */
export function variantsOf(schema: Fields, root: unknown): Fields[] {
  const variants = branchesOf(schema, root, MAX_NESTED_UNIONS);
  const listed = variants.filter((variant) => choicesOf(variant).length > 0);
  const others = variants.filter((variant) => !listed.includes(variant));
  const nulls = others.filter(({ type }) => type === "null");
  const rest = others.filter(({ type }) => type !== "null");
  if (listed.length === 0) return [...rest, ...nulls.slice(0, 1)];
  const choices = new Set([...listed.flatMap(choicesOf), ...nulls.map(() => null)]);
  return [{ enum: [...choices], default: schema.default }, ...rest];
}

function branchesOf(schema: Fields, root: unknown, depth: number): Fields[] {
  const { anyOf, oneOf, nullable, title: _, ...common } = schema;
  const branches = depth > 0 ? listOf(anyOf ?? oneOf).map((branch) => resolve(branch, root)) : [];
  const own =
    branches.length > 0
      ? branches.flatMap((branch) => branchesOf(merged(common, branch), root, depth - 1))
      : [schema.type ?? impliedType(schema)].flat().map((type) => ({ ...schema, type }));
  return nullable === true ? [...own, { type: "null" }] : own;
}

function impliedType(schema: Fields): string | undefined {
  if (schema.properties || isFields(schema.additionalProperties)) return "object";
  return schema.items || schema.prefixItems ? "array" : undefined;
}

/** The values that a schema lists, if it lists them. */
export function choicesOf(schema: Fields): unknown[] {
  if ("const" in schema) return [schema.const];
  return schema.type === "boolean" && !schema.enum ? [true, false] : listOf(schema.enum);
}

export function propertiesOf(schema: Fields): { key: string; schema: unknown; required: boolean }[] {
  const required = listOf(schema.required);
  const properties = Object.entries(isFields(schema.properties) ? schema.properties : {});
  return properties.map(([key, property]) => ({ key, schema: property, required: required.includes(key) }));
}

/** The schemas of a tuple's places, and that of any further items. */
export function itemsOf({ prefixItems, items, additionalItems }: Fields): { places: unknown[]; rest: unknown } {
  if (Array.isArray(items)) return { places: items, rest: additionalItems };
  return { places: listOf(prefixItems), rest: items };
}

/** The properties that can have only one value, by which a union's objects are told apart. */
function tagsOf(schema: Fields, root: unknown): [key: string, value: unknown][] {
  return propertiesOf(schema).flatMap(({ key, schema: property }) => {
    const choices = choicesOf(resolve(property, root));
    return choices.length === 1 ? [[key, choices[0]]] : [];
  });
}

/** Whether a variant's field can show a value. It says nothing of whether the value is valid. */
export function fits(variant: Fields, value: unknown): boolean {
  const choices = choicesOf(variant);
  if (choices.length > 0) return choices.some((choice) => jsonOf(choice) === jsonOf(value));
  switch (variant.type) {
    case "null":
      return value === null;
    case "string":
      return typeof value === "string";
    case "integer":
    case "number":
      return isNumber(value);
    case "array":
      return Array.isArray(value);
    default:
      return variant.type === "object" && isObject(value);
  }
}

/** The variant that a value is most like, if it fits any. */
export function variantFor(variants: Fields[], value: unknown, root: unknown): Fields | undefined {
  const likeness = (variant: Fields) => {
    if (!isObject(value)) return 0;
    const shared = propertiesOf(variant).filter(({ key }) => key in value).length;
    return tagsOf(variant, root).some(([key, tag]) => key in value && value[key] !== tag) ? -1 : shared;
  };
  return variants.filter((variant) => fits(variant, value)).toSorted((a, b) => likeness(b) - likeness(a))[0];
}

/** The least value of a variant, for a place that cannot be left empty. */
export function blankOf(variant: Fields, root: unknown, depth = MAX_NESTED_UNIONS): unknown {
  const choices = choicesOf(variant);
  if (choices.length > 0) return choices[0];
  if (variant.type === "object") return Object.fromEntries(tagsOf(variant, root));
  if (variant.type === "array") {
    const places = depth > 0 ? itemsOf(variant).places : [];
    return places.map((place) => blankOf(variantsOf(resolve(place, root), root)[0] ?? {}, root, depth - 1));
  }
  if (variant.type === "integer" || variant.type === "number") return 0;
  return variant.type === "string" ? "" : null;
}

/** A few words that tell a variant from its fellows. */
export function titleOf(variant: Fields, root: unknown): string {
  if (choicesOf(variant).length > 0) return "choice";
  const [tag] = tagsOf(variant, root);
  const keys = propertiesOf(variant).map(({ key }) => key);
  if (tag) return `${tag[0]}: ${tag[1]}`;
  return keys.length > 0 ? `{${keys.join(", ")}}` : String(variant.format ?? variant.type ?? "JSON");
}

const FORMAT_EXAMPLES = new Map<unknown, string>([
  ["date", "YYYY-MM-DD"],
  ["date-time", "YYYY-MM-DDThh:mm:ssZ"],
  ["time", "hh:mm:ssZ"],
  ["duration", "such as P3DT4H"],
]);

/** What a variant asks of a value that its field does not show, such as "integer · 1 to 10". */
export function demandsOf(variant: Fields): string {
  const { type, format, pattern, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf } = variant;
  const example = FORMAT_EXAMPLES.get(format);
  return [
    (type === "integer" || type === "number") && type,
    typeof format === "string" && (example ? `${format}, ${example}` : format),
    range(variant.minimum, variant.maximum),
    typeof above === "number" && `over ${above}`,
    typeof below === "number" && `under ${below}`,
    typeof multipleOf === "number" && `in steps of ${multipleOf}`,
    range(variant.minLength, variant.maxLength, " character"),
    range(variant.minItems, variant.maxItems, " item"),
    typeof pattern === "string" && `matches ${pattern}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function range(least: unknown, most: unknown, unit = ""): string | false {
  // Some generators give every integer the bounds of a double.
  const isBound = (limit: unknown) => typeof limit === "number" && Math.abs(limit) < Number.MAX_SAFE_INTEGER;
  const amount = (limit: unknown) => `${limit}${unit}${unit && limit !== 1 ? "s" : ""}`;
  if (isBound(least) && isBound(most)) return least === most ? amount(most) : `${least} to ${amount(most)}`;
  return isBound(least) ? `at least ${amount(least)}` : isBound(most) && `at most ${amount(most)}`;
}

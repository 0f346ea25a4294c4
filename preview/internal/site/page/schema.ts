// Reads as much of JSON Schema as a form needs. A server's schema may be anything, so nothing here assumes a shape.

import { type Fields, isFields } from "mcpapp/internal/host/sandbox/web/protocol.ts";

const MAX_HOPS = 16;

/** Follows `$ref` within `root`, and sees through an `allOf` of one and a choice between one type and null. */
export function resolve(schema: unknown, root: unknown): Fields {
  let resolved = isFields(schema) ? schema : {};
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const { $ref, anyOf, oneOf, allOf, ...rest } = resolved;
    const choices = listOf(anyOf ?? oneOf ?? allOf).filter((choice) => !isFields(choice) || choice.type !== "null");
    const inner = typeof $ref === "string" ? pointedAt($ref, root) : choices.length === 1 && choices[0];
    if (!isFields(inner)) break;
    resolved = { ...inner, ...rest };
  }
  return resolved;
}

function pointedAt(reference: string, root: unknown): unknown {
  if (!reference.startsWith("#")) return undefined;
  const steps = reference.split("/").slice(1);
  return steps.reduce(
    (at, step) => (isFields(at) ? at[step.replaceAll("~1", "/").replaceAll("~0", "~")] : undefined),
    root,
  );
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The one type that a schema allows besides null, if there is just one. */
export function typeOf(schema: Fields): unknown {
  const types = [schema.type ?? (schema.properties && "object")].flat().filter((type) => type !== "null");
  return types.length === 1 ? types[0] : undefined;
}

/** The values that a schema lists, if it lists them. */
export function choicesOf(schema: Fields): unknown[] {
  const branches = listOf(schema.oneOf ?? schema.anyOf);
  if (branches.length > 0 && branches.every((branch) => isFields(branch) && "const" in branch)) {
    return branches.map((branch) => (branch as Fields).const);
  }
  return "const" in schema ? [schema.const] : listOf(schema.enum);
}

export function propertiesOf(schema: Fields): { key: string; schema: unknown; required: boolean }[] {
  const required = listOf(schema.required);
  const properties = Object.entries(isFields(schema.properties) ? schema.properties : {});
  return properties.map(([key, property]) => ({ key, schema: property, required: required.includes(key) }));
}

/** The defaults of a schema's own properties. */
export function defaultsOf(root: unknown): Fields {
  const defaults = propertiesOf(resolve(root, root)).map(({ key, schema }) => [key, resolve(schema, root).default]);
  return Object.fromEntries(defaults.filter(([, value]) => value !== undefined && value !== null));
}

// JSON whose numbers stay as they were written, however long. JSON.stringify writes such a value back unchanged.

import { type Fields, isFields, messageOf } from "mcpapp/internal/host/sandbox/web/protocol.ts";

declare global {
  interface JSON {
    rawJSON(text: string): unknown;
    isRawJSON(value: unknown): boolean;
  }
}

export function parseExact(text: string): unknown {
  return JSON.parse(text, (_, value, context?: { source: string }) =>
    typeof value === "number" && context && String(value) !== context.source ? JSON.rawJSON(context.source) : value,
  );
}

export function isNumber(value: unknown): boolean {
  return typeof value === "number" || (isFields(value) && "rawJSON" in value && JSON.isRawJSON(value));
}

export function isObject(value: unknown): value is Fields {
  return isFields(value) && !isNumber(value);
}

/** Reads a text that must be a JSON object, or blank. `name` is for the error. */
export function objectIn(text: string, name: string): Fields | undefined {
  if (text.trim() === "") return undefined;
  let value: unknown;
  try {
    value = parseExact(text);
  } catch (error) {
    throw new Error(`${name}: not valid JSON. ${messageOf(error)}`);
  }
  if (!isObject(value)) throw new Error(`${name}: must be a JSON object.`);
  return value;
}

export function prettyJson(value: unknown): string {
  return jsonOf(value, 2);
}

export function jsonOf(value: unknown, indent = 0): string {
  try {
    return JSON.stringify(value, null, indent) ?? "null";
  } catch {
    return '"(this value cannot be written as JSON)"'; // postMessage also carries cycles and big integers
  }
}

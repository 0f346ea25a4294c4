// Finding the data of a tool that has no structuredContent, or may have none.

import { isNested } from "./format.ts";
import { type ToolResult, textOf } from "./result.ts";

/** Returns the object or the list that a text spells in JSON, and any other text as it is. */
export function parsed(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** Returns whatever a result holds, or throws its text if it is an error. */
export function contentOf<T>(result: ToolResult): T {
  if (result.isError) throw new Error(textOf(result) || "The tool failed.");
  // Python's SDK sends each item of a list as a block of its own.
  const items = (result.content ?? []).flatMap((block) => block.text ?? []).map(parsed);
  const isList = items.length > 1 && items.every((item) => typeof item !== "string");
  return (result.structuredContent ?? (isList ? items : textOf(result))) as T;
}

/** Returns the JSON that a result holds, even in a text. It throws a text that is something else. */
export function jsonOf<T>(result: ToolResult): T {
  const content = contentOf(result);
  const text = unwrapped(content);
  // Python's SDKs send no text at all for an empty list.
  const data = typeof text === "string" ? parsed(text || "[]") : content;
  if (typeof data === "string") throw new Error(data);
  return data as T;
}

/** Python's SDKs wrap what is no object. */
export function unwrapped(value: unknown): unknown {
  return isNested(value) && "result" in value && Object.keys(value).length === 1 ? value.result : value;
}

/** Returns what data holds beside some keys. A type that came from one result may not cover the next. */
export function otherThan(data: object, keys: string[]): object {
  if (Array.isArray(data) && data.length > 0) return data;
  return Object.fromEntries(Object.entries(data).filter(([key]) => !keys.includes(key)));
}

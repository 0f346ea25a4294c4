// Finding the data of a tool that has no structuredContent, or may have none.

import { type ToolResult, textOf } from "./result.ts";

/** Returns the object or the list that a text spells in JSON, and any other text as it is. */
export function parsed(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** Returns the JSON in a result's text, or throws the text if it is something else. */
export function jsonOf<T>(result: ToolResult): T {
  // Python's SDKs send no text at all for an empty list.
  const data = parsed(textOf(result) || "[]");
  if (result.isError || typeof data === "string") throw new Error(textOf(result) || "The tool failed.");
  return data as T;
}

/** Returns whatever a result holds, or throws its text if it is an error. */
export function contentOf(result: ToolResult): unknown {
  if (result.isError) throw new Error(textOf(result) || "The tool failed.");
  // Python's SDK sends each item of a list as a block of its own.
  const items = (result.content ?? []).flatMap((block) => block.text ?? []).map(parsed);
  const isList = items.length > 1 && items.every((item) => typeof item !== "string");
  return result.structuredContent ?? (isList ? items : textOf(result));
}

// Reading what a tool returned.

export interface ToolResult {
  content?: { type: string; text?: string }[];
  structuredContent?: unknown;
  isError?: boolean;
}

export function textOf(result: ToolResult): string {
  return (result.content ?? []).flatMap((block) => block.text ?? []).join("\n");
}

/** Returns a result's data, which the tool's output schema makes a T, or throws its text if there is none. */
export function dataOf<T>(result: ToolResult): T {
  if (result.isError || !result.structuredContent) throw new Error(textOf(result) || "The tool returned nothing.");
  return result.structuredContent as T;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

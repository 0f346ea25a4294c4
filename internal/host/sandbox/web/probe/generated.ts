// Reads the content that style sheets put before and after an element.

import type { View } from "./types.ts";

export type Pseudo = "::before" | "::after";

/** A pseudo-element that is rendered. */
export interface Generated {
  style: CSSStyleDeclaration;
  /** Its strings. A counter's value cannot be read. */
  text: string;
  /** What it says to screen readers instead, as in `content: "★" / "Starred"`. */
  alternative: string | undefined;
}

/** A function such as `url("…")`, a string, or the slash before the alternative. */
const TOKEN = /[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^")])*\)|"((?:[^"\\]|\\.)*)"|\//g;

export function generatedBy(element: Element, pseudo: Pseudo, win: View): Generated | undefined {
  const style = win.getComputedStyle(element, pseudo);
  const { content } = style;
  if (content === "none" || content === "normal" || style.display === "none") return undefined;
  const parts = [""];
  for (const [token, quoted = ""] of content.matchAll(TOKEN)) {
    if (token === "/") parts.push("");
    else parts[parts.length - 1] += unquote(quoted);
  }
  return { style, text: parts[0] ?? "", alternative: parts[1] };
}

/** A browser writes only quotes, backslashes and control characters as escapes. */
function unquote(quoted: string): string {
  return quoted.replace(/\\(?:[\da-f]{1,6} ?|(.))/gi, (_, literal = " ") => literal);
}

// Reads the content that style sheets put before and after an element.

import { memoized } from "./survey.ts";

export const PSEUDOS = ["::before", "::after"] as const;
type Pseudo = (typeof PSEUDOS)[number];

/** A pseudo-element that is rendered. */
export interface Generated {
  pseudo: Pseudo;
  style: CSSStyleDeclaration;
  /** Its strings. A counter's value cannot be read. */
  text: string;
  /** What it says to screen readers instead, as in `content: "★" / "Starred"`. */
  alternative: string | undefined;
}

/** A function such as `url("…")`, a string, or the slash before the alternative. */
const TOKEN = /[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^")])*\)|"((?:[^"\\]|\\.)*)"|\//g;

/** The pseudo-elements of a box that can be seen. */
export const generatedIn = memoized(({ element }) =>
  PSEUDOS.flatMap((pseudo) => generatedBy(element, pseudo) ?? []).filter(
    ({ style }) => style.visibility === "visible" && style.opacity !== "0",
  ),
);

export function generatedBy(element: Element, pseudo: Pseudo): Generated | undefined {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (content === "none" || content === "normal" || style.display === "none") return undefined;
  const parts = [""];
  for (const [token, quoted = ""] of content.matchAll(TOKEN)) {
    if (token === "/") parts.push("");
    else parts[parts.length - 1] += unquote(quoted);
  }
  return { pseudo, style, text: parts[0] ?? "", alternative: parts[1] };
}

/** A browser writes only quotes, backslashes and control characters as escapes. */
function unquote(quoted: string): string {
  return quoted.replace(/\\(?:[\da-f]{1,6} ?|(.))/gi, (_, literal = " ") => literal);
}

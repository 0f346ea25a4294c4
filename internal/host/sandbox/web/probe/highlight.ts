// Marks values in a view. It uses CSS highlights, so the view's document stays as its framework left it.

import type { Piece, Survey } from "./survey.ts";
import { blocksOf } from "./text.ts";
import type { Tree } from "./tree.ts";

const NAME = "mcpapp-hidden";
const STYLE = `::highlight(${NAME}) { background: #ffd54a; color: #1c1c1c; text-decoration: underline wavy #b3261e }`;

export class Highlighter {
  #removeStyle = () => {};

  constructor(readonly tree: Tree) {}

  /** Marks `values` in place of earlier ones, and returns how many marks it made. */
  mark(values: string[], found: Survey): number {
    const { win } = this.tree;
    const patterns = values.filter((value) => value.trim() !== "").map(patternFor);
    const ranges = blocksOf(found).flatMap((block) => {
      const text = block.map(({ node }) => node.data).join("");
      return patterns.flatMap((pattern) =>
        [...text.matchAll(pattern)].map((match) => rangeOf(match, block, win.document)),
      );
    });
    this.#removeStyle();
    this.#removeStyle = ranges.length > 0 ? this.tree.adopt(STYLE) : () => {};
    win.CSS.highlights.set(NAME, new win.Highlight(...ranges));
    return ranges.length;
  }
}

/** Matches a value however it is spaced, but not inside a longer number. */
function patternFor(value: string): RegExp {
  const words = value.trim().split(/\s+/);
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(?<!\\d[.,]?)${escaped.join("\\s*")}(?![.,]?\\d)`, "g");
}

function rangeOf(match: RegExpExecArray, block: Piece[], document: Document): Range {
  const range = document.createRange();
  const [start, end] = [match.index, match.index + match[0].length];
  let offset = 0;
  for (const { node } of block) {
    if (start >= offset && start < offset + node.length) range.setStart(node, start - offset);
    if (end > offset && end <= offset + node.length) range.setEnd(node, end - offset);
    offset += node.length;
  }
  return range;
}

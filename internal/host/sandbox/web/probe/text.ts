// Reads a view's text, line by line.

import type { Canvases } from "./canvas.ts";
import { generatedIn } from "./generated.ts";
import { isSecret } from "./secret.ts";
import { type Box, closest, memoized, type Piece, type Survey } from "./survey.ts";

/** Groups the visible text nodes by the block that they flow in. */
export function blocksOf({ pieces }: Survey): Piece[][] {
  const blocks: Piece[][] = [];
  let current: Box | undefined;
  for (const piece of pieces.filter(({ visible }) => visible)) {
    const block = closest(piece.box, ({ style }) => style.display !== "inline" && style.display !== "contents");
    const owner = piece.box.element.closest("svg text") ? piece.box : block;
    if (owner === current) blocks.at(-1)?.push(piece);
    else blocks.push([piece]);
    current = owner;
  }
  return blocks;
}

/** Joins text nodes, with a space wherever the eye sees one. */
function join(pieces: Piece[]): string {
  return pieces.reduce((text, { node, rect }, i) => {
    const before = pieces[i - 1]?.rect;
    const apart = before && (Math.abs(rect.left - before.right) > 1 || rect.top >= before.bottom);
    return text + (apart ? " " : "") + node.data;
  }, "");
}

export function linesOf(found: Survey, canvases: Canvases): string[] {
  const visible = found.boxes.filter((box) => box.visible);
  return [
    ...blocksOf(found).map(join),
    ...visible.flatMap((box) => [...(canvases.read(box.element) ?? []), fieldText(box), ...generatedText(box)]),
  ]
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter((line) => line !== "");
}

export function fieldText({ element }: Box): string {
  if (isSecret(element)) return "";
  if (element.localName === "select")
    return [...(element as HTMLSelectElement).selectedOptions].map((o) => o.text).join(", ");
  if (!element.matches("textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color])")) {
    return "";
  }
  return (element as HTMLInputElement).value;
}

function generatedText(box: Box): string[] {
  // Beside real text, it is only ornament.
  return box.hasText ? [] : generatedIn(box).map(({ text }) => text);
}

/** The text that lies directly in an element. */
export function ownText({ childNodes }: Element): string {
  const texts = [...childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE);
  return texts
    .map(({ nodeValue }) => nodeValue)
    .join("")
    .trim();
}

/** All the text in a box, on one line. */
export const textOf = memoized((box): string => {
  const own = box.element.localName === "select" ? fieldText(box) : ownText(box.element);
  return [own, ...box.children.map(textOf)].join(" ").replace(/\s+/g, " ").trim();
});

// Tells look-alike controls apart by the text of their row or section.

import { rowOf, shapeOf } from "./rows.ts";
import { type Box, closest, contains, isPage, memoized } from "./survey.ts";
import { ownText, textOf } from "./text.ts";

const SECTION = "section, form, fieldset, dialog, [role=group], [role=region], [role=dialog], [role=tabpanel]";

function isPart(box: Box): boolean {
  return rowOf(box) === box || box.element.matches(SECTION);
}

/** Those of some controls that lie closest to some words. What another row or section says does not count. */
export function within(words: string, controls: Box[]): Box[] {
  const pattern = wholeWords(words);
  const around = new Map(controls.map((box) => [box, aroundWith(pattern, box)]));
  const containers = [...new Set(around.values())].filter((box) => box !== undefined);
  const tightest = containers.filter((outer) => !containers.some((inner) => inner !== outer && contains(outer, inner)));
  return controls.filter((box) => tightest.includes(around.get(box) as Box));
}

/** "A-1" is not in "A-10". A script without letter case may have no spaces, so any part of it will do. */
function wholeWords(words: string): RegExp {
  const letter = String.raw`[\p{LC}\p{N}]`;
  const edge = `(?!(?<=${letter})${letter})`;
  return new RegExp(edge + words.replace(/[$(-+.?[-^{-}]/g, "\\$&") + edge, "u");
}

function aroundWith(pattern: RegExp, control: Box): Box | undefined {
  const row = rowOf(control);
  if (row && pattern.test(textOf(row))) return row;
  const around = closest(control, (box) => pattern.test(textOutsideParts(box)));
  // What is said above all the rows, such as a notice that one has gone, tells of none of them.
  const page = closest(control, isPage);
  return row && around && page && !isPart(around) && textOf(around) === textOf(page) ? undefined : around;
}

const textOutsideParts = memoized((box): string => {
  // A card that has lost its control may no longer look like a row, but it has the class of one.
  const cards = new Set(
    box.children.filter((child) => isPart(child) && child.element.classList.length > 0).map(shapeOf),
  );
  const rest = box.children.filter((child) => !isPart(child) && !cards.has(shapeOf(child)));
  return [ownText(box.element), ...rest.map(textOutsideParts)].join(" ").replace(/\s+/g, " ");
});

/** The title of each row and section around a control, from the nearest. */
export function titlesAround(control: Box): string[] {
  const part = closest(control, isPart);
  return part ? [firstText(part), ...(part.parent ? titlesAround(part.parent) : [])] : [];
}

/** The first words of a row that stand apart, which are usually its title or its ID. */
function firstText(row: Box): string {
  const first = row.children.find(({ hasText }) => hasText);
  return first && textOf(row).startsWith(textOf(first)) ? firstText(first) : textOf(row);
}

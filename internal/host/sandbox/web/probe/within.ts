// Tells look-alike controls apart by the text of their row or section.

import { rowOf } from "./rows.ts";
import { type Box, closest, contains, memoized } from "./survey.ts";
import { ownText, textOf } from "./text.ts";

const SECTION = "section, form, fieldset, dialog, [role=group], [role=region], [role=dialog], [role=tabpanel]";

function isPart(box: Box): boolean {
  return rowOf(box) === box || box.element.matches(SECTION);
}

/** Those of some controls that lie closest to a text. What another row or section says does not count. */
export function within(text: string, controls: Box[]): Box[] {
  const around = new Map(controls.map((box) => [box, aroundWith(text, box)]));
  const containers = [...new Set(around.values())].filter((box) => box !== undefined);
  const tightest = containers.filter((outer) => !containers.some((inner) => inner !== outer && contains(outer, inner)));
  return controls.filter((box) => tightest.includes(around.get(box) as Box));
}

function aroundWith(text: string, control: Box): Box | undefined {
  const row = rowOf(control);
  return row && textOf(row).includes(text) ? row : closest(control, (box) => textOutsideParts(box).includes(text));
}

const textOutsideParts = memoized((box): string =>
  [ownText(box.element), ...box.children.filter((child) => !isPart(child)).map(textOutsideParts)]
    .join(" ")
    .replace(/\s+/g, " "),
);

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

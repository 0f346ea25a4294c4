// Finds text that cannot be read in any colour: it is too small, or other text is printed over it.

import type { Overprint, TinyText } from "../types.gen.ts";
import { type Area, intersection, middleOf } from "./geometry.ts";
import type { Layers } from "./layers.ts";
import { memoized } from "./survey.ts";
import { brief } from "./tree.ts";
import type { Writing } from "./writing.ts";

/** The least height of a font, in CSS pixels. */
const MIN_SIZE = 7;

/** Text that is fainter than this is a watermark, or is on its way out. */
const MIN_OPACITY = 0.35;

/** How many suspects are checked against what the browser shows. An open menu makes one of each text under it. */
const MAX_SUSPECTS = 40;

/** The smallest text, if that is too small. */
export function tinyText(writings: Writing[], layers: Layers): TinyText | undefined {
  const tiny = writings
    .filter(
      ({ size, box, areas }) => size < MIN_SIZE - 0.05 && areas.length > 0 && !box.element.closest("sup, sub, rt"),
    )
    .sort((a, b) => a.size - b.size);
  const smallest = tiny
    .slice(0, MAX_SUSPECTS)
    .find(({ box, areas }) => areas.some((area) => layers.under(box, middleOf(area))));
  return smallest && { element: smallest.element, text: brief(smallest.text), size: smallest.size };
}

/** The band of a line that its small letters fill. */
interface Stroke extends Area {
  writing: Writing;
}

/** The first two texts that are printed over each other. */
export function overprintOf(writings: Writing[], layers: Layers): Overprint | undefined {
  const strokes = writings
    .filter(({ fillsAreas, ink, box }) => fillsAreas && ink[3] * opacityOf(box) >= MIN_OPACITY)
    .flatMap((writing) => writing.areas.map((area) => strokeOf(area, writing)))
    .sort((a, b) => a.top - b.top);
  let suspects = 0;
  for (const [one, other] of neighbours(strokes)) {
    const shared = collision(one, other);
    if (!shared) continue;
    if (++suspects > MAX_SUSPECTS) break;
    const [first, second] = [one.writing, other.writing];
    if (isShown(first, shared, layers) && isShown(second, shared, layers)) {
      return {
        element: first.element,
        text: brief(first.text),
        otherElement: second.element,
        otherText: brief(second.text),
      };
    }
  }
  return undefined;
}

const opacityOf = memoized(({ style, parent }): number => Number(style.opacity) * (parent ? opacityOf(parent) : 1));

function strokeOf(area: Area, writing: Writing): Stroke {
  const [{ y }, half] = [middleOf(area), writing.size * 0.3];
  return { ...area, top: Math.max(area.top, y - half), bottom: Math.min(area.bottom, y + half), writing };
}

/** Yields the pairs that share some height, given strokes in order of their tops. */
function* neighbours(strokes: Stroke[]): Iterable<[Stroke, Stroke]> {
  let open: Stroke[] = [];
  for (const stroke of strokes) {
    open = open.filter(({ bottom }) => bottom > stroke.top);
    for (const earlier of open) yield [earlier, stroke];
    open.push(stroke);
  }
}

/** Where two strokes run into each other by about a letter or more. */
function collision(one: Stroke, other: Stroke): Area | undefined {
  const shared = intersection(one, other);
  if (!shared) return undefined;
  const size = Math.min(one.writing.size, other.writing.size);
  if (shared.right - shared.left < size * 0.5 || shared.bottom - shared.top < size * 0.2) return undefined;
  // A line that ends in an ellipsis is given twice: whole, and as it is cut.
  if (one.writing === other.writing) return other.top - one.top > 1 ? shared : undefined;
  // A copy on top of a text is its shadow, its highlight or its completion.
  const [a, b] = [one.writing.text.trim(), other.writing.text.trim()];
  const isCompletion = Math.abs(one.left - other.left) < 2 && (a.startsWith(b) || b.startsWith(a));
  return a === b || isCompletion ? undefined : shared;
}

function isShown({ box, isIntact }: Writing, area: Area, layers: Layers): boolean {
  return layers.isExposed(box, middleOf(area)) && isIntact(area);
}

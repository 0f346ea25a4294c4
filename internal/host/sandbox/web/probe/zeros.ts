// Finds the 0 that JSX prints for `count && <Badge />`, where the author meant nothing to be shown.

import { rowOf } from "./rows.ts";
import type { Box, Survey } from "./survey.ts";
import { pathOf } from "./targets.ts";
import { ownText, textOf } from "./text.ts";
import { brief } from "./tree.ts";

/** How many zeros of one screen are looked into. */
const MAX_ZEROS = 20;

/** The text of a row that has a bare 0 where another row has an element, and where none has any other text. */
export function rowWithStrayZero({ boxes, pieces }: Survey): string | undefined {
  const zeros = pieces.filter(
    ({ node, visible }) => visible && node.data === "0" && !!node.parentElement?.firstElementChild,
  );
  for (const { box } of zeros.slice(0, MAX_ZEROS)) {
    const [row, path] = [rowOf(box), pathOf(box)];
    if (!row || ownText(box.element) !== "0") continue;
    const isPeer = (other: Box) => other.element.localName === box.element.localName && pathOf(other) === path;
    const peers = boxes.filter((other) => isPeer(other) && ownText(other.element) !== "0");
    const hasMore = ({ element }: Box) => element.childElementCount > box.element.childElementCount;
    if (peers.some(hasMore) && peers.every(({ element }) => ownText(element) === "")) return brief(textOf(row));
  }
  return undefined;
}

// Names a control for a scenario that is kept, whose reader should know the row and whose rows may change places.

import { rowOf } from "./rows.ts";
import type { Box } from "./survey.ts";
import type { Spelled, Targets } from "./targets.ts";
import { ownText } from "./text.ts";

/** The least and the most characters of a text that names a row. Less is an initial or an icon. */
const LENGTH = { min: 3, max: 60 };
const MAX_TRIES = 12;

/** Where the usual target counts rows or goes by an initial, this goes by the first text that only its row has. */
export function readableTarget(box: Box, targets: Targets): Spelled {
  const usual = targets.targetOf(box);
  const row = rowOf(box);
  if (!row || typeof usual === "string") return usual;
  const { nth, ...rest } = usual;
  if (!nth && (rest.within?.length ?? LENGTH.min) >= LENGTH.min) return usual;
  const texts = textsIn(row).filter(({ length }) => length >= LENGTH.min && length <= LENGTH.max);
  const candidates = texts.slice(0, MAX_TRIES).map((within) => ({ ...rest, within }));
  const picksIt = (target: Spelled) => {
    const [first, second] = targets.matching(target);
    return first === box && !second;
  };
  return candidates.find(picksIt) ?? usual;
}

function textsIn(box: Box): string[] {
  return box.visible ? [ownText(box.element).replace(/\s+/g, " "), ...box.children.flatMap(textsIn)] : [];
}

// Judges how a screen looks, which takes longer than to describe it.

import type { Screen } from "../types.gen.ts";
import type { Canvases } from "./canvas.ts";
import { faintText } from "./contrast.ts";
import { straysOf, underSafeArea } from "./edges.ts";
import { Layers } from "./layers.ts";
import { overprintOf, tinyText } from "./legibility.ts";
import { overflowOf } from "./overflow.ts";
import { groundOf } from "./paint.ts";
import { ratioForAA, reviewOf } from "./review.ts";
import type { Box, Survey } from "./survey.ts";
import { toneOf } from "./tone.ts";
import type { Tree } from "./tree.ts";
import type { Surroundings } from "./types.ts";
import { writingsOf } from "./writing.ts";
import { rowWithStrayZero } from "./zeros.ts";

export function appraise(
  found: Survey,
  tree: Tree,
  canvases: Canvases,
  { backdrop, insets }: Surroundings,
  /** The controls in sight, if the screen is to be reviewed for a directory. */
  reviewed?: Box[],
): Partial<Screen> {
  const { win } = tree;
  if (found.boxes.length === 0) return {};
  const ground = groundOf(win, backdrop);
  const writings = writingsOf(found, canvases);
  const layers = new Layers(found, tree);
  try {
    return {
      overflow: overflowOf(found, win),
      strays: straysOf(found, win),
      unsafe: insets && underSafeArea(found, tree, insets),
      faint: faintText(writings, layers, ground),
      tiny: tinyText(writings, layers),
      overprint: overprintOf(writings, layers),
      strayZero: rowWithStrayZero(found),
      tone: toneOf(found, win, ground),
      review: reviewed && reviewOf(found, reviewed, tree, faintText(writings, layers, ground, ratioForAA)),
    };
  } finally {
    layers.dispose();
  }
}

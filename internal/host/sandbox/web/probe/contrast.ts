// Finds text that is hard to read against what is painted behind it. Where that cannot be worked out, as over a
// photograph, it finds nothing.

import type { FaintText } from "../types.gen.ts";
import { type Color, contrastRatio, fade, hex, over, TRANSPARENT } from "./color.ts";
import { middleOf } from "./geometry.ts";
import type { Layers } from "./layers.ts";
import { backgroundsOf, paintsOf, tintsOf } from "./paint.ts";
import { contains, memoized } from "./survey.ts";
import { brief } from "./tree.ts";
import type { Writing } from "./writing.ts";

const MIN_RATIO = 3;

/** How many texts that are styled alike are judged. Each takes a hit test, whose time grows with the page. */
const MAX_ALIKE = 24;

/** How many combinations of gradient stops are tried. */
const MAX_SHADES = 64;

/** The colours seen where there is a letter, and beside it. */
interface Shade {
  ink: Color;
  paper: Color;
}

/** `ground` is the colour under the page, and `least` gives the contrast that a text needs. */
export function faintText(
  writings: Writing[],
  layers: Layers,
  ground: Color,
  least = (_: Writing) => MIN_RATIO,
): FaintText[] {
  const faint = new Map<string, FaintText>();
  const plain = writings.filter(({ isOutlined, areas }) => !isOutlined && areas.length > 0);
  for (const alike of Map.groupBy(plain, ({ box, ink }) => `${ink} ${backgroundsAround(box)}`).values()) {
    const stride = Math.ceil(alike.length / MAX_ALIKE);
    for (const writing of alike.filter((_, i) => i % stride === 0)) {
      const shade = clearestShade(writing, layers, ground);
      if (!shade || ratioOf(shade) >= least(writing)) continue;
      const [color, background] = [hex(shade.ink), hex(shade.paper)];
      if (faint.has(color + background)) continue;
      const { element, text } = writing;
      faint.set(color + background, { element, text: brief(text), color, background, ratio: ratioOf(shade) });
    }
  }
  return [...faint.values()];
}

/** What a box and those around it do to its text, as a key. */
const backgroundsAround = memoized((box): string => {
  const own = `${paintsOf(box)} ${box.style.opacity};`;
  const outer = box.parent ? backgroundsAround(box.parent) : "";
  return own === `${TRANSPARENT} 1;` ? outer : own + outer;
});

function ratioOf({ ink, paper }: Shade): number {
  return contrastRatio(ink, paper);
}

/** The most readable shade that some text can have, or undefined if it cannot be told. */
function clearestShade({ box, ink, areas: [area], ground }: Writing, layers: Layers, page: Color): Shade | undefined {
  const stack = area && layers.under(box, middleOf(area));
  const own = stack && ground(area);
  const tints = stack?.map(tintsOf);
  if (!own || !tints?.every((tint) => tint !== undefined)) return undefined;
  let shades = [TRANSPARENT, ...tints.flat()]
    .map((tint) => over(own, tint))
    .map((paper) => ({ ink: over(ink, paper), paper }));
  for (const layer of stack) {
    // The text's own canvas is no unknown picture: its pixels are the text's ground.
    const paints = layer === box && box.element.localName === "canvas" ? backgroundsOf(box.style) : paintsOf(layer);
    if (!paints || paints.length * shades.length > MAX_SHADES) return undefined;
    // The opacity of a box around the text fades the text too. That of a box under it fades only that box.
    const [isAround, opacity] = [contains(layer, box), Number(layer.style.opacity)];
    const under = (top: Color, paint: Color) =>
      isAround ? fade(over(top, paint), opacity) : over(top, fade(paint, opacity));
    shades = shades.flatMap(({ ink, paper }) => paints.map((p) => ({ ink: under(ink, p), paper: under(paper, p) })));
  }
  return shades
    .map(({ ink, paper }) => ({ ink: over(ink, page), paper: over(paper, page) }))
    .reduce((best, shade) => (ratioOf(shade) > ratioOf(best) ? shade : best));
}

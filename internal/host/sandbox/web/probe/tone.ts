// Tells whether a view's page is light or dark.

import type { Tone } from "../types.gen.ts";
import { type Color, fade, hex, luminance, over } from "./color.ts";
import { exposed, holds, type Point } from "./geometry.ts";
import { paintsOf, tintsOf } from "./paint.ts";
import { type Box, isPage, type Survey } from "./survey.ts";
import type { View } from "./types.ts";

/** The frame is sampled at this many points across, and as many down. */
const GRID = 8;

/** The share of those points that gives the page its tone. */
const MOST = 0.75;

/** The tone of most of the frame, unless that is pictures or colours in between. `ground` is under the page. */
export function toneOf({ boxes, unread }: Survey, win: View, ground: Color): Tone | undefined {
  const painted = boxes.filter((box) => (box.visible || isPage(box)) && (!tintsOf(box) || isPainted(box)));
  const areas = painted.map((box) => ({ box, area: exposed(box.rect, box.container) }));
  // Far down a large page, the rows that were not read may paint anything.
  const height = Math.min(win.innerHeight, unread[0]?.getBoundingClientRect().top ?? Number.POSITIVE_INFINITY);
  if (height <= 0) return undefined;
  const colors = gridOver(win.innerWidth, height).flatMap((point) => {
    const layers = areas.filter(({ box, area }) => isPage(box) || (area && holds(area, point)));
    const color = layers.reduce<Color | undefined>((below, { box }) => paintedOver(below, box), ground);
    return color ? [color] : [];
  });
  const tones = { light: colors.filter((c) => luminance(c) > 0.6), dark: colors.filter((c) => luminance(c) < 0.08) };
  for (const [theme, found] of Object.entries(tones)) {
    const typical = found.sort((a, b) => luminance(a) - luminance(b))[found.length >> 1];
    if (typical && found.length >= GRID * GRID * MOST) return { theme, color: hex(typical) };
  }
  return undefined;
}

function isPainted(box: Box): boolean {
  return paintsOf(box)?.some((paint) => paint[3] > 0) ?? true;
}

function gridOver(width: number, height: number): Point[] {
  const steps = Array.from({ length: GRID }, (_, i) => (i + 0.5) / GRID);
  return steps.flatMap((across) => steps.map((down) => ({ x: across * width, y: down * height })));
}

/** What is seen of a box over a colour. Undefined stands for one that is not known. */
function paintedOver(below: Color | undefined, box: Box): Color | undefined {
  const paints = tintsOf(box) && paintsOf(box);
  const paint = paints?.[paints.length >> 1];
  // A translucent overlay, such as a dialog's scrim, dims a page and does not change what the page is.
  if (!paint || (paint[3] < 1 && box.style.position === "fixed")) return paint && below;
  const top = fade(paint, Number(box.style.opacity));
  return top[3] === 1 ? top : below && over(top, below);
}

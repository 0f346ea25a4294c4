// What a box paints, as far as styles tell.

import { type Color, fade, over, readColor, TRANSPARENT } from "./color.ts";
import { generatedIn } from "./generated.ts";
import { type Box, isPlaced, memoized } from "./survey.ts";
import type { View } from "./types.ts";

/** A layer no more opaque than this, such as a sheen or a tint, hides nothing. */
const SHEER = 0.25;

const PICTURE = "img, canvas, video, iframe, object, image, use";
const SHAPE = "rect, circle, ellipse, path, polygon, polyline";
const COLOR = /(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;

/** The colours that a box may paint at a point, or undefined if it paints a picture. */
export const paintsOf = memoized(({ element, style }): Color[] | undefined => {
  if (element.matches(PICTURE)) return undefined;
  if (!element.matches(SHAPE)) return backgroundsOf(style);
  const fill = fillOf(style);
  return fill && Number.parseFloat(style.strokeWidth) <= 4 ? [fill] : undefined;
});

/** The colours of a background, with one for each stop of a gradient, or undefined if it is a picture. */
export function backgroundsOf(style: CSSStyleDeclaration): Color[] | undefined {
  if (style.backgroundImage.includes("url(") || /\d{2,}px inset/.test(style.boxShadow)) return undefined;
  const color = readColor(style.backgroundColor);
  return style.backgroundImage.match(COLOR)?.map((stop) => over(readColor(stop), color)) ?? [color];
}

export function fillOf({ fill, fillOpacity }: CSSStyleDeclaration): Color | undefined {
  if (fill.startsWith("url")) return undefined;
  return fill === "none" ? TRANSPARENT : fade(readColor(fill), Number(fillOpacity));
}

/**
 * The colours of a box's pseudo-elements that are laid out as panels. Where those lie cannot be asked, so it is
 * undefined unless all are sheer.
 */
export const tintsOf = memoized((box): Color[] | undefined => {
  const panels = generatedIn(box).filter(
    ({ style }) => isPlaced(style) && Math.min(Number.parseFloat(style.width), Number.parseFloat(style.height)) > 12,
  );
  const tints: Color[] = [];
  for (const { style } of panels) {
    const paints = backgroundsOf(style);
    if (!paints || !areSheer(paints, style)) return undefined;
    tints.push(...paints.map((paint) => fade(paint, Number(style.opacity))));
  }
  return tints;
});

/** Whether what lies under a box can be read through it. */
export function isSheer(box: Box): boolean {
  const paints = paintsOf(box);
  return !!paints && areSheer(paints, box.style) && !!tintsOf(box);
}

function areSheer(paints: Color[], { opacity, backdropFilter }: CSSStyleDeclaration): boolean {
  return backdropFilter === "none" && paints.every((paint) => paint[3] * Number(opacity) <= SHEER);
}

/**
 * The colour under all that a view paints. A browser lets the host's backdrop show through a frame only if both have
 * one colour scheme.
 */
export function groundOf(win: View, backdrop: string): Color {
  const declared = win.getComputedStyle(win.document.documentElement).colorScheme;
  const meta = win.document.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content ?? "";
  const schemes = declared === "normal" ? meta : declared;
  const prefersDark = win.matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = schemes.includes("dark") && (prefersDark || !schemes.includes("light"));
  const hostIsDark = getComputedStyle(document.documentElement).colorScheme === "dark";
  if (isDark === hostIsDark) return readColor(backdrop);
  return readColor(isDark ? "#121212" : "#ffffff");
}

// Colour arithmetic in sRGB, and the WCAG 2 contrast ratio.

/** Red, green and blue from 0 to 255, and alpha from 0 to 1. */
export type Color = readonly [red: number, green: number, blue: number, alpha: number];

export const TRANSPARENT: Color = [0, 0, 0, 0];

const painted = new Map<string, Color>();
let pixel: OffscreenCanvasRenderingContext2D | null | undefined;

/** Reads any CSS colour. One such as `oklch()` is read by painting it. */
export function readColor(css: string): Color {
  const [, red, green, blue, alpha = 1] = css.match(/^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/) ?? [];
  if (red) return [Number(red), Number(green), Number(blue), Number(alpha)];
  const color = painted.get(css) ?? paint(css);
  painted.set(css, color);
  return color;
}

function paint(css: string): Color {
  pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return TRANSPARENT;
  pixel.reset();
  pixel.fillStyle = css;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

export function fade([red, green, blue, alpha]: Color, opacity: number): Color {
  return [red, green, blue, alpha * opacity];
}

/** The colour seen when `top` is painted over `bottom`. */
export function over(top: Color, bottom: Color): Color {
  const through = bottom[3] * (1 - top[3]);
  const alpha = top[3] + through;
  const mix = (i: 0 | 1 | 2) => (alpha === 0 ? 0 : (top[i] * top[3] + bottom[i] * through) / alpha);
  return [mix(0), mix(1), mix(2), alpha];
}

export function luminance([red, green, blue]: Color): number {
  const linear = (value: number) => (value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

export function contrastRatio(one: Color, other: Color): number {
  const [a, b] = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(a, b) / Math.min(a, b);
}

export function hex(color: Color): string {
  const channels = color.slice(0, 3).map((value) => Math.round(value).toString(16).padStart(2, "0"));
  return `#${channels.join("")}`;
}

// Looks at a canvas's pixels, to learn whether a label is still there and what lies behind it.

import type { Label } from "./canvas.ts";
import { type Color, fade, over, readColor } from "./color.ts";
import { type Area, intersection, transformed } from "./geometry.ts";

/** How much of the space between a label's letters must have one colour, for that to be its background. */
const MIN_PLAIN = 0.6;

export class Bitmap {
  readonly #canvas: HTMLCanvasElement;
  /** Reading the view's own context would change how the browser draws it. This one has the view's fonts too. */
  readonly #scratch: CanvasRenderingContext2D | null;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#scratch = canvas.ownerDocument.createElement("canvas").getContext("2d", { willReadFrequently: true });
  }

  /** The pixels that a label's letters take up, if any of them are on the canvas. */
  areaOf({ text, pen, matrix, maxWidth }: Label): Area | undefined {
    const size = this.#scratch && Object.assign(this.#scratch, pen).measureText(text);
    if (!size) return undefined;
    const squeeze = Math.min(1, (maxWidth ?? size.width) / size.width);
    const [left, right] = [-size.actualBoundingBoxLeft * squeeze, size.actualBoundingBoxRight * squeeze];
    const own = { left, right, top: -size.actualBoundingBoxAscent, bottom: size.actualBoundingBoxDescent };
    const { width, height } = this.#canvas;
    return intersection(transformed(own, matrix), { left: 0, top: 0, right: width, bottom: height });
  }

  /** Whether a label's letters are to be found in an area. */
  shows(label: Label, area: Area): boolean {
    return this.#around(label, area) !== undefined;
  }

  /** The canvas's colour around a label's letters, which may be transparent. It is undefined unless there is just one. */
  behind(label: Label, area: Area): Color | undefined {
    const around = this.#around(label, area);
    return around && around.share >= MIN_PLAIN ? around.color : undefined;
  }

  /** Draws a label's letters again, to tell its pixels from those around it. It is undefined if they lack its colour. */
  #around(label: Label, area: Area): Commonest | undefined {
    const seen = this.#pixels(area, (scratch) => scratch.drawImage(this.#canvas, 0, 0));
    const letters = this.#pixels(area, (scratch) => {
      const { a, b, c, d, e, f } = label.matrix;
      scratch.transform(a, b, c, d, e, f);
      Object.assign(scratch, label.pen).fillText(label.text, 0, 0, label.maxWidth);
    });
    const paper = commonest(seen.filter((_, i) => letters[i]?.[3] === 0));
    if (!paper || !label.color) return undefined;
    const ink = fade(readColor(label.color), label.alpha);
    let [inked, wanted] = [0, 0];
    for (const [i, pixel] of seen.entries()) {
      const cover = letters[i]?.[3] ?? 0;
      if (cover < 0.3) continue;
      wanted++;
      if (distance(pixel, over(fade(ink, cover), paper.color)) < distance(pixel, paper.color)) inked++;
    }
    return inked > wanted * 0.75 ? paper : undefined;
  }

  /** There are none to read of a canvas that shows a picture from another origin. */
  #pixels(area: Area, draw: (scratch: CanvasRenderingContext2D) => void): Color[] {
    const scratch = this.#scratch;
    if (!scratch) return [];
    const [left, top] = [Math.floor(area.left) - 1, Math.floor(area.top) - 1];
    const [width, height] = [Math.ceil(area.right) + 1 - left, Math.ceil(area.bottom) + 1 - top];
    Object.assign(scratch.canvas, { width, height });
    scratch.translate(-left, -top);
    try {
      draw(scratch);
      const { data } = scratch.getImageData(0, 0, width, height);
      const at = (i: number) => data[i] ?? 0;
      return Array.from({ length: width * height }, (_, i) => [
        at(4 * i),
        at(4 * i + 1),
        at(4 * i + 2),
        at(4 * i + 3) / 255,
      ]);
    } catch {
      return [];
    }
  }
}

interface Commonest {
  color: Color;
  share: number;
}

function commonest(pixels: Color[]): Commonest | undefined {
  const groups = Map.groupBy(pixels, ([red, green, blue, alpha]) => (red << 16) + (green << 8) + blue + alpha / 2);
  const [largest] = [...groups.values()].sort((a, b) => b.length - a.length);
  return largest?.[0] && { color: largest[0], share: largest.length / pixels.length };
}

function distance(one: Color, other: Color): number {
  const apart = (i: 0 | 1 | 2) => one[i] * one[3] - other[i] * other[3];
  return Math.hypot(apart(0), apart(1), apart(2), (one[3] - other[3]) * 255);
}

// Remembers the text that a view draws on its canvases, which is in no document.

import { type Area, holds, transformed } from "./geometry.ts";
import { spy } from "./spy.ts";
import type { View } from "./types.ts";

const MAX_LABELS = 2000;

/** A cleared area of at least this share of a canvas is searched for labels. A plot may clear thousands of small ones. */
const MIN_ERASURE = 0.05;

type Pen = Pick<
  CanvasRenderingContext2D,
  "font" | "textAlign" | "textBaseline" | "direction" | "letterSpacing" | "wordSpacing"
>;

/** A string as it was drawn. */
export interface Label {
  text: string;
  maxWidth: number | undefined;
  pen: Pen;
  /** From the point at which it was drawn to the canvas's pixels. */
  matrix: DOMMatrixReadOnly;
  /** Its one colour. It has none if it is filled with a gradient or a pattern, or only stroked. */
  color: string | undefined;
  alpha: number;
  /** Whether it has an outline or a shadow. */
  isOutlined: boolean;
}

export class Canvases {
  readonly #labels = new WeakMap<Element, Map<string, Label>>();

  constructor(win: View) {
    const [element, context] = [win.HTMLCanvasElement.prototype, win.CanvasRenderingContext2D.prototype];
    for (const name of ["getContext", "transferControlToOffscreen"] as const) {
      spy(element, name, (_, canvas) => this.#labelsOf(canvas));
    }
    spy(context, "fillText", (args, drawing) => this.#note(args, drawing, false));
    spy(context, "strokeText", (args, drawing) => this.#note(args, drawing, true));
    for (const name of ["clearRect", "fillRect"] as const) {
      spy(context, name, (args, drawing) => {
        const [x = 0, y = 0, width = 0, height = 0] = args.map(Number);
        this.#erase({ left: x, top: y, right: x + width, bottom: y + height }, drawing, name === "clearRect");
      });
    }
    spy(context, "reset", (_, { canvas }) => this.#labels.get(canvas)?.clear());
    // To set a canvas's size clears it.
    for (const name of ["width", "height"]) {
      const property = Object.getOwnPropertyDescriptor(element, name) ?? {};
      spy(property, "set", (_, canvas) => this.#labels.get(canvas as Element)?.clear());
      Object.defineProperty(element, name, property);
    }
  }

  /** The strings on a canvas, or undefined if nothing was ever drawn on it. */
  read(canvas: Element): Iterable<string> | undefined {
    return this.#labels.has(canvas) ? new Set(this.labelsOn(canvas).map(({ text }) => text)) : undefined;
  }

  /** What was drawn on a canvas since it was cleared. Some of that may have been painted over. */
  labelsOn(canvas: Element): Label[] {
    return [...(this.#labels.get(canvas)?.values() ?? [])];
  }

  #note([text, x, y, maxWidth]: unknown[], drawing: CanvasRenderingContext2D, isStroke: boolean): void {
    const labels = this.#labelsOf(drawing.canvas);
    const matrix = drawing.getTransform().translateSelf(Number(x), Number(y));
    const key = `${Math.round(matrix.e)} ${Math.round(matrix.f)} ${text}`;
    const earlier = labels.get(key);
    if (!earlier && labels.size >= MAX_LABELS) return;
    const { font, textAlign, textBaseline, direction, letterSpacing, wordSpacing, fillStyle } = drawing;
    labels.set(key, {
      text: String(text),
      maxWidth: maxWidth === undefined ? undefined : Number(maxWidth),
      pen: { font, textAlign, textBaseline, direction, letterSpacing, wordSpacing },
      matrix,
      color: !isStroke && typeof fillStyle === "string" ? fillStyle : undefined,
      alpha: drawing.globalAlpha,
      isOutlined: isStroke || drawing.shadowBlur > 0 || !!earlier?.isOutlined,
    });
  }

  /** A filled area erases text only if it is the whole canvas, since a smaller one is often a highlight. */
  #erase(area: Area, drawing: CanvasRenderingContext2D, isCleared: boolean): void {
    const { canvas } = drawing;
    const labels = this.#labelsOf(canvas);
    if (labels.size === 0) return;
    const { a, d } = drawing.getTransform();
    const [width, height] = [(area.right - area.left) * a, (area.bottom - area.top) * d];
    if (width >= canvas.width - 1 && height >= canvas.height - 1) labels.clear();
    else if (isCleared && width * height >= canvas.width * canvas.height * MIN_ERASURE) {
      const erased = transformed(area, drawing.getTransform());
      for (const [key, { matrix }] of labels) if (holds(erased, { x: matrix.e, y: matrix.f })) labels.delete(key);
    }
  }

  #labelsOf(canvas: Element): Map<string, Label> {
    const labels = this.#labels.get(canvas) ?? new Map();
    this.#labels.set(canvas, labels);
    return labels;
  }
}

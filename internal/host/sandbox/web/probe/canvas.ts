// Remembers the text that a view draws on its canvases, which is in no document.

import { spy } from "./spy.ts";
import type { View } from "./types.ts";

const MAX_STRINGS = 2000;

export class Canvases {
  readonly #texts = new WeakMap<Element, Set<string>>();

  constructor(win: View) {
    const context = win.CanvasRenderingContext2D.prototype;
    for (const name of ["getContext", "transferControlToOffscreen"] as const) {
      spy(win.HTMLCanvasElement.prototype, name, (_, canvas) => this.#textOf(canvas));
    }
    for (const name of ["fillText", "strokeText"] as const) {
      spy(context, name, ([text], { canvas }) => {
        if (this.#textOf(canvas).size < MAX_STRINGS) this.#textOf(canvas).add(String(text));
      });
    }
    for (const name of ["clearRect", "fillRect"] as const) {
      spy(context, name, ([, , width, height], drawing) => {
        const { a, d } = drawing.getTransform();
        const { canvas } = drawing;
        if (Number(width) * a >= canvas.width - 1 && Number(height) * d >= canvas.height - 1)
          this.#textOf(canvas).clear();
      });
    }
  }

  /** The strings on a canvas, or undefined if nothing was ever drawn on it. */
  read(canvas: Element): Iterable<string> | undefined {
    return this.#texts.get(canvas);
  }

  #textOf(canvas: Element): Set<string> {
    const texts = this.#texts.get(canvas) ?? new Set();
    this.#texts.set(canvas, texts);
    return texts;
  }
}

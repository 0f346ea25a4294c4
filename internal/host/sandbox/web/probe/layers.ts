// Asks the browser what lies over and under some text.

import { generatedIn } from "./generated.ts";
import { holds, type Point } from "./geometry.ts";
import { isSheer, tintsOf } from "./paint.ts";
import { type Box, closest, contains, type Survey } from "./survey.ts";
import type { Tree } from "./tree.ts";

/** While one exists, even what lets the pointer through can be hit, so it must be disposed of before the view runs. */
export class Layers {
  readonly #tree: Tree;
  readonly #boxes: Map<Element, Box>;
  readonly #isSample: boolean;
  readonly #overrides: Animation[];

  constructor({ boxes, unread }: Survey, tree: Tree) {
    this.#tree = tree;
    this.#boxes = new Map(boxes.map((box) => [box.element, box]));
    this.#isSample = unread.length > 0;
    // An animation restyles only its element, where a style sheet would restyle the whole page.
    const solid = { pointerEvents: ["auto", "auto"] };
    this.#overrides = boxes.flatMap((box) =>
      [{ pseudo: null, style: box.style }, ...generatedIn(box)]
        .filter(({ style }) => style.pointerEvents === "none")
        .map(({ pseudo }) => box.element.animate(solid, { pseudoElement: pseudo, fill: "both" })),
    );
  }

  dispose(): void {
    for (const override of this.#overrides) override.cancel();
  }

  /** Whether nothing hides a box's text at a point, as a menu, a dialog or a sticky header would. */
  isExposed(box: Box, point: Point): boolean {
    if (holds(box.rect, point)) return this.under(box, point)?.every(tintsOf) ?? false;
    // A hit test misses text that spills out of its box, so whatever else is there may lie over it.
    const stack = this.#stackAt(point);
    return stack.length > 0 && stack.every((other) => (contains(other, box) ? tintsOf(other) : isSheer(other)));
  }

  /** The boxes at a point from one's own down to the page, or undefined if it is covered there or out of reach. */
  under(box: Box, point: Point): Box[] | undefined {
    const stack = this.#stackAt(point);
    const own = stack.findIndex((other) => contains(other, box));
    if (own < 0 || stack[own] !== closest(box, ({ style }) => style.display !== "contents")) return undefined;
    if (!stack.slice(0, own).every(isSheer)) return undefined;
    // A hit test leaves out table rows, and the body where its background spreads over the whole page.
    const layers = stack.slice(own);
    for (let outer = box.parent, inner = box; outer; inner = outer, outer = outer.parent) {
      const paintsHere = outer.element.matches("html, body, tr, thead, tbody, tfoot") || outer.style.opacity !== "1";
      if (layers.includes(outer) || !paintsHere) continue;
      layers.splice(
        outer.element.matches("html, body") ? layers.length : layers.indexOf(inner) + 1 || layers.length,
        0,
        outer,
      );
    }
    return layers.sort((a, b) => Number(!a.parent) - Number(!b.parent));
  }

  /** The boxes at a point, topmost first. There are none to be had where one of them was not read. */
  #stackAt({ x, y }: Point): Box[] {
    const hits = this.#tree.stackAt(x, y);
    const isUnread = (element: Element) =>
      !this.#boxes.has(element) && element.checkVisibility({ opacityProperty: true });
    return this.#isSample && hits.some(isUnread) ? [] : hits.flatMap((element) => this.#boxes.get(element) ?? []);
  }
}

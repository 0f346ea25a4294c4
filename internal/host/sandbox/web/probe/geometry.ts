// Where things are drawn, and at what size.

import { type Box, containerWithin, memoized, type Piece } from "./survey.ts";

export interface Point {
  x: number;
  y: number;
}

/** A rectangle as plain numbers, which are far quicker to read than a DOMRect's. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function middleOf({ left, top, right, bottom }: Area): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function holds({ left, top, right, bottom }: Area, { x, y }: Point): boolean {
  return x >= left && x < right && y >= top && y < bottom;
}

export function intersection(one: Area, other: Area): Area | undefined {
  const [left, right] = [Math.max(one.left, other.left), Math.min(one.right, other.right)];
  const [top, bottom] = [Math.max(one.top, other.top), Math.min(one.bottom, other.bottom)];
  return left < right && top < bottom ? { left, top, right, bottom } : undefined;
}

/** The least area that holds another once that is transformed. */
export function transformed({ left, top, right, bottom }: Area, matrix: DOMMatrixReadOnly): Area {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => matrix.transformPoint({ x, y })));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** What the boxes that clip or scroll an area leave of it. */
export function exposed(area: Area, container: Box | undefined): Area | undefined {
  if (!container) return area;
  const rest = intersection(area, container.rect);
  return rest && exposed(rest, container.container);
}

/** The exposed part of each line of some text, without the space at its ends. */
export function linesIn({ node, box }: Piece): Area[] {
  const range = new Range();
  range.setStart(node, node.length - node.data.trimStart().length);
  range.setEnd(node, node.data.trimEnd().length);
  return [...range.getClientRects()].flatMap(
    ({ left, top, right, bottom }) =>
      (right - left > 1 && exposed({ left, top, right, bottom }, containerWithin(box))) || [],
  );
}

/** How a box's content is scaled and turned on its way to the screen. Where it is moved to is left out. */
export const matrixOf = memoized(({ element, style, parent }): DOMMatrixReadOnly => {
  const drawing = (element as Partial<SVGGraphicsElement>).getScreenCTM?.();
  if (drawing) return DOMMatrix.fromMatrix(drawing);
  const outer = parent ? matrixOf(parent) : new DOMMatrix();
  const { transform, rotate, scale, zoom } = style;
  if (transform === "none" && rotate === "none" && scale === "none" && zoom === "1") return outer;
  const [across = 1, down = across] = scale === "none" ? [] : scale.split(" ").map(Number);
  return outer
    .scale(Number(zoom))
    .rotate(Number.parseFloat(rotate) || 0)
    .scale(across, down)
    .multiply(new DOMMatrix(transform));
});

/** By how much a matrix scales the height of a letter. */
export function stretchOf({ c, d }: DOMMatrixReadOnly): number {
  return Math.hypot(c, d);
}

/** Whether a matrix leaves lines of text level, so that they fill the areas around them. */
export function isLevel({ b, c }: DOMMatrixReadOnly): boolean {
  return Math.abs(b) + Math.abs(c) < 0.01;
}

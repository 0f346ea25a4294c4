// Gathers the text that is meant to be read, in one form, whether it is in the document, a style sheet or a canvas.

import { Bitmap } from "./bitmap.ts";
import type { Canvases, Label } from "./canvas.ts";
import { type Color, fade, readColor, TRANSPARENT } from "./color.ts";
import { type Generated, generatedIn } from "./generated.ts";
import { type Area, exposed, isLevel, linesIn, matrixOf, stretchOf, transformed } from "./geometry.ts";
import { fillOf } from "./paint.ts";
import { type Box, isPlaced, type Piece, type Survey, within } from "./survey.ts";
import { nameOf } from "./tree.ts";

/** How many labels of one canvas are judged. */
const MAX_LABELS = 100;

const EXEMPT = ":disabled, [aria-disabled=true], [aria-hidden=true], [inert], [aria-busy=true]";

/** An empty one of these shows a hint, which is faint on purpose. */
const EDITOR = "[contenteditable], [contenteditable] *, [role=textbox], [data-placeholder]";

export interface Writing {
  text: string;
  /** The box that paints it, and what to call that. */
  box: Box;
  element: string;
  /** The height of its font on screen, in CSS pixels. */
  size: number;
  ink: Color;
  /** Whether it has an outline or a shadow, which may be what sets it off. */
  isOutlined: boolean;
  /** The parts of it that are in sight. */
  areas: Area[];
  /** Whether each of those is a level line that its letters fill. Otherwise they are only somewhere in it. */
  fillsAreas: boolean;
  /** Whether it is still there in an area. On a canvas it may have been painted over. */
  isIntact(area: Area): boolean;
  /** What is painted behind it in an area, on top of its box. It is undefined if that cannot be told. */
  ground(area: Area): Color | undefined;
}

export function writingsOf({ boxes, pieces }: Survey, canvases: Canvases): Writing[] {
  const readable = boxes.filter((box) => box.visible && !isExempt(box));
  return [
    ...pieces.filter(({ box, visible }) => visible && !isExempt(box)).map(ofPiece),
    ...readable.flatMap((box) => generatedIn(box).flatMap((generated) => ofGenerated(generated, box) ?? [])),
    ...readable.flatMap((box) => ofCanvas(canvases.labelsOn(box.element), box)),
    // Separators, stars and emoji are ornament, or have colours of their own.
  ].filter(({ text, ink, size }) => /[\p{L}\p{N}]/u.test(text) && ink[3] > 0 && size >= 1);
}

const isExempt = within(({ element, style, animated, children }) => {
  const isOff = element.matches(EXEMPT) || (element as Partial<HTMLLabelElement>).control?.matches(":disabled");
  // What is struck out has been switched off or done with, and is dimmed on purpose.
  const isStruckOut = isStruck(style) || (style.opacity !== "1" && children.some((child) => isStruck(child.style)));
  return animated || isOff || isStruckOut || style.cursor === "not-allowed" || hasEffects(style);
});

function isStruck({ textDecorationLine }: CSSStyleDeclaration): boolean {
  return textDecorationLine.includes("line-through");
}

function hasEffects({ mixBlendMode, filter }: CSSStyleDeclaration): boolean {
  return mixBlendMode !== "normal" || filter !== "none";
}

/** Whether parts of a box's content may be hidden in ways that no rectangle tells of. */
const isMasked = within(
  ({ style }) =>
    style.clipPath !== "none" ||
    style.maskImage !== "none" ||
    style.clip !== "auto" ||
    style.backfaceVisibility === "hidden" ||
    /paint|strict|content/.test(style.contain) ||
    style.contentVisibility !== "visible",
);

function ofPiece(piece: Piece): Writing {
  const { box, node } = piece;
  const { element, style } = box;
  const isDrawn = "getScreenCTM" in element && element.localName !== "foreignObject";
  const isLine = isLevel(matrixOf(box)) && style.writingMode === "horizontal-tb" && element.localName !== "textPath";
  return {
    ...styled(style, box),
    ...(isDrawn && { ink: fillOf(style) ?? TRANSPARENT }),
    text: node.data,
    areas: linesIn(piece),
    fillsAreas: isLine && !isMasked(box),
    ground: () => TRANSPARENT,
  };
}

/** Where a pseudo-element is cannot be asked. One that is out of the flow is judged only on a background of its own. */
function ofGenerated({ pseudo, style, text }: Generated, box: Box): Writing | undefined {
  if (hasEffects(style) || style.transform !== "none" || style.opacity !== "1" || box.element.matches(EDITOR)) return;
  const background = readColor(style.backgroundColor);
  const isKnown = style.backgroundImage === "none" && (background[3] === 1 || !isPlaced(style));
  const area = exposed(box.element.getClientRects()[0] ?? box.rect, box.container);
  return {
    ...styled(style, box),
    text,
    element: nameOf(box.element) + pseudo,
    areas: area ? [area] : [],
    fillsAreas: false,
    ground: () => (isKnown ? background : undefined),
  };
}

function styled(style: CSSStyleDeclaration, box: Box) {
  return {
    box,
    element: nameOf(box.element),
    size: Number.parseFloat(style.fontSize) * stretchOf(matrixOf(box)),
    ink: readColor(style.webkitTextFillColor),
    isOutlined: style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px" || style.stroke !== "none",
    isIntact: () => true,
  };
}

function ofCanvas(labels: Label[], box: Box): Writing[] {
  const canvas = box.element as HTMLCanvasElement;
  if (labels.length === 0 || !isLevel(matrixOf(box)) || box.style.objectFit !== "fill") return [];
  const bitmap = new Bitmap(canvas);
  const { left, top, width, height } = box.rect;
  const toScreen = new DOMMatrix().translate(left, top).scale(width / canvas.width, height / canvas.height);
  return labels.slice(0, MAX_LABELS).flatMap((label) => {
    const drawn = bitmap.areaOf(label);
    const area = drawn && exposed(transformed(drawn, toScreen), box.container);
    if (!area || !label.color) return [];
    const fontSize = Number(label.pen.font.match(/([\d.]+)px/)?.[1]);
    return {
      text: label.text,
      box,
      element: nameOf(canvas),
      size: fontSize * stretchOf(toScreen.multiply(label.matrix)),
      ink: fade(readColor(label.color), label.alpha),
      isOutlined: label.isOutlined,
      areas: [area],
      fillsAreas: isLevel(label.matrix) && !isMasked(box),
      isIntact: (part) => bitmap.shows(label, transformed(part, toScreen.inverse())),
      ground: (part) => bitmap.behind(label, transformed(part, toScreen.inverse())),
    };
  });
}

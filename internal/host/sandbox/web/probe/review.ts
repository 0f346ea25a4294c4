// Measures what a directory's conditions ask of a screen, beyond what every view is judged on.

import type { FaintText, Review, SmallTarget } from "../types.gen.ts";
import { readColor } from "./color.ts";
import { isDisabled } from "./controls.ts";
import type { Box, Survey } from "./survey.ts";
import { describe } from "./targets.ts";
import { nameOf, type Tree } from "./tree.ts";
import type { Writing } from "./writing.ts";

const MIN_TARGET = 44;

export function reviewOf(found: Survey, controls: Box[], tree: Tree, belowAA: FaintText[]): Review {
  const scroller = found.boxes.find(scrollsVertically);
  const opaque = found.boxes.find(({ element, style }) => isPage(element) && paints(style));
  return {
    scroller: scroller && nameOf(scroller.element),
    opaque: opaque?.element.localName,
    smallTarget: smallestTarget(controls, tree),
    belowAA: belowAA.toSorted((a, b) => a.ratio - b.ratio)[0],
  };
}

/** The contrast that WCAG AA asks of some text. It asks less from 18 pt, or from 14 pt if that is bold. */
export function ratioForAA({ size, box }: Writing): number {
  return size >= 24 || (size >= 18.66 && Number(box.style.fontWeight) >= 700) ? 3 : 4.5;
}

function isPage(element: Element): boolean {
  return element.matches("html, body");
}

function paints({ backgroundColor, backgroundImage }: CSSStyleDeclaration): boolean {
  return backgroundImage !== "none" || readColor(backgroundColor)[3] > 0;
}

function scrollsVertically({ element, style, visible }: Box): boolean {
  const scrolls = style.overflowY === "auto" || style.overflowY === "scroll";
  return (
    visible &&
    scrolls &&
    !isPage(element) &&
    !element.matches("textarea, select") &&
    element.scrollHeight > element.clientHeight + 1
  );
}

function smallestTarget(controls: Box[], tree: Tree): SmallTarget | undefined {
  const area = ({ rect }: Box) => rect.width * rect.height;
  const small = controls.filter((box) => !isDisabled(box) && !isInSentence(box.element) && !takesFinger(box));
  const [box] = small.toSorted((a, b) => area(a) - area(b));
  if (!box) return undefined;
  const { element, label } = describe(box, controls, tree);
  return {
    element,
    label,
    width: Math.round(box.rect.width),
    height: Math.round(box.rect.height),
    others: small.length - 1,
  };
}

/** WCAG exempts a link whose size is that of the text around it. */
function isInSentence(element: Element): boolean {
  const parent = element.parentElement;
  if (!parent || getComputedStyle(element).display !== "inline") return false;
  return parent.textContent.trim() !== element.textContent.trim() || isInSentence(parent);
}

/** A control may take taps beyond its box: through its label, or a pseudo-element that only the browser can place. */
function takesFinger({ element, rect }: Box): boolean {
  const parts = [element, ...((element as HTMLInputElement).labels ?? [])];
  const isLarge = ({ width, height }: DOMRect) => Math.min(width, height) >= MIN_TARGET - 0.5;
  if (parts.some((part) => isLarge(part.getBoundingClientRect()))) return true;
  const root = element.getRootNode() as Document | ShadowRoot;
  const [x, y, reach] = [rect.left + rect.width / 2, rect.top + rect.height / 2, MIN_TARGET / 2 - 1];
  const hits = (dx: number, dy: number) => parts.some((part) => part.contains(root.elementFromPoint(x + dx, y + dy)));
  return hits(-reach, 0) && hits(reach, 0) && hits(0, -reach) && hits(0, reach);
}

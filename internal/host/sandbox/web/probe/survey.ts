// One walk over a view, which finds the boxes and the text that a sighted user could see.

import { Sample } from "./sample.ts";
import type { Tree } from "./tree.ts";

/** A rendered element. */
export interface Box {
  element: Element;
  style: CSSStyleDeclaration;
  rect: DOMRect;
  parent: Box | undefined;
  children: Box[];
  /** The nearest box whose overflow applies to this one: a scroller, or one that clips. */
  container: Box | undefined;
  /** Whether it, or a box around it, is being animated, so that how it looks now says little. */
  animated: boolean;
  /** Whether any of it is painted where a user can see it, or scroll to it. */
  visible: boolean;
  /** Whether it holds text, at any depth. */
  hasText: boolean;
}

/** A text node. */
export interface Piece {
  node: Text;
  box: Box;
  rect: DOMRect;
  visible: boolean;
}

export interface Survey {
  /** In document order. */
  boxes: Box[];
  pieces: Piece[];
  /** What was passed over on a large page. */
  unread: Element[];
}

/** Elements whose children are not rendered as such. */
const OPAQUE = new Set(["select", "textarea", "canvas", "video", "audio", "iframe", "object", "defs", "symbol"]);

/** Of a large page it reads a sample, unless `whole` is set. */
export function survey(tree: Tree, { whole = false } = {}): Survey {
  const { win } = tree;
  const sample = new Sample(tree, whole);
  const found: Survey = { boxes: [], pieces: [], unread: sample.unread };
  const range = win.document.createRange();
  const moving = tree.animations().filter(({ playState }) => playState !== "finished");
  const animated = new Set(moving.map(({ effect }) => (effect as KeyframeEffect | null)?.target));

  const visit = (element: Element, parent?: Box): void => {
    const style = win.getComputedStyle(element);
    if (isHidden(style, animated.has(element))) return;
    const box = boxOf(element, style, parent);
    box.animated ||= animated.has(element);
    found.boxes.push(box);
    if (OPAQUE.has(element.localName) || style.contentVisibility === "hidden") return;
    for (const child of sample.childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, box);
      else if (child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim()) {
        range.selectNodeContents(child);
        const rect = range.getBoundingClientRect();
        if (style.visibility !== "visible" || rect.width === 0 || rect.height === 0) continue;
        found.pieces.push({ node: child as Text, box, rect, visible: isInSight(rect, containerWithin(box)) });
        box.hasText = true;
      }
    }
    if (parent) parent.hasText ||= box.hasText;
  };
  if (win.document.documentElement) visit(win.document.documentElement);
  return found;
}

/** Whether an element shows nothing. That includes the ways of leaving text to screen readers alone. */
function isHidden(style: CSSStyleDeclaration, animated: boolean): boolean {
  if (style.display === "none" || (style.opacity === "0" && !animated)) return true;
  return /^rect\([01]px, [01]px, [01]px, [01]px\)/.test(style.clip) || /^inset\((50|100)%\)/.test(style.clipPath);
}

function boxOf(element: Element, style: CSSStyleDeclaration, parent: Box | undefined): Box {
  const rect = element.getBoundingClientRect();
  const container = containerWithin(containingBlock(style, parent));
  const visible = style.visibility === "visible" && isInSight(rect, container);
  const animated = parent?.animated ?? false;
  const box = { element, style, rect, parent, children: [], container, animated, visible, hasText: false };
  parent?.children.push(box);
  return box;
}

/** A positioned box escapes the overflow of the boxes between it and the one that it is placed in. */
function containingBlock({ position }: CSSStyleDeclaration, parent: Box | undefined): Box | undefined {
  if (position !== "absolute" && position !== "fixed") return parent;
  return closest(
    parent,
    ({ style }) => style.transform !== "none" || (position === "absolute" && style.position !== "static"),
  );
}

/** The nearest box whose overflow applies to the content of `box`. */
export function containerWithin(box: Box | undefined): Box | undefined {
  if (!box || lendsOverflowToFrame(box)) return undefined;
  const { overflowX, overflowY, display } = box.style;
  const applies = display !== "inline" && display !== "contents";
  return applies && (overflowX !== "visible" || overflowY !== "visible") ? box : box.container;
}

/** The overflow of `html` is the frame's, and so is that of `body` unless `html` has one. */
export function lendsOverflowToFrame(box: Box): boolean {
  return isPage(box) && (!box.parent || box.parent.style.overflow === "visible");
}

/** Whether a box is `html` or `body`. */
export function isPage(box: Box): boolean {
  return !box.parent || (box.element.localName === "body" && !box.parent.parent);
}

/** Whether a box is taken out of the flow. */
export function isPlaced({ position }: CSSStyleDeclaration): boolean {
  return position === "absolute" || position === "fixed";
}

export function scrolls(overflow: string): boolean {
  return overflow === "auto" || overflow === "scroll";
}

export function clips(overflow: string): boolean {
  return overflow === "hidden" || overflow === "clip";
}

function isInSight(rect: DOMRect, container: Box | undefined): boolean {
  if (rect.width === 0 || rect.height === 0) return false;
  if (!container) return rect.right > -1000 && rect.bottom > -100_000;
  const { rect: bounds, style } = container;
  if (bounds.width <= 1 || bounds.height <= 1) return false;
  if (clips(style.overflowX) && (rect.right <= bounds.left || rect.left >= bounds.right)) return false;
  if (clips(style.overflowY) && (rect.bottom <= bounds.top || rect.top >= bounds.bottom)) return false;
  const canBeScrolledTo = scrolls(style.overflowX) || scrolls(style.overflowY);
  return isInSight(canBeScrolledTo ? bounds : rect, container.container);
}

/** Makes a function of a box work out its answer only once. A box lasts for one survey, so that does not go stale. */
export function memoized<T>(compute: (box: Box) => T): (box: Box) => T {
  const known = new WeakMap<Box, T>();
  return (box) => {
    if (!known.has(box)) known.set(box, compute(box));
    return known.get(box) as T;
  };
}

/** Makes a test of whether a box, or one around it, passes another. */
export function within(test: (box: Box) => boolean): (box: Box) => boolean {
  const passes = memoized((box): boolean => test(box) || (!!box.parent && passes(box.parent)));
  return passes;
}

/** The nearest of a box and those around it that passes a test. */
export function closest(box: Box | undefined, test: (box: Box) => boolean): Box | undefined {
  while (box && !test(box)) box = box.parent;
  return box;
}

/** Whether `inner` is `outer` or lies within it. */
export function contains(outer: Box, inner: Box | undefined): boolean {
  return closest(inner, (box) => box === outer) !== undefined;
}

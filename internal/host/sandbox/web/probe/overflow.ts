// Finds content that is too wide for a view's frame, or is cut off inside it.

import type { Overflow } from "../types.gen.ts";
import {
  type Box,
  clips,
  closest,
  containerWithin,
  isPage,
  lendsOverflowToFrame,
  type Piece,
  type Survey,
  scrolls,
} from "./survey.ts";
import { textOf } from "./text.ts";
import { brief, nameOf } from "./tree.ts";
import type { View } from "./types.ts";

/** Pixels that content may stick out by, for rounding and for glyphs that overhang. */
const SLACK = 2;

/** Pixels by which a box may be wider than what clips it, as one with negative margins is. */
const CARD_SLACK = 64;

export function overflowOf(found: Survey, win: View): Overflow | undefined {
  const pageClips = found.boxes.some((box) => lendsOverflowToFrame(box) && clips(box.style.overflowX));
  const scroll = pageClips ? undefined : sidewaysScroll(found, win);
  return scroll ?? clippedText(found, win, pageClips) ?? clippedCard(found, win, pageClips);
}

function sidewaysScroll({ boxes, pieces }: Survey, win: View): Overflow | undefined {
  const scroller = win.document.scrollingElement;
  const excess = scroller ? scroller.scrollWidth - scroller.clientWidth : 0;
  if (excess < SLACK) return undefined;
  const isRightToLeft = boxes.some((box) => isPage(box) && box.style.direction === "rtl");
  const sticksOut = ({ left, right }: DOMRect) =>
    isRightToLeft ? left + win.scrollX < -1 : right + win.scrollX > win.innerWidth + 1;
  const isFree = (box: Box) => !closest(box, ({ style }) => style.position === "fixed");
  const culprit =
    boxes.find((box) => box.visible && !box.container && isFree(box) && sticksOut(box.rect)) ??
    pieces.find(({ box, rect }) => !containerWithin(box) && sticksOut(rect))?.box;
  if (culprit?.animated) return undefined;
  return { element: culprit ? nameOf(culprit.element) : "body", excess };
}

function clippedText({ pieces }: Survey, win: View, pageClips: boolean): Overflow | undefined {
  for (const piece of pieces) {
    const clipper = clipperOf(piece);
    if (piece.box.animated || (!clipper && !pageClips)) continue;
    const excess = clipper ? cutBy(clipper, piece, win) : piece.rect.right - win.innerWidth;
    if (excess <= SLACK || isDeliberate(piece.box, clipper)) continue;
    const clippedBy = clipper ? nameOf(clipper.element) : "the page";
    return { element: nameOf(piece.box.element), excess: Math.round(excess), clippedBy, text: brief(piece.node.data) };
  }
  return undefined;
}

/** Finds a canvas, or a bordered or filled box of text, that is far too wide for what clips it, although its text may fit today. */
function clippedCard({ boxes }: Survey, win: View, pageClips: boolean): Overflow | undefined {
  for (const box of boxes) {
    const { container, style, rect } = box;
    const isChart = box.element.localName === "canvas";
    if (
      !(box.hasText || isChart) ||
      !box.visible ||
      box.animated ||
      !(container ? clips(container.style.overflowX) : pageClips)
    )
      continue;
    const excess = Math.round(rect.width - (container?.rect.width ?? win.innerWidth));
    const isDrawn = isChart || style.borderRightWidth !== "0px" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
    if (excess < CARD_SLACK || !isDrawn || isDeliberate(box, container)) continue;
    const clippedBy = container ? nameOf(container.element) : "the page";
    return { element: nameOf(box.element), excess, clippedBy, text: brief(textOf(box)) };
  }
  return undefined;
}

/** What a box as high as the frame cuts off is for want of height, and so a matter of sizing. */
export function fillsFrame({ rect }: Box, win: View): boolean {
  return rect.height >= win.innerHeight - SLACK;
}

/** The first box around some text that it does not fit in, or that scrolls. */
function clipperOf({ box, rect }: Piece): Box | undefined {
  let container = containerWithin(box);
  for (; container; container = container.container) {
    const { rect: bounds, style } = container;
    const fits = rect.right <= bounds.right + SLACK && rect.left >= bounds.left - SLACK && rect.bottom <= bounds.bottom;
    if (!fits || scrolls(style.overflowX) || scrolls(style.overflowY)) break;
  }
  return container;
}

/** How many pixels of some text a box cuts off. */
function cutBy(clipper: Box, { rect, box }: Piece, win: View): number {
  const { rect: bounds, style } = clipper;
  const across = clips(style.overflowX) ? Math.max(rect.right - bounds.right, bounds.left - rect.left) : 0;
  const down =
    clips(style.overflowY) && !isTeaser(clipper) && !fillsFrame(clipper, win) ? rect.bottom - bounds.bottom : 0;
  // A line's box is taller than its letters.
  return Math.max(across, down > Number.parseFloat(box.style.fontSize) / 2 ? down : 0);
}

/** Whether a box shows only its first lines, with the rest a click away. */
function isTeaser({ style, element, parent }: Box): boolean {
  if (style.maxHeight !== "none" || style.webkitLineClamp !== "none" || style.cursor === "pointer") return true;
  const expander = "[aria-expanded=false]";
  const next = element.nextElementSibling;
  return element.matches(expander) || !!next?.matches("button, a") || !!parent?.element.matches(expander);
}

/** Whether text is cut on purpose: collapsed, ended with an ellipsis, faded out, or part of a carousel or a map. */
function isDeliberate(box: Box, clipper: Box | undefined): boolean {
  if (box.element.closest("svg, [aria-hidden=true], [inert]")) return true;
  if (clipper) {
    const { rect, style } = clipper;
    if (rect.width < 24 || rect.height < 8 || style.textOverflow !== "clip" || style.maskImage !== "none") return true;
    if (style.scrollSnapType !== "none" || style.scrollBehavior === "smooth") return true;
  }
  const moved = closest(box, (other) => other === clipper || isMoved(other) || (!!clipper && isSlide(other, clipper)));
  return moved !== clipper;
}

function isMoved({ style }: Box): boolean {
  if (style.position === "absolute" || style.position === "fixed" || style.translate !== "none") return true;
  const prepared = /transform|translate/.test(`${style.transitionProperty} ${style.willChange}`);
  return prepared || style.transform !== "none" || Number.parseFloat(style.textIndent) < -100;
}

/** Whether a box is one of several that each fill a window, which shows one at a time. */
function isSlide({ rect, parent }: Box, window: Box): boolean {
  const fills = ({ width }: DOMRect) => width <= window.rect.width + 1 && width >= window.rect.width * 0.7;
  const isBeside = ({ rect: other }: Box) => fills(other) && Math.abs(other.left - rect.left) >= rect.width - 1;
  return fills(rect) && !!parent?.children.some(isBeside);
}

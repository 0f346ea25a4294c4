// Finds what floats over a view's page and is lost at an edge: outside the frame, or under a phone's own controls.

import type { Stray } from "../types.gen.ts";
import { type Area, exposed, holds, intersection, middleOf } from "./geometry.ts";
import { accessibleName } from "./names.ts";
import { isRepeated } from "./rows.ts";
import { type Box, closest, containerWithin, isPage, isPlaced, memoized, type Survey, scrolls } from "./survey.ts";
import { brief, nameOf, type Tree } from "./tree.ts";
import type { Insets, View } from "./types.ts";

const SIDES = ["left", "top", "right", "bottom"] as const;
type Side = (typeof SIDES)[number];

/** Pixels by which text may pass an edge, since a line's box is larger than its letters. */
const SLACK = 6;

/** A menu opens within this many pixels of what it belongs to, which is no higher than `MAX_ANCHOR`. */
const MAX_GAP = 24;
const MAX_ANCHOR = 120;

const MAX_STRAYS = 12;

const CONTROL = "button, a[href], input, select, textarea, summary, [role=button], [role=tab]";

/** How far an area reaches past one side of another. */
function past(area: Area, bounds: Area, side: Side): number {
  return side === "left" || side === "top" ? bounds[side] - area[side] : area[side] - bounds[side];
}

function frameOf(win: View): Area {
  return { left: 0, top: 0, right: win.innerWidth, bottom: win.innerHeight };
}

const floatAround = memoized((box): Box | undefined =>
  isPlaced(box.style) ? box : box.parent && floatAround(box.parent),
);

/** The floating boxes with text outside the frame. Whether one was just opened is for the rule to say. */
export function straysOf({ pieces }: Survey, win: View): Stray[] {
  const frame = frameOf(win);
  // What has only been scrolled away can be scrolled back to.
  const page = { ...frame, left: Math.min(0, -win.scrollX), top: -win.scrollY };
  const strays = new Map<Box, Stray>();
  for (const { node, box, rect, visible } of pieces) {
    const float = floatAround(box);
    const area = visible && float && !box.animated && !strays.has(float) && exposed(rect, containerWithin(box));
    if (!area || strays.size >= MAX_STRAYS) continue;
    const bounds = closest(float, ({ style }) => style.position === "fixed") ? frame : page;
    const side = SIDES.find((side) => past(area, bounds, side) > SLACK);
    if (!side || isPutAway(float, side, frame) || box.element.closest("[aria-hidden=true], [inert]")) continue;
    const excess = Math.round(Math.max(past(float.rect, bounds, side), past(area, bounds, side)));
    strays.set(float, { element: nameOf(float.element), text: node.data.replace(/\s+/g, " ").trim(), side, excess });
  }
  return [...strays.values()];
}

/** Whether a box is outside on purpose: a skip link, a closed drawer, a slide, or a row of a virtual list. */
function isPutAway(float: Box, side: Side, frame: Area): boolean {
  const { element, rect, style, parent } = float;
  const isOneOfMany = isRepeated(float) && (parent?.children.filter(({ style }) => isPlaced(style)).length ?? 0) > 1;
  if (isPage(float) || element.matches('a[href^="#"]') || isOneOfMany) return true;
  const isSideways = side === "left" || side === "right";
  const [length, breadth] = isSideways ? [rect.width, rect.height] : [rect.height, rect.width];
  const linesEdge = breadth >= (isSideways ? frame.bottom : frame.right) * 0.95;
  if (linesEdge && past(rect, frame, side) > (length * 2) / 3) return true;
  if (intersection(rect, frame)) return false;
  // What is wholly outside was meant to be seen only if it hangs on something small that is in sight.
  const anchor = style.position === "absolute" && closest(parent, ({ style }) => style.position !== "static");
  if (!anchor || anchor.rect.height > MAX_ANCHOR || !intersection(anchor.rect, frame)) return true;
  return past(rect, anchor.rect, side) - length > MAX_GAP;
}

/** The first pinned text or control whose middle is under a safe area. */
export function underSafeArea({ boxes, pieces }: Survey, tree: Tree, insets: Insets): Stray | undefined {
  const frame = frameOf(tree.win);
  const safe = { ...insets, right: frame.right - insets.right, bottom: frame.bottom - insets.bottom };
  const content = [
    ...pieces.map(({ box, rect, node, visible }) => ({ box, rect, visible, name: () => node.data })),
    ...boxes
      .filter(({ element, hasText }) => !hasText && element.matches(CONTROL))
      .map((box) => ({ ...box, box, name: () => accessibleName(box.element, tree) })),
  ];
  for (const { box, rect, visible, name } of content) {
    const { x, y } = middleOf(rect);
    if (!visible || box.animated || !holds(frame, { x, y })) continue;
    const middle = { left: x, right: x, top: y, bottom: y };
    const side = SIDES.find((side) => past(middle, safe, side) > 0 && isPinned(box, side));
    if (!side || !exposed(rect, containerWithin(box))) continue;
    return { element: nameOf(box.element), text: brief(name()), side, excess: Math.ceil(past(rect, safe, side)) };
  }
  return undefined;
}

/** Whether no scrolling takes a box away from one side of the frame. */
function isPinned(box: Box, side: Side): boolean {
  const sticks = ({ style }: Box) => style.position === "sticky" && style[side] !== "auto";
  const isScroller = ({ element, style }: Box) =>
    scrolls(style.overflowY) && element.scrollHeight > element.clientHeight;
  const holder = closest(box, (other) => other.style.position === "fixed" || sticks(other) || isScroller(other));
  if (!holder || isScroller(holder)) return false;
  if (!sticks(holder) || !holder.container) return true;
  // It sticks to a box of its own, which must stay put too.
  const { scrollHeight, clientHeight } = holder.element.ownerDocument.documentElement;
  return scrollHeight <= clientHeight || !!closest(holder.container, ({ style }) => style.position === "fixed");
}

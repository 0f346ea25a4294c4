// Measures how high a view's frame must be.

import type { Screen } from "../types.gen.ts";
import { fillsFrame } from "./overflow.ts";
import { type Box, clips, closest, containerWithin, type Survey } from "./survey.ts";
import type { View } from "./types.ts";

const CONTENT = "img, canvas, video, svg, iframe, input, select, textarea, button";

export function heightsOf({ boxes, pieces }: Survey, win: View): Pick<Screen, "contentHeight" | "scrolledHeight"> {
  const content = [
    ...pieces.map(({ box, rect }) => ({ box, rect, container: containerWithin(box) })),
    ...boxes.filter(({ element, visible }) => visible && element.matches(CONTENT)).map((box) => ({ ...box, box })),
  ];
  let [contentHeight, scrolledHeight] = [0, 0];
  for (const { box, rect, container } of content) {
    const placed = closest(box, ({ style }) => style.position === "fixed" || style.position === "absolute");
    if (placed?.style.position === "fixed") continue;
    // Menus and tooltips float over the page, and no view counts them in the height that it reports.
    if (!placed) contentHeight = Math.max(contentHeight, reach(rect, container, win, true));
    scrolledHeight = Math.max(scrolledHeight, reach(rect, container, win, false));
  }
  return {
    contentHeight: Math.round(contentHeight + win.scrollY),
    scrolledHeight: Math.round(scrolledHeight + win.scrollY),
  };
}

/** How far down something reaches. Where a box clips it on purpose, it ends with that box. */
function reach({ bottom }: DOMRect, container: Box | undefined, win: View, scrollersHold: boolean): number {
  for (; container; container = container.container) {
    const { overflowY } = container.style;
    // A scroller in a page that is shorter than its frame would be no higher in a higher frame.
    const keepsHeight = scrollersHold || !closest(container, (box) => fillsFrame(box, win));
    const holds = clips(overflowY) ? !fillsFrame(container, win) : overflowY !== "visible" && keepsHeight;
    if (holds) bottom = Math.min(bottom, container.rect.bottom);
  }
  return bottom;
}

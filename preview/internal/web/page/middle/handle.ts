// The grip beside a frame that sets its width, by pointer or by arrow keys.

import { h } from "../dom.ts";
import { MAX_WIDTH, MIN_WIDTH } from "../settings.ts";
import type { Showing } from "./showing.ts";

const KEY_STEPS: Record<string, number> = { ArrowLeft: -10, ArrowRight: 10, PageDown: -100, PageUp: 100 };

export function resizeHandle({ bench: { settings }, signal }: Showing): HTMLElement {
  const handle = h("div", {
    class: "handle",
    role: "separator",
    tabindex: 0,
    title: "Drag to resize",
    "aria-label": "Resize the view",
    "aria-orientation": "vertical",
    "aria-valuemin": MIN_WIDTH,
    "aria-valuemax": MAX_WIDTH,
    "aria-valuenow": settings.get().width,
  });
  settings.watch(({ width }) => handle.setAttribute("aria-valuenow", String(width)), signal);

  handle.addEventListener("keydown", (event) => {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    settings.setWidth(settings.get().width + step);
  });

  let start = { x: 0, width: 0 };
  handle.addEventListener("pointerdown", ({ pointerId, clientX }) => {
    start = { x: clientX, width: settings.get().width };
    handle.setPointerCapture(pointerId);
  });
  handle.addEventListener("pointermove", ({ pointerId, clientX }) => {
    // The frame is centred, so its edge moves half as far as it grows.
    if (handle.hasPointerCapture(pointerId)) settings.setWidth(start.width + 2 * (clientX - start.x));
  });
  return handle;
}

// A place on the stage for a frame. It outlasts the views shown in it, so that a reload can use the same frame.

import { h } from "../dom.ts";
import { MAX_WIDTH, MIN_WIDTH, type SettingsStore } from "../settings.ts";

export class FrameSlot {
  readonly element: HTMLElement;
  readonly box = h("div", { class: "frame" });
  readonly caption = h("p", { class: "caption" });
  readonly #row: HTMLElement;

  constructor(row: HTMLElement, settings: SettingsStore) {
    this.#row = row;
    this.element = h(
      "div",
      { class: "slot" },
      h("div", { class: "resizable" }, this.box, resizeHandle(settings)),
      this.caption,
    );
  }

  /** Puts the slot on the stage. Moving one that is there would reload its frame. */
  place(): void {
    if (!this.element.isConnected) this.#row.append(this.element);
  }

  /** Takes the slot off the stage, with any frame that was left in it. */
  clear(): void {
    this.box.replaceChildren();
    this.element.remove();
  }
}

const KEY_STEPS: Record<string, number> = { ArrowLeft: -10, ArrowRight: 10, PageDown: -100, PageUp: 100 };

/** The grip beside a frame that sets its width, by pointer or by arrow keys. */
function resizeHandle(settings: SettingsStore): HTMLElement {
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
  settings.watch(({ width }) => handle.setAttribute("aria-valuenow", String(width)));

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

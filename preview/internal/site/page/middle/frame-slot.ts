// The places on the stage for frames. They outlast the views shown in them, so that a reload can use the same frame.

import { h } from "../dom.ts";
import { MAX_WIDTH, MIN_WIDTH, type Settings, type SettingsStore } from "../settings.ts";

/** The room that a slot needs on the two sides of its frame together, for the grip. */
const MARGINS = 22;

/** The width of stage that shows the frames at their true size. */
export function widthOfFrames({ width, theme }: Settings): number {
  return (width + MARGINS) * (theme === "both" ? 2 : 1);
}

export class Slots {
  readonly element = h("div", { class: "slots" });
  readonly #all: FrameSlot[];

  constructor(settings: SettingsStore) {
    this.#all = [new FrameSlot(settings), new FrameSlot(settings)];
  }

  /** Returns the given slots with a free one in each gap, all on the stage. None is moved, which would reload its frame. */
  arrange(taken: (FrameSlot | undefined)[]): FrameSlot[] {
    const position = ({ element }: FrameSlot) =>
      element.isConnected ? [...this.element.children].indexOf(element) : this.#all.length;
    const free = this.#all.filter((slot) => !taken.includes(slot)).sort((a, b) => position(a) - position(b));
    const slots = taken.flatMap((slot) => slot ?? free.shift() ?? []);
    for (const [index, { element }] of slots.entries()) {
      if (!element.isConnected) this.element[index === 0 ? "prepend" : "append"](element);
    }
    return slots;
  }

  /** Takes the others off the stage, with any frame that was left in them. */
  keepOnly(slots: FrameSlot[]): void {
    for (const { box, element } of this.#all.filter((slot) => !slots.includes(slot))) {
      box.replaceChildren();
      element.remove();
    }
  }
}

export class FrameSlot {
  readonly element: HTMLElement;
  readonly box = h("div", { class: "frame" });
  readonly caption = h("p", { class: "caption" });

  constructor(settings: SettingsStore) {
    const resizable = h("div", { class: "resizable" }, this.box, resizeHandle(settings));
    this.element = h("div", { class: "slot" }, resizable, this.caption);
  }

  /** Draws a frame smaller if it is wider than `room`, and returns the scale. The view in it has the same size either way. */
  fit(iframe: HTMLIFrameElement, room: number): number {
    const [width, height] = [Number.parseFloat(iframe.style.width), Number.parseFloat(iframe.style.height)];
    const margins = this.element.dataset.mode === "fullscreen" ? 0 : MARGINS;
    const scale = room > margins ? Math.min((room - margins) / width, 1) : 1;
    iframe.style.scale = scale < 1 ? String(scale) : "";
    const isThere = iframe.isConnected;
    Object.assign(this.box.style, { width: `${width * scale}px`, height: isThere ? `${height * scale}px` : "" });
    return scale;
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

// The middle column beneath the controls: the call on show, its view or its text, and what the view asks for.

import { hint } from "../content.ts";
import { fill, h } from "../dom.ts";
import type { PageState } from "../page-state.ts";
import { follow } from "../value.ts";
import { callBar } from "./call-bar.ts";
import { resultCard, unreadableCard } from "./result-card.ts";
import type { ShownCall } from "./shown-call.ts";

export function stage(page: PageState): HTMLElement {
  const empty = h(
    "div",
    { class: "empty" },
    h("h2", {}, "Nothing called yet"),
    hint("Choose a tool and call it, or run a scenario."),
  );
  const text = h("div", {}, empty);
  const attributes = { class: "stage", tabindex: 0, role: "group", "aria-label": "Stage" };
  const scroller = h("div", attributes, page.slots.element, text);
  const requests = h("div", { class: "tray" });

  new ResizeObserver(() => page.room.set({ width: scroller.clientWidth, height: scroller.clientHeight })).observe(
    scroller,
  );
  follow([page.settings], () => {
    const { theme } = page.settings.get();
    const shade = theme === "both" ? "dark" : theme; // the one beside the scroll bar
    Object.assign(scroller.style, { colorScheme: shade, background: page.host.backdrop[shade] });
  });

  page.shown.watch((shown, before) => {
    if (!shown) return;
    if (shown.call.get().id === before?.call.get().id) keepPlace(scroller, shown);
    fill(requests, shown.requests.element);
    follow([shown.call, shown.outcome, shown.failure], () => {
      const failure = shown.failure.get();
      if (shown.signal.aborted) return;
      fill(text, failure.length > 0 && unreadableCard(failure), shown.view === undefined && resultCard(shown));
    });
  });
  return h("div", { class: "theatre" }, callBar(page), scroller, requests);
}

/**
 * Returns to the user's place in a tall view as its new frame grows. Holding the place meanwhile
 * would leave the short frame out of sight, where a browser does not draw it and so it never grows.
 */
function keepPlace(scroller: HTMLElement, shown: ShownCall): void {
  const place = scroller.scrollTop;
  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, shown.signal]);
  const restore = () => {
    scroller.scrollTop = place;
    if (scroller.scrollTop >= place - 1) done.abort();
  };
  shown.frames.watch((frames) => {
    for (const { bridge } of frames) bridge.on("size", () => signal.aborted || restore());
  }, signal);
  // Once the user has acted on the view, it grows for reasons of its own.
  shown.activity.watch(() => shown.wasUsed && done.abort(), signal);
}

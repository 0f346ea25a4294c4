// The middle column beneath the controls: alerts, the call on show, and its view or its text.

import { api } from "../api.ts";
import type { Outcome } from "../call.ts";
import { blockElement, hint, prettyJson, problemList, wrappedText } from "../content.ts";
import { button, type Child, fill, h, icon, refill } from "../dom.ts";
import type { PageState } from "../page-state.ts";
import type { Part } from "../types.gen.ts";
import { follow } from "../value.ts";
import type { ShownCall } from "./shown-call.ts";

export function alerts(page: PageState): HTMLElement {
  const element = h("div", { class: "alerts" });
  const alert = (title: string, body: Child, action?: Child) =>
    h("div", { class: "alert", role: "alert" }, h("div", { class: "card-head" }, h("h2", {}, title), action), body);
  const failed = (part: Part | undefined, title: string, action?: Child) =>
    part && part.problems.length > 0 && alert(title, problemList(part.problems), action);

  follow([page.state, page.connected], () => {
    const { build, server } = page.state.get();
    if (!page.connected.get()) {
      refill(element, alert("mcpapp preview has stopped", hint("Run it again, and open the address that it prints.")));
      return;
    }
    const restart = button("Start it again", api.restart);
    refill(element, failed(build, "The build failed"), failed(server, "The server has stopped", restart));
  });
  return element;
}

export function stage(page: PageState): HTMLElement {
  const { slotRow } = page;
  const text = h("div");
  const scroller = h("div", { class: "stage", tabindex: -1 }, slotRow, text);
  const bar = h("div", { class: "call-bar" });
  const requests = h("div", { class: "tray" });

  new ResizeObserver(() => page.room.set({ width: scroller.clientWidth, height: scroller.clientHeight })).observe(
    scroller,
  );
  follow([page.settings], () => {
    const { theme } = page.settings.get();
    const shade = theme === "both" ? "light" : theme;
    Object.assign(scroller.style, { colorScheme: shade, background: page.host.backdrop[shade] });
  });

  follow([page.shown], () => {
    const shown = page.shown.get();
    if (!shown) {
      fill(
        text,
        h(
          "div",
          { class: "empty" },
          h("h2", {}, "Nothing called yet"),
          hint("Choose a tool and call it, or run a scenario."),
        ),
      );
      return;
    }
    holdScroll(scroller, slotRow, shown);
    fill(requests, shown.requests.element);
    follow([shown.outcome, shown.failure], () => {
      if (shown.signal.aborted) return;
      fill(bar, ...callBar(shown, () => page.replay()));
      fill(text, shown.failure.get().length > 0 && unreadable(shown), shown.view === undefined && resultCard(shown));
    });
  });
  return h("div", { class: "theatre" }, bar, scroller, requests);
}

/** Keeps the user's place in a tall view across a reload, during which its frame is short again. */
function holdScroll(scroller: HTMLElement, slotRow: HTMLElement, { view }: ShownCall): void {
  const isSameView = view !== undefined && slotRow.dataset.view === view;
  slotRow.dataset.view = view ?? "";
  slotRow.style.minHeight =
    isSameView && scroller.scrollTop > 0 ? `${scroller.scrollTop + scroller.clientHeight}px` : "";
}

export function statusOf(outcome: Outcome | undefined): { label: string; tone: string } {
  if (!outcome) return { label: "pending", tone: "note" };
  if ("cancelled" in outcome) return { label: "cancelled", tone: "warning" };
  if ("failure" in outcome) return { label: "failed", tone: "error" };
  return outcome.result.isError ? { label: "error result", tone: "error" } : { label: "done", tone: "good" };
}

function callBar(shown: ShownCall, replay: () => void): Child[] {
  const { call, view, settings } = shown;
  const outcome = shown.outcome.get();
  const awaitsNothing = !call.hasOutcome && settings.outcome === "real";
  const { label, tone } = awaitsNothing && !outcome ? { label: "no result", tone: "" } : statusOf(outcome);
  const tearDown = () => Promise.all(shown.frames.get().map(({ bridge }) => bridge.teardown()));
  const quiet = { class: "button quiet" };
  return [
    h("code", { class: "call-name" }, call.name),
    h("span", { class: `badge ${tone}`, role: "status" }, label),
    h("span", { class: "call-detail" }, outcome && "failure" in outcome ? outcome.failure : view !== call.name && view),
    !outcome && button("Cancel", () => shown.cancel(), { ...quiet, title: "Cancel the call, and tell the view" }),
    view !== undefined &&
      button("Tear down", tearDown, { ...quiet, title: "Send ui/resource-teardown and remove the view" }),
    h("button", { type: "button", ...quiet, title: "Make the call again", onclick: replay }, icon("replay"), "Replay"),
  ];
}

function unreadable(shown: ShownCall): HTMLElement {
  const title = h("div", { class: "card-head" }, h("h3", {}, "The view cannot be shown"));
  return h("div", { class: "card result", role: "alert" }, title, problemList(shown.failure.get()));
}

function resultCard({ outcome, settings, call }: ShownCall): HTMLElement {
  const title = settings.textOnly ? "As a client without MCP Apps shows it" : "This tool has no view";
  const body = call.hasOutcome ? outcomeParts(outcome.get(), settings.textOnly) : [hint("There is no result to show.")];
  return h(
    "section",
    { class: "card result", "aria-label": "Tool result" },
    h("div", { class: "card-head" }, h("h3", {}, title)),
    ...body,
  );
}

function outcomeParts(outcome: Outcome | undefined, textOnly: boolean): Child[] {
  if (!outcome) return [hint("Waiting for the result…")];
  if (!("result" in outcome)) return [wrappedText("failure" in outcome ? outcome.failure : outcome.cancelled)];
  const { content = [], structuredContent, _meta } = outcome.result;
  const data = Object.entries(textOnly ? {} : { structuredContent, _meta }).filter(([, value]) => value);
  return [
    ...(content.length > 0
      ? content.map(blockElement)
      : [hint("The result has no content, so the user would see nothing.")]),
    ...data.map(([name, value]) =>
      h(
        "details",
        { open: name === "structuredContent" },
        h("summary", {}, icon("chevron"), name),
        wrappedText(prettyJson(value), "code"),
      ),
    ),
  ];
}

// The middle column beneath the controls: alerts, the call on show, and its view or its text.

import { api, type Part } from "../api.ts";
import type { Outcome } from "../call.ts";
import { blockElement, hint, prettyJson, problemList, wrappedText } from "../content.ts";
import { button, type Child, fill, h, icon, refill } from "../dom.ts";
import { follow } from "../value.ts";
import type { Workbench } from "../workbench.ts";
import type { Showing } from "./showing.ts";

export function alerts(bench: Workbench): HTMLElement {
  const element = h("div", { class: "alerts" });
  const alert = (title: string, body: Child, action?: Child) =>
    h("div", { class: "alert", role: "alert" }, h("div", { class: "card-head" }, h("h2", {}, title), action), body);
  const failed = (part: Part | undefined, title: string, action?: Child) =>
    part && part.problems.length > 0 && alert(title, problemList(part.problems), action);

  follow([bench.state, bench.connected], () => {
    const { build, server } = bench.state.get();
    if (!bench.connected.get()) {
      refill(element, alert("mcpapp preview has stopped", hint("Run it again, and open the address that it prints.")));
      return;
    }
    const restart = button("Start it again", api.restart);
    refill(element, failed(build, "The build failed"), failed(server, "The server has stopped", restart));
  });
  return element;
}

export function stage(bench: Workbench): HTMLElement {
  const { frames } = bench;
  const text = h("div");
  const scroller = h("div", { class: "stage", tabindex: -1 }, frames, text);
  const bar = h("div", { class: "call-bar" });
  const requests = h("div", { class: "tray" });

  new ResizeObserver(() => bench.room.set({ width: scroller.clientWidth, height: scroller.clientHeight })).observe(
    scroller,
  );
  follow([bench.settings], () => {
    const { theme } = bench.settings.get();
    const shade = theme === "both" ? "light" : theme;
    Object.assign(scroller.style, { colorScheme: shade, background: bench.host.backdrop[shade] });
  });

  follow([bench.showing], () => {
    const showing = bench.showing.get();
    if (!showing) {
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
    holdScroll(scroller, frames, showing);
    fill(requests, showing.requests.element);
    follow([showing.outcome, showing.failure], () => {
      if (showing.signal.aborted) return;
      fill(bar, ...callBar(showing));
      fill(
        text,
        showing.failure.get().length > 0 && unreadable(showing),
        showing.view === undefined && resultCard(showing),
      );
    });
  });
  return h("div", { class: "theatre" }, bar, scroller, requests);
}

/** Keeps the user's place in a tall view across a reload, during which its frame is short again. */
function holdScroll(scroller: HTMLElement, frames: HTMLElement, { view }: Showing): void {
  const isSameView = view !== undefined && frames.dataset.view === view;
  frames.dataset.view = view ?? "";
  frames.style.minHeight =
    isSameView && scroller.scrollTop > 0 ? `${scroller.scrollTop + scroller.clientHeight}px` : "";
}

export function statusOf(outcome: Outcome | undefined): { label: string; tone: string } {
  if (!outcome) return { label: "pending", tone: "note" };
  if ("cancelled" in outcome) return { label: "cancelled", tone: "warning" };
  if ("failure" in outcome) return { label: "failed", tone: "error" };
  return outcome.result.isError ? { label: "error result", tone: "error" } : { label: "done", tone: "good" };
}

function callBar(showing: Showing): Child[] {
  const { call, view, bench, settings } = showing;
  const outcome = showing.outcome.get();
  const awaitsNothing = !call.hasOutcome && settings.outcome === "real";
  const { label, tone } = awaitsNothing && !outcome ? { label: "no result", tone: "" } : statusOf(outcome);
  const tearDown = () => Promise.all(showing.panes.get().map(({ bridge }) => bridge.teardown()));
  const quiet = { class: "button quiet" };
  return [
    h("code", { class: "call-name" }, call.name),
    h("span", { class: `badge ${tone}`, role: "status" }, label),
    h("span", { class: "call-detail" }, outcome && "failure" in outcome ? outcome.failure : view !== call.name && view),
    !outcome && button("Cancel", () => showing.cancel(), { ...quiet, title: "Cancel the call, and tell the view" }),
    view !== undefined &&
      button("Tear down", tearDown, { ...quiet, title: "Send ui/resource-teardown and remove the view" }),
    h(
      "button",
      { type: "button", ...quiet, title: "Make the call again", onclick: () => bench.replay() },
      icon("replay"),
      "Replay",
    ),
  ];
}

function unreadable(showing: Showing): HTMLElement {
  const title = h("div", { class: "card-head" }, h("h3", {}, "The view cannot be shown"));
  return h("div", { class: "card result", role: "alert" }, title, problemList(showing.failure.get()));
}

function resultCard({ outcome, settings, call }: Showing): HTMLElement {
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

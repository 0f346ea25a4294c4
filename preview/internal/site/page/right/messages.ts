// "Messages": the log of what passes between the host and the views.

import { wrappedText } from "../content.ts";
import { button, fill, h } from "../dom.ts";
import { prettyJson } from "../json.ts";
import type { PageState } from "../page-state.ts";
import { type Logged, MessageLog, matcher } from "./message-log.ts";
import { LogPanel, MAX_ROWS } from "./panel.ts";

/** Messages are drawn in batches this many milliseconds apart, so that a flood cannot stall the page. */
const BATCH_INTERVAL = 100;

const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

export function messagesPanel(page: PageState): HTMLElement {
  const log = new MessageLog();
  const filter = h("input", {
    type: "search",
    placeholder: "Filter by any text",
    "aria-label": "Filter messages",
  });
  const clear = () => {
    log.clear();
    redraw();
  };
  const clearer = button("Clear", clear, { class: "button quiet small", "aria-label": "Clear messages" });
  const panel = new LogPanel("Messages", "Message log", true, h("div", { class: "panel-tools" }, filter, clearer));

  let matches = matcher("");
  let batch: Logged[] = [];
  const rowsOf = (messages: Logged[]) => messages.slice(-MAX_ROWS).map((message) => () => messageRow(message));
  const summarise = (found: number) => {
    const [shown, all] = [Math.min(found, MAX_ROWS), log.size].map((amount) => amount.toLocaleString("en-US"));
    fill(panel.summary, shown === all ? all : `${shown} of ${all}`);
    panel.summary.title = found > MAX_ROWS ? "Only the latest are listed. The filter searches them all." : "";
  };
  const redraw = () => {
    matches = matcher(filter.value);
    batch = [];
    const found = log.filter(matches);
    panel.replace(rowsOf(found));
    summarise(found.length);
  };
  const flush = () => {
    panel.append(rowsOf(batch.splice(0).filter(matches)));
    summarise(filter.value.trim() === "" ? log.size : log.filter(matches).length);
  };
  filter.addEventListener("input", redraw);
  page.traffic.watch((traffic) => {
    if (traffic && batch.push(log.add(traffic)) === 1) setTimeout(flush, BATCH_INTERVAL);
  });
  return panel.element;
}

function messageRow({ from, kind, method, time, frame, json, gist, fault, isBad }: Logged): HTMLElement {
  const summary = h(
    "summary",
    { tabindex: -1, title: `${method} at ${CLOCK.format(performance.timeOrigin + time)}` },
    h("span", { class: `sender ${from}` }, from),
    h("code", {}, kind === "response" && "↳ ", method.replace("ui/notifications/", "") || "(no method)"),
    h("span", { class: "gist" }, gist),
    frame && h("span", { class: "badge" }, frame),
    fault && h("span", { class: "fault" }, fault),
  );
  const row = h("details", { class: isBad ? "message bad" : "message" }, summary);
  const unfold = () => {
    const text = prettyJson(JSON.parse(json));
    row.append(h("div", { class: "message-body" }, copyButton(text), wrappedText(text, "code")));
    row.scrollIntoView({ block: "nearest" });
  };
  row.addEventListener("toggle", unfold, { once: true });
  return row;
}

function copyButton(text: string): HTMLElement {
  const say = (outcome: string) => () => fill(element, outcome);
  const copy = () => navigator.clipboard.writeText(text).then(say("Copied"), say("Not copied"));
  const element: HTMLElement = button("Copy", copy, { class: "button small copy", onblur: say("Copy") });
  return element;
}

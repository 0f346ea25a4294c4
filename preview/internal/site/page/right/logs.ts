// The two logs: messages between the host and the view, and the server's stderr. Both keep only their end.

import { isFields } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import type { Entry } from "mcpapp/internal/host/sandbox/web/transcript.ts";
import { MAX_LOG_ROWS } from "../api.ts";
import { count, prettyJson, wrappedText } from "../content.ts";
import { button, fill, h } from "../dom.ts";
import type { Traffic } from "../middle/view-frame.ts";
import type { PageState } from "../page-state.ts";
import type { Update } from "../types.gen.ts";
import { LogPanel } from "./panel.ts";

/** The most characters of one message that the log keeps. */
const MAX_MESSAGE_TEXT = 50_000;
/** Messages are drawn in batches this many milliseconds apart, so that a flood cannot stall the page. */
const BATCH_INTERVAL = 100;

export function messagesPanel(page: PageState): HTMLElement {
  const filter = h("input", {
    type: "search",
    placeholder: "Filter by method or content",
    "aria-label": "Filter messages",
  });
  const clear = button("Clear", () => fill(panel.body) && applyFilter(), {
    class: "button quiet small",
    "aria-label": "Clear messages",
  });
  const panel = new LogPanel("Messages", "Message log", true, h("div", { class: "panel-tools" }, filter, clear));

  const texts = new WeakMap<Element, string>();
  const matches = (row: Element) => texts.get(row)?.includes(filter.value.trim().toLowerCase()) === true;
  const applyFilter = () => {
    const rows = [...panel.body.children] as HTMLElement[];
    for (const row of rows) row.hidden = !matches(row);
    const shown = rows.filter((row) => !row.hidden).length;
    fill(panel.summary, shown < rows.length && `${shown} of `, String(rows.length));
  };
  filter.addEventListener("input", applyFilter);

  let waiting: Traffic[] = [];
  const flush = () => {
    const rows = waiting.slice(-MAX_LOG_ROWS).map((traffic) => {
      const text = prettyJson(traffic.entry.message).slice(0, MAX_MESSAGE_TEXT);
      const row = messageRow(traffic, text);
      texts.set(row, `${row.textContent} ${traffic.entry.method} ${text}`.toLowerCase());
      row.hidden = !matches(row);
      return row;
    });
    waiting = [];
    panel.append(rows);
    applyFilter();
  };
  page.traffic.watch((traffic) => {
    if (!traffic) return;
    if (waiting.push(traffic) === 1) setTimeout(flush, BATCH_INTERVAL);
    if (waiting.length > 2 * MAX_LOG_ROWS) waiting = waiting.slice(-MAX_LOG_ROWS);
  });
  return panel.element;
}

function messageRow({ entry, frame }: Traffic, text: string): HTMLElement {
  const { from, fault, method } = entry;
  const isBad = fault !== undefined || isFailure(entry);
  const time = new Date(performance.timeOrigin + entry.time).toLocaleTimeString("en-GB");
  const summary = h(
    "summary",
    { title: `${method} at ${time}` },
    h("span", { class: `sender ${from}` }, from),
    h("code", {}, entry.kind === "response" && "↳ ", method.replace("ui/notifications/", "") || "(no method)"),
    h("span", { class: "gist" }, gistOf(entry)),
    frame && h("span", { class: "badge" }, frame),
    fault && h("span", { class: "fault" }, fault.reason),
  );
  const row = h("details", { class: isBad ? "message bad" : "message" }, summary);
  row.addEventListener("toggle", () => row.append(wrappedText(text, "code")), { once: true });
  return row;
}

function isFailure({ message }: Entry): boolean {
  if (!isFields(message)) return false;
  return (
    message.error !== undefined ||
    [message.result, message.params].some((part) => isFields(part) && part.isError === true)
  );
}

/** The one thing about a message that is worth a glance. */
function gistOf(entry: Entry): string {
  const { method, message, request, time } = entry;
  if (request) return `${isFailure(entry) ? "error, " : ""}${Math.round(time - request.time)} ms`;
  const params = isFields(message) && isFields(message.params) ? message.params : {};
  if (method === "ui/notifications/host-context-changed") return Object.keys(params).join(", ");
  const gist = params.name ?? params.uri ?? params.url ?? params.mode ?? params.height ?? params.data ?? params.level;
  return typeof gist === "string" || typeof gist === "number" ? String(gist).slice(0, 200) : "";
}

export function stderrPanel(): { element: HTMLElement; receive(update: Update): void } {
  const panel = new LogPanel("Server stderr", "Server output", false);
  let total = 0;
  const receive = ({ stderr = [], skipped = 0 }: Update) => {
    if (stderr.length === 0) return;
    const rows = stderr.slice(-MAX_LOG_ROWS).map((line) => h("div", { class: "text code" }, line || " "));
    if (skipped > 0) rows.unshift(h("p", { class: "hint" }, `${count(skipped, "line")} skipped`));
    panel.append(rows);
    total += stderr.length + skipped;
    fill(panel.summary, count(total, "line"));
  };
  return { element: panel.element, receive };
}

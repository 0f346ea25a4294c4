// What stands on the stage in place of a view.

import { needsServer } from "../call.ts";
import { blockElement, hint, problemList, wrappedText } from "../content.ts";
import { type Child, h, icon } from "../dom.ts";
import { prettyJson } from "../json.ts";
import type { Problem } from "../types.gen.ts";
import type { ShownCall } from "./shown-call.ts";

export function unreadableCard(problems: Problem[]): HTMLElement {
  const title = h("div", { class: "card-head" }, h("h3", {}, "The view cannot be shown"));
  return h("div", { class: "card result", role: "alert" }, title, problemList(problems));
}

export function resultCard(shown: ShownCall): HTMLElement {
  const { answer, settings } = shown;
  const call = shown.call.get();
  const isBorrowed =
    settings.textOnly && settings.outcome === "real" && needsServer(call.scenario) && answer && answer === call.answer;
  const textTitle = isBorrowed
    ? "The text of the answer that the UI client got"
    : "As a client without MCP Apps shows it";
  const viewlessTitle = shown.tool ? "This tool has no view" : "The server does not list this tool";
  return h(
    "section",
    { class: "card result", "aria-label": "Tool result" },
    h("div", { class: "card-head" }, h("h3", {}, settings.textOnly ? textTitle : viewlessTitle)),
    isBorrowed &&
      hint("The tool was not called again. Replay calls it from a client without MCP Apps, which may get other text."),
    ...outcomeParts(shown),
  );
}

function outcomeParts(shown: ShownCall): Child[] {
  const outcome = shown.outcome.get();
  if (!outcome && !shown.isAwaited) return [hint("There is no result to show.")];
  if (!outcome && shown.answer?.stage === "queued")
    return [hint("Not sent yet: it waits for the server, or for an earlier call.")];
  if (!outcome) return [hint("Waiting for the result…")];
  if (!("result" in outcome)) return [wrappedText("failure" in outcome ? outcome.failure : outcome.cancelled)];
  const { content, structuredContent, _meta } = outcome.result;
  const data = Object.entries(shown.settings.textOnly ? {} : { structuredContent, _meta }).filter(([, value]) => value);
  return [
    ...(content?.length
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

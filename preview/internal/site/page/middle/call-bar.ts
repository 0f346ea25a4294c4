// The line above the stage: the call on show, how it is doing, and what can be done with it.

import { isOld, isSameCall, nameOf, needsServer, openStatusOf, savedAs, statusOf } from "../call.ts";
import { button, fill, h, icon, onePress, refill } from "../dom.ts";
import type { PageState } from "../page-state.ts";
import { Recording } from "../steps/recording.ts";
import type { State } from "../types.gen.ts";
import { follow } from "../value.ts";
import type { ShownCall } from "./shown-call.ts";

export function callBar(page: PageState): HTMLElement {
  const quiet = (text: string, title: string, act: (shown: ShownCall) => unknown) => {
    const onclick = () => {
      const shown = page.shown.get();
      if (shown) void act(shown);
    };
    return button(text, onclick, { class: "button quiet", title });
  };
  const name = h("code", { class: "call-name" });
  const status = h("span", { role: "status" });
  const detail = h("span", { class: "call-detail" });
  const cancel = quiet("Cancel", "Cancel the call, and tell the view", (shown) => shown.cancel());
  const tearDown = quiet("Tear down", "Send ui/resource-teardown and remove the view", (shown) => shown.tearDown());
  const reopen = quiet(
    "Reopen",
    "Mount the view again with this result and its saved state, as reopening the chat does",
    () => page.reopen(),
  );
  const replay = onePress(quiet("Replay", "Make the call again", () => page.replay()));
  replay.prepend(icon("replay"));
  const record = quiet("Record", "Start the view again, and record what you do as a scenario", (shown) =>
    page.begin(new Recording(shown.call.get(), page.state, page.settings)),
  );
  record.prepend(icon("record"));
  const remarks = h("div", { class: "call-remarks", "aria-live": "polite" });
  const element = h(
    "div",
    {},
    h("div", { class: "call-bar" }, name, status, detail, cancel, record, tearDown, reopen, replay),
    remarks,
  );

  const draw = () => {
    const shown = page.shown.get();
    element.hidden = !shown;
    if (!shown) return;
    const [call, outcome] = [shown.call.get(), shown.outcome.get()];
    const open =
      shown.isAwaited && shown.answer?.stage !== "queued"
        ? { label: "pending", tone: "note" }
        : openStatusOf(call, shown.answer);
    const { label, tone } = outcome ? statusOf(outcome) : open;
    refill(name, nameOf(call.scenario));
    refill(status, h("span", { class: `badge ${tone}` }, label));
    fill(detail, shown.view !== nameOf(call.scenario) && shown.view);
    refill(remarks, ...remarksOn(shown, page.state.get()).map((remark) => h("p", {}, remark)));
    const focused = document.activeElement;
    cancel.hidden = !shown.isAwaited;
    tearDown.hidden = shown.view === undefined || shown.isTornDown;
    reopen.hidden = shown.view === undefined || !outcome;
    const hasResult = shown.settings.outcome === "real" && outcome !== undefined && "result" in outcome;
    record.hidden = shown.view === undefined || !hasResult || page.take.get() instanceof Recording;
    if ([cancel, tearDown, reopen, record].some((each) => each.hidden && each === focused)) replay.focus();
  };
  follow([page.shown, page.state, page.take], draw);
  page.shown.watch((shown) => shown && follow([shown.call, shown.outcome, shown.phases], draw));
  return element;
}

/** All that the user should know before taking what is on show for the server's answer of now. */
function remarksOn(shown: ShownCall, state: State): string[] {
  const { answer, settings, view } = shown;
  const [call, outcome] = [shown.call.get(), shown.outcome.get()];
  if (settings.outcome !== "real") {
    const isUnsent = !answer && needsServer(call.scenario);
    return [
      `The Result control is not on Real, so this outcome is simulated.${isUnsent ? " The tool was not called." : ""}`,
    ];
  }
  const saved = savedAs(call, state);
  return [
    !answer && needsServer(call.scenario) && "This call has not been sent to the server. Replay sends it.",
    view !== undefined && outcome && "failure" in outcome && `The call failed: ${outcome.failure}`,
    isOld(answer, state) && "This result is old: the server has restarted since. Replay calls the tool again.",
    saved &&
      !isSameCall(saved, call.scenario) &&
      "This result is old: its scenario has been edited since. Replay runs the new one.",
    answer?.stage === "cancelled" &&
      answer.result &&
      answer.server > 0 &&
      "The server had already answered when the call was cancelled.",
    !settings.textOnly &&
      answer &&
      answer === call.textAnswer &&
      "This is the answer that a client without MCP Apps got.",
  ].filter((remark): remark is string => !!remark);
}

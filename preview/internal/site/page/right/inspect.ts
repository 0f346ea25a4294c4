// Has lint's rules judge the call on show, again whenever its view does something.

import { messageOf } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { api } from "../api.ts";
import type { ShownCall } from "../middle/shown-call.ts";
import type { PageState } from "../page-state.ts";
import type { CheckRequest, Problem, Verdict } from "../types.gen.ts";
import { sleep, Value } from "../value.ts";

/** The rest before each check, in milliseconds. It lets a view draw first, and spaces out the checks of a busy one. */
const REST = 350;
/** How long a view has to describe its screen before it counts as hung. */
const PATIENCE = 5000;

const HUNG: Problem = {
  rule: "view-error",
  severity: "error",
  message: "the view has stopped responding",
  help: "look for a loop that never ends; saving a change or pressing Replay starts the view again",
};

/** A verdict, or why there is none. */
export type Judgement = Verdict | { unchecked: string };

/** The value is undefined until the first check. After that the last one stands until the next, so nothing flickers. */
export function inspect(page: PageState): Value<Judgement | undefined> {
  const judgement = new Value<Judgement | undefined>(undefined);
  let isStale = false;
  let isRunning = false;

  const refresh = async () => {
    isStale = true;
    if (isRunning) return;
    isRunning = true;
    while (isStale) {
      const shown = page.shown.get();
      await sleep(REST);
      if (shown !== page.shown.get()) continue;
      // A view in a hidden tab is not drawn, and would be judged blank.
      if (document.hidden) break;
      isStale = false;
      const next = await check(page, shown).catch((error) => ({ unchecked: messageOf(error) }));
      if (shown === page.shown.get()) judgement.set(next);
    }
    isRunning = false;
  };

  page.shown.watch((shown) => {
    shown?.outcome.watch(refresh);
    shown?.activity.watch(refresh);
    void refresh();
  });
  page.state.watch(refresh);
  page.settings.watch(refresh);
  document.addEventListener("visibilitychange", refresh);
  void refresh();
  return judgement;
}

async function check(page: PageState, shown: ShownCall | undefined): Promise<Verdict> {
  if (!shown) return api.check({ host: page.host.name });
  const { call, host, view, settings, signal } = shown;
  const recording = Promise.all(shown.frames.get().map(({ recorder }) => recorder.run()));
  const runs = await Promise.race([recording, sleep(PATIENCE).then(() => undefined)]);
  const outcome = shown.outcome.get();
  const request: CheckRequest = {
    host: host.name,
    tool: call.scenario.tool,
    view,
    arguments: call.arguments,
    result: outcome && "result" in outcome ? outcome.result : undefined,
    canned: call.scenario.result !== undefined || settings.outcome !== "real",
    runs,
  };
  const verdict = await api.check(request, signal);
  return runs ? verdict : { ...verdict, problems: [HUNG, ...verdict.problems] };
}

// Has lint's rules judge the call on show, again whenever its view does something.

import { messageOf } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { api, type Problem, type Verdict } from "../api.ts";
import type { Showing } from "../middle/showing.ts";
import { sleep, Value } from "../value.ts";
import type { Workbench } from "../workbench.ts";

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
export function inspect(bench: Workbench): Value<Judgement | undefined> {
  const judgement = new Value<Judgement | undefined>(undefined);
  let isStale = false;
  let isRunning = false;

  const refresh = async () => {
    isStale = true;
    if (isRunning) return;
    isRunning = true;
    while (isStale) {
      const showing = bench.showing.get();
      await sleep(REST);
      if (showing !== bench.showing.get()) continue;
      // A view in a hidden tab is not drawn, and would be judged blank.
      if (document.hidden) break;
      isStale = false;
      const next = await check(bench, showing).catch((error) => ({ unchecked: messageOf(error) }));
      if (showing === bench.showing.get()) judgement.set(next);
    }
    isRunning = false;
  };

  bench.showing.watch((showing) => {
    showing?.outcome.watch(refresh);
    showing?.activity.watch(refresh);
    void refresh();
  });
  bench.state.watch(refresh);
  bench.settings.watch(refresh);
  document.addEventListener("visibilitychange", refresh);
  void refresh();
  return judgement;
}

async function check(bench: Workbench, showing: Showing | undefined): Promise<Verdict> {
  if (!showing) return api.check({ host: bench.host.name });
  const { call, host, view, settings, signal } = showing;
  const recording = Promise.all(showing.panes.get().map(({ recorder }) => recorder.run()));
  const runs = await Promise.race([recording, sleep(PATIENCE)]);
  const outcome = showing.outcome.get();
  const sitting = {
    host: host.name,
    tool: call.scenario.tool,
    view,
    arguments: call.arguments,
    result: outcome && "result" in outcome ? outcome.result : undefined,
    canned: call.scenario.result !== undefined || settings.outcome !== "real",
    runs,
  };
  const verdict = await api.check(sitting, signal);
  return runs ? verdict : { ...verdict, problems: [HUNG, ...verdict.problems] };
}

// Has lint's rules judge the call on show, again whenever its view does something.

import { messageOf } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { api } from "../api.ts";
import type { ShownCall } from "../middle/shown-call.ts";
import type { PageState } from "../page-state.ts";
import type { CheckRequest, Problem, Verdict } from "../types.gen.ts";
import { coalesced, sleep, Value } from "../value.ts";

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

export interface Judgement extends Verdict {
  /** Until it is "settled", that no problem was found does not mean that there is none. */
  standing: "checking" | "settled" | { unchecked: string };
}

const CHECKING: Judgement = { problems: [], hidden: [], standing: "checking" };

/** A judgement is always of the call on show, under the host that shows it. */
export function inspect(page: PageState): Value<Judgement> {
  const judgement = new Value(CHECKING);
  const refresh: () => Promise<void> = coalesced(async () => {
    const shown = page.shown.get();
    await sleep(REST);
    // A view in a hidden tab is not drawn, and would be judged blank.
    if (shown !== page.shown.get() || document.hidden) return;
    const next = await check(page, shown, refresh).catch((error) => ({
      ...CHECKING,
      standing: { unchecked: messageOf(error) },
    }));
    if (shown === page.shown.get()) judgement.set(next);
  });

  page.shown.watch((shown) => {
    judgement.set(CHECKING);
    for (const value of shown ? [shown.outcome, shown.activity, shown.failure, shown.phases, shown.inUse] : []) {
      value.watch(refresh);
    }
    // What was found in a frame that has come or gone says nothing of the others.
    shown?.frames.watch(() => judgement.set(CHECKING));
    shown?.phases.watch(
      () => shown.isTornDown && judgement.set({ ...judgement.get(), standing: standingOf(shown) }),
      shown.signal,
    );
    void refresh();
  });
  page.state.watch(refresh);
  page.settings.watch(refresh);
  document.addEventListener("visibilitychange", refresh);
  void refresh();
  return judgement;
}

function standingOf(shown: ShownCall): Judgement["standing"] {
  if (shown.failure.get().length > 0) return { unchecked: "the view cannot be shown" };
  if (shown.isTornDown) return { unchecked: "the view has been removed" };
  const frames = shown.frames.get();
  const isLoading =
    shown.view !== undefined && (frames.length === 0 || frames.some(({ recorder }) => recorder.isLoading));
  return isLoading || (shown.isAwaited && shown.settings.outcome !== "pending") ? "checking" : "settled";
}

/** `onRecovery` is called if a view that was taken for hung answers after all. */
async function check(page: PageState, shown: ShownCall | undefined, onRecovery: () => void): Promise<Judgement> {
  if (!shown) return { ...(await api.check({ host: page.host.name })), standing: "settled" };
  const { host, view, settings, signal } = shown;
  const { scenario } = shown.call.get();
  const standing = standingOf(shown);
  const recording = Promise.all(shown.frames.get().map(({ recorder }) => recorder.run()));
  const runs = await Promise.race([recording, sleep(PATIENCE).then(() => undefined)]);
  if (!runs) void recording.then(onRecovery);
  const outcome = shown.outcome.get();
  const request: CheckRequest = {
    host: host.name,
    tool: scenario.tool,
    view,
    arguments: scenario.arguments ?? {},
    result: outcome && "result" in outcome ? outcome.result : undefined,
    canned: scenario.result !== undefined || settings.outcome !== "real",
    simulated: outcome !== undefined && settings.outcome === "error",
    cancelled: outcome !== undefined && !("result" in outcome),
    runs,
  };
  const verdict = await api.check(request, signal);
  if (!runs) return { ...verdict, problems: [HUNG, ...verdict.problems], standing: "settled" };
  return { ...verdict, standing: shown.isTornDown ? standingOf(shown) : standing };
}

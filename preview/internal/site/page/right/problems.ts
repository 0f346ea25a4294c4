// "Problems": what lint's rules find in the app and in the view as it runs, and the shown values that the model lacks.

import { count, hint, problemList } from "../content.ts";
import { type Child, fill, h, refill } from "../dom.ts";
import type { PageState } from "../page-state.ts";
import type { Problem, State, Verdict } from "../types.gen.ts";
import { follow, Value } from "../value.ts";
import { inspect, type Judgement } from "./inspect.ts";
import { Panel } from "./panel.ts";

const SEVERITIES: Problem["severity"][] = ["error", "warning", "note"];
const MAX_LISTED_VALUES = 60;

export function problemsPanel(page: PageState): HTMLElement {
  const panel = new Panel("Problems", "findings", true);
  const judgement = inspect(page);
  const list = h("div");
  fill(panel.body, hiddenValues(page, judgement), list);
  panel.summary.role = "status";

  follow([judgement, page.state], () => {
    const { standing, problems: found, hidden } = judgement.get();
    const problems = [...stoppages(page.state.get()), ...found];
    const groups = SEVERITIES.map((severity) => ({
      severity,
      found: problems.filter((each) => each.severity === severity),
    }));
    const badges = groups.map(
      ({ severity, found }) =>
        found.length > 0 && h("span", { class: `badge ${severity}` }, count(found.length, severity)),
    );
    // A view that its host does not hear is not at fault, and yet all is not well.
    if (problems.length === 0 && hidden.length > 0)
      badges.push(h("span", { class: "badge warning" }, count(hidden.length, "value")));
    const { badge, remark } = wordsFor(standing, problems.length + hidden.length === 0);
    refill(panel.summary, ...badges, badge);
    refill(list, remark && hint(remark), problems.length > 0 && problemList(groups.flatMap(({ found }) => found)));
  });
  return panel.element;
}

function wordsFor(standing: Judgement["standing"], isClean: boolean): { badge?: Child; remark?: string } {
  const badge = (text: string, tone = "") => isClean && h("span", { class: `badge ${tone}` }, text);
  if (standing === "checking") return { badge: badge("checking"), remark: "Checking…" };
  if (standing !== "settled")
    return {
      badge: badge("not checked"),
      remark: `Not checked${isClean ? "" : " any further"}: ${standing.unchecked}.`,
    };
  return isClean ? { badge: badge("none", "good"), remark: "No problems found so far." } : {};
}

/** Their details are above the view. They count here so that the list never says that all is well. */
function stoppages({ build, server, login, projectIsAtFault }: State): Problem[] {
  const messages = [
    build.status === "failed" &&
      (projectIsAtFault ? "the project file has a mistake" : "the latest change could not be built"),
    server?.status === "failed" && !login && "the server is not running",
  ];
  return messages.flatMap((message) => (message ? [{ severity: "error", message }] : []));
}

function hiddenValues(page: PageState, judgement: Value<Judgement>): HTMLElement {
  const isHighlighting = new Value(false);
  const toggle: HTMLInputElement = h("input", { type: "checkbox", onchange: () => isHighlighting.set(toggle.checked) });
  const values = h("div");
  const head = h("div", { class: "part-head" }, h("h3", {}, "Shown values that the model lacks"));
  const element = h(
    "div",
    { class: "hidden-values" },
    head,
    values,
    h("label", { class: "check" }, toggle, "Highlight in the view"),
  );

  follow([judgement, isHighlighting], () => {
    const { hidden } = judgement.get();
    element.hidden = hidden.length === 0;
    refill(
      values,
      ...[...Map.groupBy(hidden, ({ source }) => source)].flatMap(([source, group]) => chips(source, group)),
    );
    const marked = isHighlighting.get() ? hidden.map(({ text }) => text) : [];
    for (const { bridge, recorder } of page.shown.get()?.frames.get() ?? []) {
      // A frame that has just gone has nothing to mark.
      if (bridge.phase === "ready") recorder.highlight(marked).catch(() => {});
    }
  });
  return element;
}

function chips(source: string, values: Verdict["hidden"]): HTMLElement[] {
  const items = values.slice(0, MAX_LISTED_VALUES).map(({ text }) => h("li", { title: text }, text));
  const rest = values.length - items.length;
  return [
    hint(`From ${source}`),
    h("ul", { class: "chips" }, ...items, rest > 0 && h("li", { class: "rest" }, `and ${rest} more`)),
  ];
}

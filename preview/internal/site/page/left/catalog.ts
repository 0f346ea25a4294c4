// The lists of the left column: tools, the project's views, scenarios, and the calls made so far.

import { isVisibleTo } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { draftOf } from "../call.ts";
import { hint } from "../content.ts";
import { button, type Child, fill, h, icon, newId } from "../dom.ts";
import { statusOf } from "../middle/stage.ts";
import type { PageState } from "../page-state.ts";
import type { ListedTool, Scenario } from "../types.gen.ts";
import { follow } from "../value.ts";

/** With more tools than this, the list gets a filter. */
const FEW_TOOLS = 8;

const KINDS = {
  ui: { label: "UI", title: "The model calls it, and its result is shown in a view" },
  data: { label: "data", title: "It has no view: its result is data for the model" },
  app: { label: "app only", title: "Only a view can call it: the model is not offered it" },
  none: { label: "hidden", title: "Its visibility lets neither the model nor a view call it" },
};

function kindOf({ definition, view }: ListedTool): keyof typeof KINDS {
  if (!isVisibleTo("model", definition)) return isVisibleTo("app", definition) ? "app" : "none";
  return view ? "ui" : "data";
}

interface Row {
  parts: Child[];
  isCurrent: boolean;
  title?: string;
  choose(): void;
}

/** A titled list of buttons. Redrawing it keeps the keyboard's place. */
class List {
  readonly element: HTMLElement;
  readonly #rows = h("ul", { class: "rows" });

  constructor(title: string, action?: Child, above?: Child) {
    const heading = h("h2", { id: newId() }, title);
    const head = h("div", { class: "section-head" }, heading, action);
    this.element = h("section", { "aria-labelledby": heading.id }, head, above, this.#rows);
  }

  draw(rows: Row[], ifEmpty = ""): void {
    const buttons = () => [...this.#rows.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement as HTMLButtonElement);
    const items = rows.map(({ parts, isCurrent, title, choose }) =>
      h(
        "li",
        {},
        h(
          "button",
          { type: "button", class: "row", title, "aria-current": isCurrent && "true", onclick: choose },
          ...parts,
        ),
      ),
    );
    fill(this.#rows, ...items, rows.length === 0 && h("li", {}, hint(ifEmpty)));
    buttons()[focused]?.focus();
  }
}

export function catalog(page: PageState): HTMLElement {
  return h("div", { class: "catalog" }, tools(page), views(page), scenarios(page), calls(page));
}

function tools({ state, draft }: PageState): HTMLElement {
  const filter = h("input", {
    type: "search",
    class: "filter",
    placeholder: "Filter tools",
    "aria-label": "Filter tools",
  });
  const list = new List("Tools", undefined, filter);
  const row = (tool: ListedTool): Row => {
    const { name, description } = tool.definition;
    const kind = kindOf(tool);
    return {
      parts: [
        h("code", {}, name),
        " ",
        h("span", { class: `badge ${kind}`, title: KINDS[kind].title }, KINDS[kind].label),
      ],
      isCurrent: draft.get()?.tool === name,
      title: description,
      choose: () => draft.set(draftOf(tool)),
    };
  };
  const draw = () => {
    const { tools: all, server } = state.get();
    const matching = all.filter(({ definition }) =>
      String(definition.name).toLowerCase().includes(filter.value.toLowerCase()),
    );
    list.element.hidden = !server;
    filter.hidden = all.length <= FEW_TOOLS && filter.value === "";
    list.draw(matching.map(row), all.length > 0 ? "No tool matches." : "The server lists no tools.");
  };
  filter.addEventListener("input", draw);
  follow([state, draft], draw);
  return list.element;
}

/** The project's views that no tool shows, which can be opened with a canned result. */
function views(page: PageState): HTMLElement {
  const list = new List("Views");
  follow([page.state, page.draft], () => {
    const state = page.state.get();
    const unlinked = state.server && state.tools.length > 0 ? [] : state.views;
    const row = (view: string): Row => ({
      parts: [h("code", {}, view)],
      isCurrent: page.draft.get()?.view === view,
      choose: () => run(page, { view }),
    });
    list.element.hidden = unlinked.length === 0;
    list.draw(unlinked.map(row));
  });
  return list.element;
}

function run(page: PageState, scenario: Scenario): void {
  page.draft.set(scenario);
  page.call(scenario);
}

function scenarios(page: PageState): HTMLElement {
  const list = new List("Scenarios");
  const row = (scenario: Scenario): Row => ({
    parts: [
      icon("play"),
      h("span", {}, scenario.name ?? scenario.tool ?? scenario.view),
      scenario.result && h("span", { class: "badge" }, "canned"),
    ],
    isCurrent: scenario.name !== undefined && page.draft.get()?.name === scenario.name,
    title: scenario.tool,
    choose: () => run(page, scenario),
  });
  follow([page.state, page.draft], () => list.draw(page.state.get().scenarios.map(row), "None saved yet."));
  return list.element;
}

function calls(page: PageState): HTMLElement {
  const list = new List(
    "History",
    button("Clear", () => page.clearCalls(), { class: "button quiet small", "aria-label": "Clear history" }),
  );
  const draw = () => {
    const rows = page.calls.get().map((call, index): Row => {
      const { label, tone } = statusOf(call.outcome);
      return {
        parts: [
          h("span", { class: `dot ${call.outcome ? tone : ""}`, title: call.outcome && label }),
          h("code", {}, call.name),
          h("span", { class: "ordinal" }, `#${index + 1}`),
        ],
        isCurrent: page.shown.get()?.call === call,
        title: JSON.stringify(call.arguments).slice(0, 300),
        choose: () => {
          page.draft.set(call.scenario);
          page.show(call);
        },
      };
    });
    list.element.hidden = rows.length < 2;
    list.draw(rows.toReversed());
  };
  page.shown.watch((shown) => shown?.outcome.watch(draw));
  follow([page.calls, page.shown], draw);
  return list.element;
}

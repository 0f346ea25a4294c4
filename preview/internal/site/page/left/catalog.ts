// The lists of the left column: tools, the project's views, scenarios, and the calls made so far.

import { isVisibleTo } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { answerOf, isOld, nameOf, openStatusOf, outcomeOf, statusOf } from "../call.ts";
import { hint } from "../content.ts";
import { button, type Child, h, icon, newId, onePress, refill } from "../dom.ts";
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
  #latest: Row[] = [];

  constructor(title: string, action?: Child, above?: Child) {
    const heading = h("h2", { id: newId() }, title);
    const head = h("div", { class: "section-head" }, heading, action);
    this.element = h("section", { "aria-labelledby": heading.id }, head, above, this.#rows);
  }

  draw(rows: Row[], ifEmpty = ""): void {
    this.#latest = rows;
    const buttons = () => [...this.#rows.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement as HTMLButtonElement);
    const current = () => buttons().findIndex((each) => each.ariaCurrent);
    const wasCurrent = current();
    const items = rows.map(({ parts, isCurrent, title }, index) => {
      const onclick = () => this.#latest[index]?.choose();
      const attributes = { type: "button", class: "row", title, "aria-current": isCurrent && "true", onclick };
      return h("li", {}, onePress(h("button", attributes, ...parts)));
    });
    refill(this.#rows, ...items, rows.length === 0 && h("li", {}, hint(ifEmpty)));
    this.element.style.setProperty("--rows", String(rows.length));
    buttons()[focused]?.focus({ preventScroll: true });
    if (current() !== wasCurrent) buttons()[current()]?.scrollIntoView({ block: "nearest" });
  }
}

export function catalog(page: PageState): HTMLElement {
  return h("div", { class: "catalog" }, tools(page), views(page), scenarios(page), calls(page));
}

function tools({ state, drafts }: PageState): HTMLElement {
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
      isCurrent: drafts.current?.tool === name,
      title: description,
      choose: () => drafts.choose(tool.draft),
    };
  };
  const draw = () => {
    const { tools: all, server, login } = state.get();
    const matching = all.filter(({ definition }) =>
      String(definition.name).toLowerCase().includes(filter.value.toLowerCase()),
    );
    list.element.hidden = !server;
    filter.hidden = all.length <= FEW_TOOLS && filter.value === "";
    const whyNone = login ? "Log in to see them." : "The server lists no tools.";
    list.draw(matching.map(row), all.length > 0 ? "No tool matches." : whyNone);
  };
  filter.addEventListener("input", draw);
  follow([state, drafts.loaded], draw);
  return list.element;
}

/** The project's views that no tool shows, which can be opened with a canned result. */
function views(page: PageState): HTMLElement {
  const list = new List("Views");
  follow([page.state, page.drafts.loaded], () => {
    const state = page.state.get();
    const unlinked = state.server && state.tools.length > 0 ? [] : state.views;
    const row = (view: string): Row => ({
      parts: [h("code", {}, view)],
      isCurrent: page.drafts.current?.view === view,
      choose: () => {
        page.drafts.choose({ view, argumentsText: "{}" });
        void page.call({ view });
      },
    });
    list.element.hidden = unlinked.length === 0;
    list.draw(unlinked.map(row));
  });
  return list.element;
}

function run(page: PageState, scenario: Scenario): void {
  page.drafts.offer(scenario);
  void page.run(scenario);
}

function scenarios(page: PageState): HTMLElement {
  const list = new List("Scenarios");
  const row = (scenario: Scenario): Row => ({
    parts: [
      icon("play"),
      h("span", {}, scenario.name ?? scenario.tool ?? scenario.view),
      scenario.result && h("span", { class: "badge" }, "canned"),
    ],
    isCurrent: scenario.name !== undefined && page.shown.get()?.call.get().scenario.name === scenario.name,
    title: scenario.tool,
    choose: () => run(page, scenario),
  });
  const draw = () => list.draw(page.state.get().scenarios.map(row), "None saved yet.");
  follow([page.state, page.shown, page.history], draw);
  return list.element;
}

/** What tells a call from the others of its tool: its scenario's name, or the first of its values. */
function gistOf({ name, argumentsText }: Scenario): string {
  const values = argumentsText.slice(0, 1000).replace(/^\s*"(?:[^"\\]|\\.)*":/gm, "");
  const words = values.replace(/["{}[\]]/g, "").replace(/\s+/g, " ");
  return name ?? words.replaceAll(" ,", ",").trim().slice(0, 60);
}

function calls(page: PageState): HTMLElement {
  const list = new List(
    "History",
    button("Clear", () => page.clearHistory(), { class: "button quiet small", "aria-label": "Clear history" }),
  );
  follow([page.history, page.shown, page.state], () => {
    const rows = page.history.get().map((call): Row => {
      const answer = answerOf(call, page.settings.get().textOnly);
      const outcome = outcomeOf(answer);
      const { label, tone } = outcome ? statusOf(outcome) : openStatusOf(call, answer);
      return {
        parts: [
          h("span", { class: `dot ${tone}`, role: "img", "aria-label": label, title: label }),
          h("span", {}, h("code", {}, nameOf(call.scenario)), h("span", { class: "gist" }, gistOf(call.scenario))),
          isOld(answer, page.state.get()) &&
            h("span", { class: "badge", title: "From before the server restarted" }, "old"),
          h("span", { class: "ordinal" }, `#${call.id}`),
        ],
        isCurrent: page.shown.get()?.call.get().id === call.id,
        title: call.scenario.argumentsText.slice(0, 300),
        choose: () => page.revisit(call),
      };
    });
    list.element.hidden = rows.length === 0;
    list.draw(rows.toReversed());
  });
  return list.element;
}

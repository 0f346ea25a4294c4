// Where a call is written: its arguments as a form or as JSON, and the buttons that make it and save it.

import { type Fields, isFields, messageOf, type Tool } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { api } from "../api.ts";
import { toolOf } from "../call.ts";
import { hint } from "../content.ts";
import { button, fill, h, icon, labelFor } from "../dom.ts";
import type { PageState } from "../page-state.ts";
import { propertiesOf, resolve } from "../schema.ts";
import type { Scenario } from "../types.gen.ts";
import { follow } from "../value.ts";
import { argumentsField, type Field, jsonField } from "./form.ts";
import { saveDialog } from "./save.ts";

export function composer(page: PageState): HTMLElement {
  const element = h("section", { class: "composer", "aria-label": "Call" });
  const definitionOf = (draft: Scenario) => toolOf(draft, page.state.get())?.definition;
  let editor: Editor | undefined;
  const load = (draft: Scenario | undefined) => {
    editor = draft && new Editor(page, draft, definitionOf(draft), editor?.prefersJson);
    fill(element, editor?.element);
  };
  follow([page.draft], () => load(page.draft.get()));
  // A restarted server may describe the tool differently. What the user has typed is carried over.
  page.state.watch(() => {
    const draft = page.draft.get();
    if (draft && JSON.stringify(definitionOf(draft)) !== JSON.stringify(editor?.tool)) load(editor?.read() ?? draft);
  });
  return element;
}

class Editor {
  readonly element: HTMLFormElement;
  readonly tool: Tool | undefined;
  prefersJson: boolean;
  readonly #draft: Scenario;
  readonly #body = h("div");
  readonly #error = h("p", { class: "form-error", role: "alert" });
  readonly #result: Field | undefined;
  #arguments: Field;

  constructor(page: PageState, draft: Scenario, tool: Tool | undefined, prefersJson = false) {
    const { server, projectFile } = page.state.get();
    this.tool = tool;
    this.prefersJson = prefersJson;
    this.#draft = draft;
    this.#arguments = this.#edit(draft.arguments ?? {});
    this.#result = draft.result || !draft.tool || !server ? cannedResultField(draft) : undefined;

    const withScenario = (act: (scenario: Scenario) => void) => {
      const scenario = this.read();
      if (scenario) act(scenario);
    };
    const save = button("Save as scenario", () =>
      withScenario((scenario) => saveDialog(scenario, projectFile, api.saveScenario)),
    );
    const submit = h(
      "button",
      { class: "button primary", title: "Ctrl+Enter" },
      icon("play"),
      this.#result ? "Show" : "Call",
    );
    this.element = h(
      "form",
      { novalidate: true },
      h(
        "div",
        { class: "section-head" },
        h("h2", { class: "code" }, draft.tool ?? draft.view),
        tool && this.#modeSwitch(),
      ),
      h("div", { class: "composer-body" }, this.#body, this.#result?.element),
      h("div", { class: "composer-foot" }, this.#error, submit, save),
    );
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      withScenario((scenario) => page.call(scenario));
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.element.requestSubmit();
    });
  }

  /** Returns what is written, or shows why it cannot be read. */
  read(): Scenario | undefined {
    try {
      const scenario = {
        tool: this.#draft.tool,
        view: this.#draft.view,
        arguments: objectIn(this.#arguments, "Arguments") ?? {},
        result: this.#result && objectIn(this.#result, "Canned result"),
      };
      fill(this.#error);
      return scenario;
    } catch (error) {
      fill(this.#error, messageOf(error));
      return undefined;
    }
  }

  #edit(value: Fields): Field {
    const schema = this.tool?.inputSchema;
    if (this.prefersJson || !this.tool) {
      const json = jsonField("Arguments", value);
      fill(this.#body, h("div", { class: "field" }, labelFor(json.element, "Arguments"), json.element));
      return json;
    }
    const form = argumentsField(schema, value);
    const isEmpty = propertiesOf(resolve(schema, schema)).length === 0 && Object.keys(value).length === 0;
    fill(this.#body, isEmpty ? hint("This tool lists no arguments.") : form.element);
    return form;
  }

  #modeSwitch(): HTMLElement {
    const radios = ["Form", "JSON"].map((text) =>
      h("input", { type: "radio", name: "editor", value: text, checked: (text === "JSON") === this.prefersJson }),
    );
    const change = () => {
      const scenario = this.read();
      if (scenario) {
        this.prefersJson = !this.prefersJson;
        this.#arguments = this.#edit(scenario.arguments ?? {});
      }
      for (const radio of radios) radio.checked = (radio.value === "JSON") === this.prefersJson;
    };
    const group = { class: "segments small", role: "radiogroup", "aria-label": "Editor", onchange: change };
    return h("div", group, ...radios.map((radio) => h("label", {}, radio, radio.value)));
  }
}

function cannedResultField({ result }: Scenario): Field {
  const { element: box, read } = jsonField("Canned result", result);
  box.placeholder = '{\n  "content": [],\n  "structuredContent": {}\n}';
  const help = hint("The view is given this, and no tool is called.");
  return { element: h("div", { class: "field" }, labelFor(box, "Canned result"), box, help), read };
}

function objectIn(field: Field, name: string): Fields | undefined {
  const value = field.read();
  if (value !== undefined && !isFields(value)) throw new Error(`${name}: must be a JSON object.`);
  return value;
}

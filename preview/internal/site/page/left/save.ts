// Asks for a scenario's name and saves it to the project file.

import { api, lineOf } from "../api.ts";
import { hint, wrappedText } from "../content.ts";
import { button, type Child, fill, h, labelFor, submitting } from "../dom.ts";
import { prettyJson } from "../json.ts";
import type { SavedScenario, SaveRequest, State } from "../types.gen.ts";

interface Options {
  /** Gives the scenario to save, if it may still change while the dialog is open. */
  finished?(onWait: (tool: string) => void): Promise<SaveRequest>;
  onSaved?(name: string): void;
}

export function saveDialog(scenario: SavedScenario, state: State, options: Options = {}): void {
  const dialog: HTMLDialogElement = h("dialog", { "aria-label": "Save as scenario", onclose: () => dialog.remove() });
  const name = h("input", { type: "text", required: true, autocomplete: "off" });
  const error = h("p", { class: "form-error", role: "alert" });
  const onWait = (tool: string) => fill(error, `Waiting for the answer of ${tool}, to keep it as a stub.`);
  const submit = async () => {
    const saved = { name: name.value.trim(), ...((await options.finished?.(onWait)) ?? scenario) };
    if (!dialog.open) return; // it was cancelled meanwhile
    await api.saveScenario(saved);
    dialog.close();
    options.onSaved?.(saved.name);
  };
  const complain = (failure: unknown) => fill(error, lineOf(failure));
  const buttons = h(
    "div",
    { class: "buttons" },
    button("Cancel", () => dialog.close()),
    h("button", { class: "button primary" }, "Save"),
  );
  const field = h("div", { class: "field" }, labelFor(name, "Scenario name"), name);
  dialog.append(
    h(
      "form",
      { onsubmit: submitting(submit, complain) },
      h("h2", {}, "Save as scenario"),
      field,
      ...destinationOf(scenario, state),
      error,
      buttons,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

function destinationOf(scenario: SavedScenario, { projectFile, newProjectFile, server }: State): Child[] {
  if (projectFile) return [hint(`It is added to ${projectFile}, where lint runs it too.`)];
  if (newProjectFile) {
    const target = server ? "the server's command or address, but no headers" : "the names of the HTML files";
    return [
      hint(`This creates ${newProjectFile}, with the scenario and ${target}.`),
      hint("From then on, mcpapp preview and mcpapp lint need no target in this folder."),
    ];
  }
  return [
    hint(
      'This app has no project file here, so it lasts until mcpapp stops. To keep it, put this under "scenarios" in one:',
    ),
    wrappedText(prettyJson(scenario), "code"),
  ];
}

// Asks for a scenario's name and saves it to the project file.

import { problemsOf } from "../api.ts";
import { hint, prettyJson, wrappedText } from "../content.ts";
import { button, type Child, fill, h, labelFor } from "../dom.ts";
import type { Scenario } from "../types.gen.ts";

export function saveDialog(
  scenario: Scenario,
  file: string | undefined,
  save: (named: Scenario) => Promise<unknown>,
): void {
  const dialog: HTMLDialogElement = h("dialog", { "aria-label": "Save as scenario", onclose: () => dialog.remove() });
  const name = h("input", { type: "text", required: true, autocomplete: "off" });
  const error = h("p", { class: "form-error", role: "alert" });
  const submit = async (event: Event) => {
    event.preventDefault();
    try {
      await save({ name: name.value.trim(), ...scenario });
      dialog.close();
    } catch (failure) {
      fill(
        error,
        problemsOf(failure)
          .flatMap(({ message, help }) => [message, help ?? []].flat())
          .join(": "),
      );
    }
  };
  const destination: Child[] = file
    ? [hint(`It is added to ${file}, where lint runs it too.`)]
    : [
        hint(
          'There is no project file, so it lasts until mcpapp stops. To keep it, put this under "scenarios" in an mcpapp.json:',
        ),
        wrappedText(prettyJson(scenario), "code"),
      ];
  const buttons = h(
    "div",
    { class: "buttons" },
    button("Cancel", () => dialog.close()),
    h("button", { class: "button primary" }, "Save"),
  );
  const field = h("div", { class: "field" }, labelFor(name, "Scenario name"), name);
  dialog.append(
    h("form", { onsubmit: submit }, h("h2", {}, "Save as scenario"), field, ...destination, error, buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
}

// Where a call is written: its arguments as a form or as JSON, and the buttons that make it and save it.

import { messageOf, type Tool } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { nameOf, savedAs, toolOf } from "../call.ts";
import { button, fill, h, icon, labelFor, onePress, refill } from "../dom.ts";
import { type Draft, draftOf, scenarioOf } from "../drafts.ts";
import { objectIn, prettyJson } from "../json.ts";
import type { PageState } from "../page-state.ts";
import { Stored } from "../stored.ts";
import type { SavedScenario } from "../types.gen.ts";
import { follow } from "../value.ts";
import { cannedResultField } from "./canned.ts";
import { argumentsForm } from "./form.ts";
import { saveDialog } from "./save.ts";

const prefersJson = new Stored("json", false);

export function composer(page: PageState): HTMLElement {
  const { drafts, state } = page;
  const element = h("section", { class: "composer", "aria-label": "Call" });
  const currentTool = () => drafts.current && toolOf(drafts.current, state.get())?.definition;
  let editor: Editor | undefined;
  const load = () => {
    editor = drafts.current && new Editor(page, drafts.current, currentTool());
    fill(element, editor?.element);
    editor?.describe();
  };
  follow([drafts.loaded], load);
  // A restarted server may describe the tool's input differently.
  state.watch(() => {
    const isSame = JSON.stringify(currentTool()?.inputSchema) === JSON.stringify(editor?.tool?.inputSchema);
    if (!isSame) keepingCaret(element, load);
  });
  follow([drafts.changes, page.shown, state], () => editor?.describe());
  return element;
}

type TextBox = HTMLInputElement | HTMLTextAreaElement;

/** Draws a form anew, and lets the typing go on in the field of the same name, wherever that now stands. */
function keepingCaret(form: HTMLElement, draw: () => void): void {
  const boxes = () => [...form.querySelectorAll<TextBox>("input[type=text], textarea")];
  const before = boxes().find((box) => box === document.activeElement);
  const name = before?.labels?.[0]?.textContent;
  const namesakes = () => boxes().filter(({ labels }) => labels?.[0]?.textContent === name);
  const index = before ? namesakes().indexOf(before) : -1;
  const { selectionStart = null, selectionEnd = null } = before ?? {};
  draw();
  const after = namesakes()[index];
  after?.focus();
  after?.setSelectionRange(selectionStart, selectionEnd);
}

class Editor {
  readonly element: HTMLFormElement;
  readonly tool: Tool | undefined;
  readonly #page: PageState;
  readonly #arguments = h("div");
  readonly #note = h("p", { class: "hint unsent" });
  readonly #error = h("p", { class: "form-error", role: "alert" });
  readonly #modes = ["Form", "JSON"].map((value) => h("input", { type: "radio", name: "editor", value }));

  constructor(page: PageState, draft: Draft, tool: Tool | undefined) {
    this.tool = tool;
    this.#page = page;
    const isCanned = draft.result !== undefined;
    const canned = isCanned && cannedResultField(draft.result ?? "", (result) => page.drafts.edit({ result }));
    const save = button("Save as scenario", () => this.#use((scenario) => saveDialog(scenario, page.state.get())));
    const submit = h(
      "button",
      { class: "button primary", title: "Ctrl+Enter" },
      icon("play"),
      isCanned ? "Show" : "Call",
    );
    const modes = h(
      "div",
      { class: "segments small", role: "radiogroup", "aria-label": "Editor", onchange: () => this.#switchMode() },
      ...this.#modes.map((radio) => h("label", {}, radio, radio.value)),
    );
    this.element = h(
      "form",
      { novalidate: true },
      h(
        "div",
        { class: "section-head" },
        h("h2", { class: "code", title: nameOf(draft) }, nameOf(draft)),
        tool && modes,
      ),
      h("div", { class: "composer-body" }, canned, this.#arguments),
      h("div", { class: "composer-foot" }, this.#error, this.#note, onePress(submit), save),
    );
    this.#listen();
    this.#drawArguments();
  }

  /** Says so if the form holds something other than the call on show, and offers that call in its place. */
  describe(): void {
    const { drafts, shown, state } = this.#page;
    const [draft, call] = [drafts.current, shown.get()?.call.get()];
    const scenario = call && (savedAs(call, state.get()) ?? call.scenario);
    const differs = draft?.isEdited && scenario && nameOf(scenario) === nameOf(draft);
    const revert = () => {
      const latest = shown.get()?.call.get();
      if (latest) drafts.load(draftOf(savedAs(latest, state.get()) ?? latest.scenario));
      document.querySelector<HTMLElement>(".composer .primary")?.focus();
    };
    refill(
      this.#note,
      ...(differs ? ["Edited, not sent. ", button("Use the call on show", revert, { class: "link" })] : []),
    );
  }

  #listen(): void {
    const { element } = this;
    element.addEventListener("input", () => fill(this.#error));
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#use((scenario) => {
        this.#page.drafts.edit({ isEdited: false });
        void this.#page.call(scenario);
      });
    });
    const onKey = (event: KeyboardEvent) => {
      const isShortcut = event.ctrlKey || event.metaKey;
      if (event.key !== "Enter" || event.shiftKey || !(event.repeat || isShortcut)) return;
      // A key that is held down is one press.
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) element.requestSubmit();
    };
    element.addEventListener("keydown", onKey, { capture: true });
  }

  /** Acts on what is written, or shows why it cannot be read. */
  #use(act: (scenario: SavedScenario) => void): void {
    try {
      this.#checkControls();
      const draft = this.#page.drafts.current;
      if (draft) act(scenarioOf(draft));
      fill(this.#error);
    } catch (error) {
      fill(this.#error, messageOf(error));
    }
  }

  #checkControls(): void {
    const invalid = this.element.querySelector<HTMLInputElement>(":is(input, textarea):invalid");
    invalid?.focus();
    if (invalid) throw new Error(invalid.validationMessage);
  }

  #switchMode(): void {
    try {
      this.#checkControls();
      const wantsJson = this.#modes[1]?.checked === true;
      if (!wantsJson) objectIn(this.#page.drafts.current?.arguments ?? "", "Arguments");
      prefersJson.set(wantsJson);
      this.#drawArguments();
    } catch (error) {
      fill(this.#error, messageOf(error));
      this.#showMode(this.#arguments.querySelector(".json") !== null);
    }
  }

  #drawArguments(): void {
    const { drafts } = this.#page;
    const text = drafts.current?.arguments ?? "";
    const form = this.tool && !prefersJson.get() && this.#form(this.tool, text);
    this.#showMode(!form);
    const box = h("textarea", { class: "code json", spellcheck: "false" }, text);
    box.addEventListener("input", () => drafts.edit({ arguments: box.value }));
    const head = h("div", { class: "field-head" }, labelFor(box, "Arguments"));
    fill(this.#arguments, form || h("div", { class: "field" }, head, box));
  }

  /** There is no form for a draft that was left as broken JSON. */
  #form({ inputSchema }: Tool, text: string): HTMLElement | undefined {
    try {
      const set = (value: unknown) => this.#page.drafts.edit({ arguments: prettyJson(value) });
      return argumentsForm(inputSchema, objectIn(text, "Arguments") ?? {}, set);
    } catch {
      return undefined;
    }
  }

  #showMode(isJson: boolean): void {
    for (const radio of this.#modes) radio.checked = (radio.value === "JSON") === isJson;
  }
}

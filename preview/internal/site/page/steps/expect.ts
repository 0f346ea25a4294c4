// Has the person pick what a recording is to expect: some text, a call, or something that the model knows.

import { messageOf } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import type { ScenarioStep } from "mcpapp/internal/host/sandbox/web/types.gen.ts";
import { hint } from "../content.ts";
import { button, fill, h, labelFor, submitting } from "../dom.ts";
import { jsonOf, objectIn } from "../json.ts";
import type { Recording } from "./recording.ts";

const MAX_CHOICES = 200;
/** A longer line is offered in pieces, since the whole of it would seldom hold twice. */
const LONG_LINE = 160;

interface Kind {
  title: string;
  /** The label of the field in which a choice can be cut down. */
  field: string;
  ifNone: string;
  choices(recording: Recording): Promise<string[]>;
  step(text: string): ScenarioStep;
}

const KINDS: Kind[] = [
  {
    title: "Text",
    field: "Text on screen, or a part of it",
    ifNone: "The view shows no text.",
    choices: async (recording) => (await recording.texts()).flatMap(piecesOf),
    step: (expectText) => ({ expectText }),
  },
  {
    title: "Call",
    field: "The tool, and any of its arguments",
    ifNone: "The view has made no call that is not expected already.",
    choices: async (recording) =>
      recording.calls().map((step) => `${step.expectCall} ${step.arguments ? jsonOf(step.arguments) : ""}`.trim()),
    step: (text) => {
      const [, expectCall, given] = /^(\S+)\s*(.*)$/s.exec(text) ?? [];
      return { expectCall, ...(given && { arguments: objectIn(given, "Arguments") }) };
    },
  },
  {
    title: "Model",
    field: "Text that the model has, or a part of it",
    ifNone: "This host has given its model no text.",
    choices: async (recording) => (await recording.told()).flatMap(piecesOf),
    step: (expectModel) => ({ expectModel }),
  },
];

function piecesOf(line: string): string[] {
  return line.length > LONG_LINE ? line.split(/(?<=[.!?。])\s+|(?<=\}),(?=\{)/).map(shortened) : [line];
}

/** Cuts at a space if there is one, and never inside a character. */
function shortened(piece: string): string {
  const start = [...piece].slice(0, LONG_LINE).join("");
  return start === piece ? piece : start.replace(/\s\S*$/, "");
}

export function expectDialog(recording: Recording): void {
  const dialog: HTMLDialogElement = h("dialog", { "aria-label": "Add an expectation", onclose: () => dialog.remove() });
  const text = h("input", { type: "text", required: true, autocomplete: "off" });
  const label = labelFor(text);
  const choices = h("div", { class: "choices", role: "radiogroup", "aria-label": "Choices" });
  const error = h("p", { class: "form-error", role: "alert" });
  const complain = (failure: unknown) => fill(error, messageOf(failure));
  let current: Kind | undefined;

  const turnTo = async (kind: Kind) => {
    current = kind;
    const found = [...new Set(await kind.choices(recording))].slice(0, MAX_CHOICES);
    if (current !== kind) return;
    const rows = found.map((choice, index) => {
      const onchange = () => Object.assign(text, { value: choice });
      return h("label", {}, h("input", { type: "radio", name: "choice", checked: index === 0, onchange }), choice);
    });
    fill(choices, ...rows, rows.length === 0 && hint(kind.ifNone));
    fill(label, kind.field);
    fill(error);
    text.value = found[0] ?? "";
  };
  const submit = async () => {
    text.value = text.value.trim();
    if (!text.reportValidity()) return;
    const failure = current && (await recording.expect(current.step(text.value)));
    if (failure) complain(`That fails now: ${failure.reason}; ${failure.help}`);
    else dialog.close();
  };
  const kinds = KINDS.map((kind, index) => {
    const onchange = () => turnTo(kind).catch(complain);
    if (index === 0) void onchange();
    return h("label", {}, h("input", { type: "radio", name: "kind", checked: index === 0, onchange }), kind.title);
  });
  dialog.append(
    h(
      "form",
      { onsubmit: submitting(submit, complain) },
      h(
        "div",
        { class: "card-head" },
        h("h2", {}, "Expect"),
        h("div", { class: "segments", role: "radiogroup", "aria-label": "Kind" }, ...kinds),
      ),
      choices,
      h("div", { class: "field" }, label, text),
      error,
      h(
        "div",
        { class: "buttons" },
        button("Cancel", () => dialog.close()),
        h("button", { class: "button primary" }, "Add"),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

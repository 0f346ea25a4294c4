// "Model sees": everything of the call on show that reaches the model under the chosen host, and nothing else.

import { isVisibleTo, messageOf } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { answerOf, nameOf, type Outcome, outcomeOf, toolOf } from "../call.ts";
import { count, hint, textOf, wrappedText } from "../content.ts";
import { type Child, fill, h, refill } from "../dom.ts";
import type { ShownCall } from "../middle/shown-call.ts";
import type { PageState } from "../page-state.ts";
import type { Host, Input } from "../types.gen.ts";
import { coalesced, follow } from "../value.ts";
import { modelInput, tokensIn } from "./model-input.ts";
import { Panel } from "./panel.ts";

interface Part {
  title: string;
  tokens: number;
  body: Child[];
}

const PARTS = [toolPart, resultPart, contextPart, messagesPart, earlierPart];

const about = (tokens: number) => `≈ ${count(tokens, "token")}`;

export function modelPanel(page: PageState): HTMLElement {
  const panel = new Panel("Model sees", "model", true);
  const slots = PARTS.map(() => h("div", { class: "part" }));
  const draw = coalesced(async () => {
    const shown = page.shown.get();
    if (!shown) return;
    const parts: (Part | undefined)[] = [];
    for (const part of PARTS) parts.push(await Promise.resolve(part(shown, page)).catch(unknownPart));
    if (shown !== page.shown.get()) return;
    for (const [index, slot] of slots.entries()) refill(slot, ...childrenOf(parts[index]));
    const total = parts.reduce((sum, part) => sum + (part?.tokens ?? 0), 0);
    fill(panel.summary, about(total));
  });
  fill(panel.body, hint("Call a tool to see what the model is given."));
  page.history.watch(draw);
  page.shown.watch((shown, before) => {
    if (!before) fill(panel.body, ...slots);
    if (!shown) return;
    follow([shown.outcome, shown.frames, shown.inUse], draw);
    shown.frames.watch((frames) => {
      for (const { context, messages } of frames) for (const value of [context, messages]) value.watch(draw);
    });
  });
  return panel.element;
}

function childrenOf(part: Part | undefined): Child[] {
  if (!part) return [];
  const { title, tokens, body } = part;
  return [h("div", { class: "part-head" }, h("h3", {}, title), tokens > 0 && h("span", {}, about(tokens))), ...body];
}

function unknownPart(error: unknown): Part {
  return { title: "Not known", tokens: 0, body: [hint(messageOf(error))] };
}

function toolPart({ tool }: ShownCall): Part | undefined {
  if (!tool) return undefined;
  const title = "Tool description";
  if (!isVisibleTo("model", tool)) return { title, tokens: 0, body: [hint("The model is not offered this tool.")] };
  const { name, description, inputSchema } = tool;
  const body = [description ? wrappedText(String(description)) : hint("The tool has no description.")];
  return { title, tokens: tokensIn(JSON.stringify({ name, description, inputSchema })), body };
}

async function resultPart({ outcome, host, tool, isAwaited }: ShownCall): Promise<Part> {
  const title = "Result";
  const ending = outcome.get();
  if (tool && !isVisibleTo("model", tool))
    return { title, tokens: 0, body: [hint("Only the view that calls it gets its result.")] };
  if (!ending) return { title, tokens: 0, body: [hint(isAwaited ? "Not there yet." : "There is none.")] };
  return partOf(title, await inputOf(ending, host), host);
}

/** Of a call with no result, the model is told why. */
async function inputOf(outcome: Outcome, host: Host): Promise<Input> {
  if ("result" in outcome) return modelInput("result", outcome.result, host.name);
  return { content: [{ type: "text", text: "failure" in outcome ? outcome.failure : outcome.cancelled }] };
}

/** Each of two frames is a chat of its own, so a title says which of them it is about. */
function ofFrame(title: string, { frames, inUse }: ShownCall): string {
  return frames.get().length > 1 ? `${title}, ${inUse.get()?.theme} frame` : title;
}

async function contextPart(shown: ShownCall): Promise<Part | undefined> {
  const { view, inUse, host } = shown;
  if (view === undefined) return undefined;
  const title = ofFrame("Model context", shown);
  const latest = inUse.get()?.context.get();
  if (latest) return partOf(title, await modelInput("context", latest, host.name), host);
  const reason = host.refusals["ui/update-model-context"] ? `${host.title} refuses` : "The view has sent no";
  return { title, tokens: 0, body: [hint(`${reason} ui/update-model-context.`)] };
}

function partOf(title: string, input: Input, host: Host): Part {
  const { prose, code } = textsOf(input);
  const withheld = input.withheld?.join(" and ");
  const remark = input.assumed
    ? `It is not known what ${host.title} gives its model. Left out here: ${withheld}.`
    : `Not given to the model by ${host.title}: ${withheld}.`;
  return {
    title,
    tokens: tokensOf(input),
    body: [
      prose && wrappedText(prose),
      code && wrappedText(code, "code"),
      !prose && !code && hint("Nothing."),
      withheld && h("p", { class: "hint withheld" }, remark),
    ],
  };
}

function textsOf({ content = [], structuredContent }: Input): { prose: string; code: string } {
  return { prose: content.map(textOf).join("\n"), code: structuredContent ? JSON.stringify(structuredContent) : "" };
}

function tokensOf(input: Input): number {
  return tokensIn(Object.values(textsOf(input)).filter(Boolean).join("\n"));
}

async function messagesPart(shown: ShownCall): Promise<Part | undefined> {
  const { inUse, host } = shown;
  const texts: string[] = [];
  for (const message of inUse.get()?.messages.get() ?? [])
    texts.push(textsOf(await modelInput("message", message, host.name)).prose);
  if (texts.length === 0) return undefined;
  return {
    title: ofFrame("Messages from the view", shown),
    tokens: tokensIn(texts.join("\n")),
    body: texts.map((text) => wrappedText(text)),
  };
}

/** The calls before this one are still in the model's context, which is what many searches cost it. */
async function earlierPart({ call, host, settings }: ShownCall, page: PageState): Promise<Part | undefined> {
  const earlier: { name: string; tokens: number }[] = [];
  for (const each of page.history.get().filter(({ id }) => id < call.get().id)) {
    const [name, outcome] = [nameOf(each.scenario), outcomeOf(answerOf(each, settings.textOnly))];
    const tool = toolOf(each.scenario, page.state.get())?.definition;
    if (!outcome || (tool && !isVisibleTo("model", tool))) continue;
    earlier.push({ name, tokens: tokensOf(await inputOf(outcome, host)) });
  }
  if (earlier.length === 0) return undefined;
  return {
    title: "Results of earlier calls",
    tokens: earlier.reduce((sum, { tokens }) => sum + tokens, 0),
    body: [...Map.groupBy(earlier, ({ name }) => name)].map(([name, group]) =>
      h("div", { class: "earlier" }, h("code", {}, name), h("span", {}, count(group.length, "call"))),
    ),
  };
}

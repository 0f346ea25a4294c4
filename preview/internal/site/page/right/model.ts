// "Model sees": everything of the call on show that reaches the model under the chosen host, and nothing else.

import { isVisibleTo } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import type { ModelParts } from "../api.ts";
import { type Outcome, toolOf } from "../call.ts";
import { count, hint, textOf, wrappedText } from "../content.ts";
import { type Child, fill, h, refill } from "../dom.ts";
import type { Showing } from "../middle/showing.ts";
import { follow } from "../value.ts";
import type { Workbench } from "../workbench.ts";
import { Panel } from "./panel.ts";
import { type Seen, seenOf, tokensIn } from "./sight.ts";

interface Part {
  title: string;
  tokens: number;
  body: Child[];
}

const about = (tokens: number) => `≈ ${count(tokens, "token")}`;

export function modelPanel(bench: Workbench): HTMLElement {
  const panel = new Panel("Model sees", "model", true);
  const slots = [toolPart, resultPart, contextPart, messagesPart, earlierPart].map((part) => ({
    part,
    element: h("div", { class: "part" }),
  }));
  const draw = () => {
    const showing = bench.showing.get();
    if (!showing) return;
    let total = 0;
    for (const { part, element } of slots) {
      const { title, tokens, body } = part(showing) ?? { title: "", tokens: 0, body: [] };
      const head = h("div", { class: "part-head" }, h("h3", {}, title), tokens > 0 && h("span", {}, about(tokens)));
      refill(element, title && head, ...body);
      total += tokens;
    }
    fill(panel.summary, `${showing.host.name} · ${about(total)}`);
  };
  fill(panel.body, hint("Call a tool to see what the model is given."));
  bench.calls.watch(draw);
  bench.showing.watch((showing, before) => {
    if (!before) fill(panel.body, ...slots.map(({ element }) => element));
    if (showing) follow([showing.outcome, showing.context, showing.messages], draw);
  });
  return panel.element;
}

function toolPart({ tool }: Showing): Part | undefined {
  if (!tool) return undefined;
  const title = "Tool description";
  if (!isVisibleTo("model", tool)) return { title, tokens: 0, body: [hint("The model is not offered this tool.")] };
  const { name, description, inputSchema } = tool;
  const body = [description ? wrappedText(String(description)) : hint("The tool has no description.")];
  return { title, tokens: tokensIn(JSON.stringify({ name, description, inputSchema })), body };
}

function resultPart({ outcome, host, tool, call }: Showing): Part {
  const title = "Result";
  const ending = outcome.get();
  if (tool && !isVisibleTo("model", tool))
    return { title, tokens: 0, body: [hint("Only the view that calls it gets its result.")] };
  if (!ending) return { title, tokens: 0, body: [hint(call.hasOutcome ? "Not there yet." : "There is none.")] };
  return partOf(title, seenIn(ending, host.resultParts), host.resultParts, host.title);
}

function seenIn(outcome: Outcome, sight: ModelParts): Seen {
  if ("result" in outcome) return seenOf(outcome.result, sight);
  return { given: [{ name: "", text: "failure" in outcome ? outcome.failure : outcome.cancelled }], withheld: [] };
}

function contextPart({ view, context, host }: Showing): Part | undefined {
  if (view === undefined) return undefined;
  const title = "Model context";
  const latest = context.get();
  if (!latest) return { title, tokens: 0, body: [hint("The view has sent no ui/update-model-context.")] };
  return partOf(title, seenOf(latest, host.contextParts), host.contextParts, host.title);
}

function partOf(title: string, { given, withheld }: Seen, sight: ModelParts, host: string): Part {
  const names = withheld.join(" and ");
  const remark =
    sight === "unknown"
      ? `It is not known what ${host} gives its model. Left out here: ${names}.`
      : `Not given to the model by ${host}: ${names}.`;
  return {
    title,
    tokens: tokensOf(given),
    body: [
      ...given.map(({ name, text }) => wrappedText(text, name === "structuredContent" ? "code" : "prose")),
      given.length === 0 && hint("Nothing."),
      withheld.length > 0 && h("p", { class: "hint withheld" }, remark),
    ],
  };
}

function tokensOf(given: Seen["given"]): number {
  return tokensIn(given.map(({ text }) => text).join("\n"));
}

function messagesPart({ messages }: Showing): Part | undefined {
  const texts = messages.get().map((content) => content.map(textOf).join("\n"));
  if (texts.length === 0) return undefined;
  return {
    title: "Messages from the view",
    tokens: tokensIn(texts.join("\n")),
    body: texts.map((text) => wrappedText(text)),
  };
}

/** The calls before this one are still in the model's context, which is what many searches cost it. */
function earlierPart({ bench, call, host }: Showing): Part | undefined {
  const calls = bench.calls.get();
  const earlier = calls.slice(0, Math.max(calls.indexOf(call), 0)).flatMap((each) => {
    const tool = toolOf(each.scenario, bench.state.get())?.definition;
    if (!each.outcome || (tool && !isVisibleTo("model", tool))) return [];
    return [{ name: each.name, tokens: tokensOf(seenIn(each.outcome, host.resultParts).given) }];
  });
  if (earlier.length === 0) return undefined;
  return {
    title: "Results of earlier calls",
    tokens: earlier.reduce((sum, { tokens }) => sum + tokens, 0),
    body: [...Map.groupBy(earlier, ({ name }) => name)].map(([name, group]) =>
      h("div", { class: "earlier" }, h("code", {}, name), h("span", {}, count(group.length, "call"))),
    ),
  };
}

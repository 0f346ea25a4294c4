// Shows text, content blocks and problems that came from a server or a view.

import { type ContentBlock, isFields } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { button, type Child, fill, h } from "./dom.ts";
import type { Problem } from "./types.gen.ts";

/** Longer text is cut until the user asks for it, since laying out megabytes stalls the page. */
const CUT_TEXT = 20_000;
/** Longer text may be given a box that scrolls. */
const LONG_TEXT = 70;

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en-US")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Where a text is cut, it says so. */
export function wrappedText(text: string, style: "prose" | "code" = "prose"): HTMLElement {
  const element = h(
    "div",
    { class: `text ${style}${text.length > LONG_TEXT ? " long" : ""}` },
    text.slice(0, CUT_TEXT),
  );
  if (text.length > CUT_TEXT) {
    const label = `Show all ${count(text.length, "character")}`;
    element.append(
      "… ",
      button(label, () => fill(element, text), { class: "link" }),
    );
  }
  return element;
}

/** A block as text: its own, or a line that says what it is. */
export function textOf(block: ContentBlock): string {
  const resource = isFields(block.resource) ? block.resource : block;
  if (typeof resource.text === "string") return resource.text;
  return `[${[block.type, resource.uri, resource.mimeType].filter(Boolean).join(" ")}]`;
}

export function blockElement(block: ContentBlock): HTMLElement {
  const src = `data:${block.mimeType};base64,${block.data}`;
  if (block.type === "image") return h("img", { src, alt: textOf(block), class: "media" });
  if (block.type === "audio") return h("audio", { src, controls: true, class: "media" });
  return wrappedText(textOf(block));
}

/** Sets what a text has in backticks as code. */
export function withCode(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : h("code", {}, part)));
}

function problemElement({ rule, severity, message, help, subject, excerpt }: Problem): HTMLElement {
  return h(
    "li",
    { class: `problem ${severity}` },
    h(
      "div",
      { class: "problem-head" },
      h("span", { class: `badge ${severity}` }, severity),
      rule && h("code", {}, rule),
    ),
    wrappedText(message),
    subject && h("div", { class: "problem-subject" }, subject),
    excerpt && h("div", { class: "text code excerpt" }, excerpt[0], h("mark", {}, excerpt[1]), excerpt[2]),
    help && h("div", { class: "text help" }, h("strong", {}, "Fix: "), ...withCode(help)),
  );
}

export function problemList(problems: Problem[]): HTMLElement {
  return h("ul", { class: "problems" }, ...problems.map(problemElement));
}

export function hint(text: string): HTMLElement {
  return h("p", { class: "hint" }, text);
}

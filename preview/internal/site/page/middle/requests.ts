// What a view asks of the user: links, downloads, chat messages, sampling and writes. Nothing happens without a click here.

import {
  type ContentBlock,
  ErrorCode,
  type Fields,
  isFields,
  RpcError,
} from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { isWebLink } from "mcpapp/internal/host/sandbox/web/validate.ts";
import { blockElement, hint, wrappedText } from "../content.ts";
import { button, type Child, h, icon, iconButton } from "../dom.ts";
import { jsonOf, prettyJson } from "../json.ts";

const MAX_CARDS = 20;

export class Requests {
  readonly element = h("ul", { class: "requests", "aria-label": "Requests from the view", "aria-live": "polite" });
  /** How to dismiss each card, oldest first. */
  readonly #cards = new Set<() => void>();

  message(content: ContentBlock[]): void {
    this.#add("Message sent as the user", content.map(blockElement));
  }

  link(url: string): void {
    this.#add("The view asks to open a link", [webLink(url)]);
  }

  download(contents: ContentBlock[]): void {
    this.#add("The view offers a download", contents.map(downloadControl));
  }

  standIn(name: string): void {
    this.#add(`The view calls ${name}`, [hint("Only a real host can do that. The view was given a made-up answer.")]);
  }

  /** Returns the function that takes the card away. It starts folded, since it comes with every load of the view. */
  tools(controls: HTMLElement): () => void {
    const summary = h("summary", { class: "hint" }, icon("chevron"), "Call them as the model would");
    return this.#add("The view offers tools to the model", [h("details", {}, summary, controls)]);
  }

  /** Has the user write the model's answer. */
  sample(params: Fields, signal: AbortSignal): Promise<string> {
    const { promise, resolve, reject } = Promise.withResolvers<string>();
    const answer = h("textarea", { "aria-label": "The model's answer", placeholder: "Answer as the model would" });
    const send = button("Send answer", () => {
      resolve(answer.value);
      dismiss();
    });
    const decline = () => reject(new RpcError(ErrorCode.refused, "The user declined the request."));
    const dismiss = this.#add(
      "The view asks the model",
      [wrappedText(prettyJson(params), "code"), answer, send],
      decline,
    );
    signal.addEventListener("abort", dismiss);
    return promise;
  }

  /** Asks whether a write may be sent. */
  write(tool: string, args: unknown, signal: AbortSignal): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const answer = (text: string, isAgreed: boolean) =>
      button(text, () => {
        resolve(isAgreed);
        dismiss();
      });
    const refuse = answer("Refuse", false);
    const buttons = h("div", { class: "answers" }, refuse, answer("Send to the server", true));
    const call = wrappedText(`${tool} ${jsonOf(args ?? {})}`, "code");
    const dismiss = this.#add("The scenario has no stub for this write", [call, buttons], () => resolve(false));
    refuse.focus(); // the steps wait for it
    signal.addEventListener("abort", dismiss);
    return promise;
  }

  clear(): void {
    for (const dismiss of this.#cards) dismiss();
  }

  #add(title: string, body: Child[], onDismiss?: () => void): () => void {
    const dismiss = () => {
      this.#cards.delete(dismiss);
      if (card.contains(document.activeElement)) {
        const neighbour = (card.nextElementSibling ?? card.previousElementSibling)?.querySelector("button");
        (neighbour ?? document.querySelector<HTMLElement>(".stage"))?.focus();
      }
      card.remove();
      onDismiss?.();
    };
    const head = h("div", { class: "card-head" }, h("h3", {}, title), iconButton("close", "Dismiss", dismiss));
    const card = h("li", { class: "card" }, head, ...body);
    this.element.prepend(card);
    this.#cards.add(dismiss);
    if (this.#cards.size > MAX_CARDS) [...this.#cards][0]?.();
    return dismiss;
  }
}

function webLink(url: unknown): HTMLElement {
  if (!isWebLink(url)) return wrappedText(`${url} (not an http or https address)`);
  return h("a", { href: url, target: "_blank", rel: "noopener noreferrer", class: "text" }, url);
}

function fileNameOf(uri: string): string {
  const name = uri.split("/").findLast(Boolean) ?? "download";
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // its percent signs are no codes
  }
}

function downloadControl({ resource, uri }: ContentBlock): HTMLElement {
  if (!isFields(resource)) return webLink(uri);
  const name = fileNameOf(String(resource.uri));
  return button(`Save ${name}`, () => {
    const { text, blob = "" } = resource;
    const bytes = typeof text === "string" ? text : Uint8Array.from(atob(String(blob)), (byte) => byte.charCodeAt(0));
    // Never the view's own type: a blob has this page's origin, so HTML in one would run with the token in reach.
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    h("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  });
}

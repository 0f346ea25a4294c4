// The bar across the top: what is being previewed, how its server and build are doing, and the column switches.

import { api } from "./api.ts";
import { button, fill, h, icon, iconButton } from "./dom.ts";
import type { PageState } from "./page-state.ts";
import type { Part } from "./types.gen.ts";
import { follow } from "./value.ts";

const TONES = { working: "note busy", ready: "good", failed: "error" };
const SERVER_WORDS = { working: "Server starting", ready: "Server running", failed: "Server stopped" };
const BUILD_WORDS = { working: "Building", ready: "Watching views", failed: "Build failed" };

export function header(page: PageState, left: HTMLElement, right: HTMLElement): HTMLElement {
  const title = h("span", { class: "target" });
  const statuses = h("div", { class: "statuses", role: "status" });
  const restart = button("Restart server", api.restart, { class: "button quiet" });
  const status = (part: Part, words: Record<Part["status"], string>, detail?: string) =>
    h(
      "span",
      { class: "status", title: detail },
      h("span", { class: `dot ${TONES[part.status]}` }),
      words[part.status],
    );

  follow([page.state, page.connected], () => {
    const state = page.state.get();
    const { server, build, views } = state;
    document.title = `${state.title} · mcpapp preview`;
    fill(title, state.title);
    restart.hidden = !server || !page.connected.get();
    if (!page.connected.get())
      fill(statuses, h("span", { class: "status" }, h("span", { class: "dot error" }), "Disconnected"));
    else
      fill(
        statuses,
        views.length > 0 && status(build, BUILD_WORDS),
        server && status(server, SERVER_WORDS, server.label),
      );
  });
  return h(
    "header",
    {},
    h("h1", {}, icon("logo"), "mcpapp ", h("span", {}, "preview")),
    title,
    statuses,
    restart,
    h(
      "div",
      { class: "switches" },
      columnSwitch("left", "Left column", left),
      columnSwitch("right", "Right column", right),
    ),
  );
}

function columnSwitch(side: "left" | "right", label: string, column: HTMLElement): HTMLElement {
  const element = iconButton(side, label, () => {
    column.hidden = !column.hidden;
    element.ariaPressed = String(!column.hidden);
  });
  element.ariaPressed = "true";
  return element;
}

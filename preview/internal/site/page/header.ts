// The bar across the top: what is being previewed, how its server and build are doing, and the column switches.

import { api } from "./api.ts";
import { button, fill, h, icon, iconButton, refill } from "./dom.ts";
import type { PageState } from "./page-state.ts";
import type { Server, State } from "./types.gen.ts";
import { follow } from "./value.ts";

const TONES = { working: "note busy", ready: "good", failed: "error" };
const SERVER_WORDS = { working: "Server starting", ready: "Server running", failed: "Server stopped" };
const BUILD_WORDS = { working: "Building", ready: "Watching views", failed: "Build failed" };
const UNWATCHED = 'No edit restarts it. Press Restart server, or list its files under "server.watch" in mcpapp.json.';

export function header(page: PageState, left: HTMLElement, right: HTMLElement): HTMLElement {
  const title = h("span", { class: "target" });
  const statuses = h("div", { class: "statuses", role: "status" });
  const restart = button("Restart server", api.restart, { class: "button quiet" });
  const status = (tone: string, words: string, detail?: string) =>
    h("span", { class: "status", title: detail }, h("span", { class: `dot ${tone}` }), words);
  const buildStatus = ({ build, projectIsAtFault }: State) =>
    status(TONES[build.status], projectIsAtFault ? "Project file at fault" : BUILD_WORDS[build.status]);
  const serverStatus = ({ status: stage, silent, unwatched, label }: Server) => {
    if (page.state.get().login) return status("warning", "Login needed", label);
    if (silent) return status("warning", "Server not answering", label);
    if (stage === "ready" && unwatched) return status("good", "Server running, not watched", `${label}\n${UNWATCHED}`);
    return status(TONES[stage], SERVER_WORDS[stage], label);
  };

  follow([page.state, page.connected], () => {
    const state = page.state.get();
    const { server, views } = state;
    document.title = `${state.title} · mcpapp preview`;
    fill(title, state.title);
    restart.hidden = !server || !page.connected.get();
    if (page.connected.get()) refill(statuses, views.length > 0 && buildStatus(state), server && serverStatus(server));
    else fill(statuses, status("error", "Disconnected"));
  });
  const rightSwitch = columnSwitch("right", "Right column", right);
  // A recording is shown, saved and ended only in that column.
  page.take.watch((take) => take?.writesSteps && right.hidden && rightSwitch.click());
  return h(
    "header",
    {},
    h("h1", {}, icon("logo"), "mcpapp ", h("span", {}, "preview")),
    title,
    statuses,
    restart,
    h("div", { class: "switches" }, columnSwitch("left", "Left column", left), rightSwitch),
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

// What has gone wrong with the app or the preview, above the stage.

import { api } from "../api.ts";
import { hint, problemList } from "../content.ts";
import { button, type Child, h, refill } from "../dom.ts";
import type { PageState } from "../page-state.ts";
import type { Problem, State } from "../types.gen.ts";
import { follow } from "../value.ts";
import { loginButton, loginProgress } from "./login.ts";

export function alerts(page: PageState): HTMLElement {
  const element = h("div", { class: "alerts" });
  follow([page.state, page.connected, page.refusal], () => {
    if (page.connected.get()) {
      refill(element, ...alertsOf(page.state.get()), listing("The call was not made", page.refusal.get()));
    } else {
      refill(element, alert("mcpapp preview has stopped", hint("Run it again, and open the address that it prints.")));
    }
  });
  return element;
}

function alertsOf({ build, server, login, warnings, projectFile, projectIsAtFault }: State): Child[] {
  const silence = hint("The cancelled call may still be blocking it. A restart does not send that call again.");
  return [
    listing(projectIsAtFault ? `${projectFile} has a mistake` : "The build failed", build.problems),
    login && alert("Log in to the server", loginProgress(login), loginButton(login), "warning"),
    server && !login && listing("The server has stopped", server.problems, button("Try again", api.restart)),
    server?.silent && alert("The server is not answering", silence, button("Restart it", api.restart), "warning"),
    warnings.length > 0 && alert("The preview may be out of date", problemList(warnings), undefined, "warning"),
  ];
}

function listing(title: string, problems: Problem[], action?: Child): Child {
  return problems.length > 0 && alert(title, problemList(problems), action);
}

function alert(title: string, body: Child, action?: Child, tone = "error"): HTMLElement {
  const head = h("div", { class: "card-head" }, h("h2", {}, title), action);
  return h("div", { class: `alert ${tone}`, role: "alert" }, head, body);
}

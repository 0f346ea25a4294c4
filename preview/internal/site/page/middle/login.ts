// The offer to log in to a server that uses OAuth. Its tokens stay in the mcpapp process.

import { api } from "../api.ts";
import { hint, problemList } from "../content.ts";
import { button, type Child, h } from "../dom.ts";
import type { Login } from "../types.gen.ts";

export function loginButton({ address }: Login): HTMLElement {
  return address ? button("Start again", logIn) : button("Log in", logIn, { class: "button primary" });
}

export function loginProgress({ reason, address, problems }: Login): Child {
  if (address) {
    // A browser may block the tab that opens by itself.
    const link = h("a", { href: address, target: "_blank", rel: "noreferrer" }, "open the login page");
    return h("p", { class: "hint" }, "Finish the login in the other tab, or ", link, ".");
  }
  return problems.length > 0 ? problemList(problems) : hint(`${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`);
}

async function logIn(): Promise<void> {
  const address = await api.logIn();
  if (address) open(address, "_blank", "noreferrer");
}

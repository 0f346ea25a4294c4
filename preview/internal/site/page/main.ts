// The preview page: calls on the left, what the user sees in the middle, what the model sees on the right.

import { api } from "./api.ts";
import { hint } from "./content.ts";
import { fill, h } from "./dom.ts";
import { header } from "./header.ts";
import { catalog } from "./left/catalog.ts";
import { composer } from "./left/composer.ts";
import { alerts, stage } from "./middle/stage.ts";
import { toolbar } from "./middle/toolbar.ts";
import { PageState } from "./page-state.ts";
import { messagesPanel, stderrPanel } from "./right/logs.ts";
import { modelPanel } from "./right/model.ts";
import { problemsPanel } from "./right/problems.ts";
import type { State } from "./types.gen.ts";

const stderr = stderrPanel();

function start(state: State): PageState {
  const page = new PageState(state);
  const left = h("aside", { class: "left", "aria-label": "Calls" }, catalog(page), composer(page));
  const middle = h("main", { "aria-label": "User sees" }, toolbar(page), alerts(page), stage(page));
  const panels = [modelPanel(page), problemsPanel(page), messagesPanel(page), state.server && stderr.element];
  const right = h("aside", { class: "right", "aria-label": "Inspector" }, ...panels);
  fill(document.body, header(page, left, right), h("div", { class: "columns" }, left, middle, right));
  void page.open();
  return page;
}

let page: PageState | undefined;
try {
  await api.listen((update) => {
    if (update.state) {
      page ??= start(update.state);
      page.state.set(update.state);
    }
    stderr.receive(update);
  });
} catch (error) {
  console.error(error);
}
if (page) page.connected.set(false);
else
  fill(
    document.body,
    h(
      "div",
      { class: "empty" },
      hint("mcpapp preview has stopped. Run it again, and open the address that it prints."),
    ),
  );

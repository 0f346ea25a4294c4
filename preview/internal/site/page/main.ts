// The preview page: calls on the left, what the user sees in the middle, what the model sees on the right.

import { api } from "./api.ts";
import { hint } from "./content.ts";
import { fill, h } from "./dom.ts";
import { header } from "./header.ts";
import { History } from "./history.ts";
import { catalog } from "./left/catalog.ts";
import { composer } from "./left/composer.ts";
import { alerts } from "./middle/alerts.ts";
import { widthOfFrames } from "./middle/frame-slot.ts";
import { stage } from "./middle/stage.ts";
import { toolbar } from "./middle/toolbar.ts";
import { PageState } from "./page-state.ts";
import { messagesPanel } from "./right/messages.ts";
import { modelPanel } from "./right/model.ts";
import { OutputPanel } from "./right/output.ts";
import { problemsPanel } from "./right/problems.ts";
import { StepsPanel } from "./steps/panel.ts";
import type { State } from "./types.gen.ts";
import { follow } from "./value.ts";

const history = new History();
let started: { page: PageState; output: OutputPanel } | undefined;

function start(state: State) {
  const page = new PageState(state, history);
  const output = new OutputPanel(state.server !== undefined);
  const left = h("aside", { class: "left", "aria-label": "Calls" }, catalog(page), composer(page));
  const middle = h("main", { "aria-label": "User sees" }, toolbar(page), alerts(page), stage(page));
  const panels = [
    new StepsPanel(page).element,
    modelPanel(page),
    problemsPanel(page),
    messagesPanel(page),
    output.element,
  ];
  const right = h("aside", { class: "right", "aria-label": "Inspector" }, ...panels);
  // The side columns give way to the frames, as far as they can.
  follow([page.settings], () => middle.style.setProperty("--frames", `${widthOfFrames(page.settings.get())}px`));
  fill(document.body, header(page, left, right), h("div", { class: "columns" }, left, middle, right));
  void page.open();
  return { page, output };
}

await api.listen((update) => {
  history.merge(update.calls, update.dropped);
  if (update.state) {
    started ??= start(update.state);
    started.page.state.set(update.state);
  }
  started?.output.receive(update);
});
if (started) started.page.connected.set(false);
else {
  const advice = hint("mcpapp preview has stopped. Run it again, and open the address that it prints.");
  fill(document.body, h("div", { class: "empty" }, advice));
}

import type { Host } from "./bridge.ts";
import { showBeside } from "./dialog.ts";
import {
  appliedContext,
  colorOf,
  type Job,
  linkFailure,
  nameOf,
  openJobContext,
  type Shown,
  splitDescription,
} from "./jobs.ts";
import { errorMessage, h, mount } from "./view.ts";

function summary(job: Job): HTMLElement[] {
  const logo = h("span", { className: "logo", ariaHidden: "true" }, [...job.company][0]);
  logo.style.background = colorOf(job);
  const title = h(
    "div",
    {},
    h("h2", {}, job.title),
    h("p", { className: "muted" }, `${job.company} · ${job.location}`),
  );
  return [
    h("header", {}, logo, title),
    h("ul", { className: "facts" }, h("li", {}, job.pay), h("li", {}, job.schedule)),
    h("p", { className: "reason" }, job.reason),
  ];
}

function actions(job: Job, host: Host, other?: HTMLElement): HTMLElement {
  const failure = errorMessage(linkFailure(job));
  const apply = async () => {
    failure.remove();
    try {
      await host.openLink(job.url);
      host.setContext(`applied ${job.id}`, appliedContext(job));
    } catch {
      row.append(failure);
    }
  };
  const row = h("div", { className: "actions" }, h("button", { className: "apply", onclick: apply }, "Apply"), other);
  return row;
}

function details(job: Job, host: Host, closeButton?: HTMLElement): HTMLElement {
  const [before, highlight, after] = splitDescription(job);
  return h(
    "article",
    { className: "job" },
    ...summary(job),
    h("p", { className: "description" }, before, highlight && h("mark", {}, highlight), after),
    actions(job, host, closeButton),
  );
}

function openDetails(job: Job, host: Host, card: HTMLElement): void {
  const closeButton = h("button", { onclick: () => dialog.close() }, "Close");
  const dialog = h("dialog", { ariaLabel: nameOf(job) }, details(job, host, closeButton));
  card.after(dialog);
  showBeside(dialog, card);

  // While the dialog is open, the model knows which job "this one" is.
  host.setContext("open job", openJobContext(job));
  dialog.onclose = () => {
    host.setContext("open job");
    dialog.remove();
  };
}

function jobCard(job: Job, host: Host): HTMLElement {
  const card: HTMLElement = h(
    "article",
    { className: "job card", ariaLabel: nameOf(job) },
    ...summary(job),
    job.highlight && h("blockquote", { className: "muted" }, job.highlight),
    actions(job, host, h("button", { onclick: () => openDetails(job, host, card) }, "View details")),
  );
  return card;
}

mount<Shown>("jobs", (shown, host) =>
  "job" in shown
    ? details(shown.job, host)
    : h("div", { className: "jobs" }, ...shown.jobs.map((job) => jobCard(job, host))),
);

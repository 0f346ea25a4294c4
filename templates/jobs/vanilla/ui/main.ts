import type { Host } from "./bridge.ts";
import { showBeside, singleClick } from "./dialog.ts";
import {
  appliedContext,
  colorOf,
  factsOf,
  type Job,
  linkFailure,
  nameOf,
  openJobContext,
  type Shown,
  splitDescription,
} from "./jobs.ts";
import { noteOn, withoutRepeats } from "./picks.ts";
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
    h("ul", { className: "facts" }, ...factsOf(job).map((fact) => h("li", {}, fact))),
    h("p", { className: "reason" }, job.reason),
  ];
}

function actions(job: Job, host: Host, other?: HTMLElement): HTMLElement {
  const failure = errorMessage(linkFailure(job));
  const apply = h("button", { className: "apply" }, "Apply");
  const row = h("div", { className: "actions" }, apply, other);
  apply.onclick = singleClick(async () => {
    if (apply.ariaDisabled) return;
    apply.ariaDisabled = "true"; // while the host asks the user
    failure.remove();
    try {
      await host.openLink(job.url);
      host.setContext(`applied ${job.id}`, appliedContext(job));
    } catch {
      row.append(failure);
    }
    apply.ariaDisabled = null;
  });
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
  const closeButton = h("button", { onclick: singleClick(() => dialog.close()) }, "Close");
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
  const open = h("button", { className: "open", ariaLabel: "View details" }, h("span", {}, "View details"));
  open.onclick = singleClick(() => openDetails(job, host, card));
  const card = h(
    "article",
    { className: "job card", ariaLabel: nameOf(job) },
    ...summary(job),
    job.highlight && h("blockquote", { className: "muted" }, job.highlight),
    actions(job, host, open),
  );
  return card;
}

mount<Shown>("jobs", (shown, host, removed) => {
  removed.onabort = () => host.setContext("open job");
  if ("job" in shown) return details(shown.job, host);
  const cards = withoutRepeats(shown.jobs).map((job) => jobCard(job, host));
  const note = noteOn("job", shown.jobs, shown.unknown);
  return h("div", { className: "jobs" }, ...cards, note && h("p", { className: "muted" }, note));
});

// Notices a view using the browser features that a sandbox takes away.

import type { Feature } from "../types.gen.ts";
import { spy } from "./spy.ts";
import { brief } from "./tree.ts";
import type { Emit, View } from "./types.ts";

type Report = (feature: Feature, name: string, more?: { detail: unknown; returnsNull?: boolean }) => void;

export function watchFeatures(win: View, emit: Emit): void {
  const report: Report = (feature, name, more) =>
    emit({ type: "use", use: { feature, name, ...more, detail: brief(`${more?.detail ?? ""}`) } });
  for (const name of ["alert", "confirm", "prompt"] as const) {
    spy(win, name, ([detail]) => report("dialog", `${name}()`, { detail, returnsNull: name === "prompt" }));
  }
  spy(win, "open", ([detail]) => report("popup", "window.open()", { detail, returnsNull: true }));

  const { clipboard, geolocation, mediaDevices } = win.navigator;
  for (const name of ["write", "writeText"] as const)
    spy(clipboard, name, () => report("clipboardWrite", "navigator.clipboard"));
  for (const name of ["getCurrentPosition", "watchPosition"] as const) {
    spy(geolocation, name, () => report("geolocation", "navigator.geolocation"));
  }
  spy(mediaDevices, "getUserMedia", ([constraints]) => {
    const { audio, video } = Object(constraints) as MediaStreamConstraints;
    if (video) report("camera", "getUserMedia()");
    if (audio) report("microphone", "getUserMedia()");
  });
  // The old way to copy needs no permission, so a view that falls back on it works.
  spy(win.document, "execCommand", ([command]) => command === "copy" && report("copyCommand", "execCommand()"));
  watchWorkers(win, report);
  watchLinks(win, report);
}

/** A view that listens for a worker's failure has a plan for it, and one that ends a blocked worker does without it. */
function watchWorkers(win: View, report: Report): void {
  const fallBack = () => report("workerFallback", "Worker");
  spy(win.EventTarget.prototype, "addEventListener", ([type], target) => {
    if (type === "error" && target instanceof win.Worker) fallBack();
  });
  spy(win.Worker.prototype, "terminate", () => fallBack());
  const onerror = Object.getOwnPropertyDescriptor(win.Worker.prototype, "onerror") ?? {};
  spy(onerror, "set", () => fallBack());
  Object.defineProperty(win.Worker.prototype, "onerror", onerror);
}

function watchLinks(win: View, report: Report): void {
  const follow = (link: unknown) => {
    if (link instanceof win.HTMLAnchorElement && link.hasAttribute("href")) reportLink(link, report);
  };
  const onClick = (event: MouseEvent) => {
    const link = event.composedPath().find((target) => target instanceof win.HTMLAnchorElement);
    if (!link) return;
    // Only once every handler has run is it known whether one took the click over.
    const done = new AbortController();
    const judge = () => {
      if (!done.signal.aborted && !event.defaultPrevented) follow(link);
      done.abort();
    };
    win.addEventListener("beforeunload", judge, { capture: true, signal: done.signal });
    setTimeout(judge);
  };
  win.addEventListener("click", onClick, true);
  // A link that is made only to be clicked is often in no document, where no event reaches the window.
  spy(win.HTMLElement.prototype, "click", (_, element) => element.isConnected || follow(element));
  spy(win.EventTarget.prototype, "dispatchEvent", ([event], target) => {
    if ((event as Event)?.type === "click" && !(target as Node)?.isConnected) follow(target);
  });
}

function reportLink(link: HTMLAnchorElement, report: Report): void {
  const detail = link.getAttribute("href");
  const target = link.target || link.ownerDocument.querySelector("base")?.target || "_self";
  if (link.hasAttribute("download")) report("download", "a download", { detail: link.download });
  else if (link.protocol === "javascript:" || detail?.startsWith("#")) return;
  else if (["_self", "_top", "_parent"].includes(target)) report("link", "a link", { detail });
  else report("popup", "a link to a new tab", { detail });
}

// Notices a view using the browser features that a sandbox takes away.

import { spy } from "./spy.ts";
import { brief } from "./tree.ts";
import type { Emit, View } from "./types.ts";

type Report = (feature: string, detail?: unknown) => void;

export function watchFeatures(win: View, emit: Emit): void {
  const report: Report = (feature, detail = "") => emit({ type: "use", use: { feature, detail: brief(`${detail}`) } });
  for (const name of ["alert", "confirm", "prompt"] as const) spy(win, name, ([text]) => report(name, text));
  spy(win, "open", ([url]) => report("window.open", url));

  const { clipboard, geolocation, mediaDevices } = win.navigator;
  for (const name of ["write", "writeText"] as const) spy(clipboard, name, () => report("clipboardWrite"));
  for (const name of ["getCurrentPosition", "watchPosition"] as const) {
    spy(geolocation, name, () => report("geolocation"));
  }
  spy(mediaDevices, "getUserMedia", ([constraints]) => {
    const { audio, video } = Object(constraints) as MediaStreamConstraints;
    if (video) report("camera");
    if (audio) report("microphone");
  });
  // The old way to copy needs no permission, so a view that falls back on it works.
  spy(win.document, "execCommand", ([command]) => command === "copy" && report("copy-command"));
  watchWorkers(win, report);
  watchLinks(win, report);
}

/** A view that listens for a worker's failure has a plan for it, and one that ends a blocked worker does without it. */
function watchWorkers(win: View, report: Report): void {
  spy(win.EventTarget.prototype, "addEventListener", ([type], target) => {
    if (type === "error" && target instanceof win.Worker) report("worker-fallback");
  });
  spy(win.Worker.prototype, "terminate", () => report("worker-fallback"));
  const onerror = Object.getOwnPropertyDescriptor(win.Worker.prototype, "onerror") ?? {};
  spy(onerror, "set", () => report("worker-fallback"));
  Object.defineProperty(win.Worker.prototype, "onerror", onerror);
}

function watchLinks(win: View, report: Report): void {
  const follow = (link: unknown) => {
    if (!(link instanceof win.HTMLAnchorElement) || !link.hasAttribute("href")) return;
    const feature = featureOf(link);
    if (feature) report(feature, feature === "download" ? link.download : link.getAttribute("href"));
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

function featureOf(link: HTMLAnchorElement): string | undefined {
  if (link.hasAttribute("download")) return "download";
  if (link.protocol === "javascript:" || link.getAttribute("href")?.startsWith("#")) return undefined;
  const target = link.target || link.ownerDocument.querySelector("base")?.target || "_self";
  return ["_self", "_top", "_parent"].includes(target) ? "link" : "new-tab";
}

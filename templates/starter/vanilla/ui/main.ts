import type { Host } from "./bridge.ts";
import { type Shown, selectionContext, type Trail } from "./trails.ts";
import { h, mount } from "./view.ts";

function trailOption(trail: Trail, host: Host): HTMLElement {
  // The model cannot see the view. Told of the selection, it can answer "how long is this one?".
  const onchange = () => host.setContext("selection", selectionContext(trail));
  return h(
    "label",
    { className: "trail" },
    h("input", { type: "radio", name: "trail", onchange }),
    h("strong", {}, trail.name),
    h("span", { className: "muted" }, `${trail.km} km · ${trail.difficulty}`),
    h("span", { className: "summary muted" }, trail.summary),
    h("span", { className: "reason" }, trail.reason),
  );
}

mount<Shown>("trails", ({ trails }, host) =>
  h(
    "div",
    { className: "trails", role: "radiogroup", ariaLabel: "Trails" },
    ...trails.map((trail) => trailOption(trail, host)),
  ),
);

import type { Host } from "./bridge.ts";
import { noteOn, withoutRepeats } from "./picks.ts";
import { factsOf, type Shown, selectionContext, type Trail } from "./trails.ts";
import { h, mount } from "./view.ts";

function trailOption(trail: Trail, host: Host): HTMLElement {
  function select(): void {
    // The model cannot see the view. Told of the selection, it can answer "how long is this one?".
    host.setContext("selection", selectionContext(trail));
    // The host keeps this for when the chat is reopened.
    host.setViewState({ selected: trail.id });
  }
  const checked = host.viewState().selected === trail.id;
  if (checked) host.setContext("selection", selectionContext(trail));

  return h(
    "label",
    { className: "trail" },
    h("input", { type: "radio", name: "trail", checked, onchange: select }),
    h("span", { className: "heading" }, h("strong", {}, trail.name), h("span", { className: "muted" }, factsOf(trail))),
    h("span", { className: "muted" }, trail.summary),
    h("span", { className: "reason" }, trail.reason),
  );
}

mount<Shown>("trails", ({ trails, unknown }, host) => {
  const note = noteOn("trail", trails, unknown);
  return h(
    "div",
    { className: "trails", role: "radiogroup", ariaLabel: "Trails" },
    ...withoutRepeats(trails).map((trail) => trailOption(trail, host)),
    note && h("p", { className: "muted" }, note),
  );
});

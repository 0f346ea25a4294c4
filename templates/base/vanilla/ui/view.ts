// What every view does: wait for the tool's result, then show it or say what went wrong.

import { connect, type Host } from "./bridge.ts";
import { dataOf, messageOf } from "./result.ts";

type Child = Node | string | undefined;

/** Makes an element. Strings become text, never markup, so data is safe to pass. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== undefined));
  return element;
}

export function errorMessage(error: unknown): HTMLElement {
  return h("p", { className: "error", role: "alert" }, messageOf(error));
}

/**
 * Connects to the host and puts what `render` makes of the tool's data, as `read` finds it, on the page.
 * `removed` aborts when that leaves the page, because something replaces it or the host takes the view down.
 */
export function mount<Data>(
  name: string,
  render: (data: Data, host: Host, removed: AbortSignal) => Node,
  read = dataOf<Data>,
): void {
  let shown = new AbortController();

  function show(draw: (removed: AbortSignal) => Node): void {
    shown.abort();
    shown = new AbortController();
    const main = document.querySelector("main");
    try {
      main?.replaceChildren(draw(shown.signal));
    } catch (error) {
      main?.replaceChildren(errorMessage(error));
    }
  }

  const host: Host = connect(
    { name, version: "0.1.0" },
    {
      onResult: (result) => show((removed) => render(read(result), host, removed)),
      onCancel: () => show(() => errorMessage("The request was cancelled.")),
      onTeardown: () => shown.abort(),
    },
  );
  host.ready.catch((error) => show(() => errorMessage(error)));
}

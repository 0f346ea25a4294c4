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

/** Connects to the host and puts what `render` makes of the tool's data on the page. */
export function mount<Data>(name: string, render: (data: Data, host: Host) => Node): void {
  const show = (node: Node) => document.querySelector("main")?.replaceChildren(node);
  const host = connect(
    { name, version: "0.1.0" },
    {
      onResult(result) {
        try {
          show(render(dataOf(result), host));
        } catch (error) {
          show(errorMessage(error));
        }
      },
      onCancel: () => show(errorMessage("The request was cancelled.")),
    },
  );
  host.ready.catch((error) => show(errorMessage(error)));
}

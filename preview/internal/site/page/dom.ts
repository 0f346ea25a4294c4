// Builds the page. Text only ever enters it as text nodes: nothing here parses HTML.

export type Child = Node | string | false | null | undefined;

type Attributes = {
  [name: string]: string | number | boolean | undefined | ((event: never) => unknown);
};

/** Makes an element. A function under "onclick" is a listener; an attribute that is false or undefined is left out. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/** Replaces an element's children. */
export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child): child is Node | string => !!child));
  return element;
}

/** Like `fill`, but keeps the old children if the new ones are the same, and with them focus and selection. */
export function refill(element: Element, ...children: Child[]): void {
  if (!fill(element.cloneNode() as Element, ...children.map(copyOf)).isEqualNode(element)) fill(element, ...children);
}

function copyOf(child: Child): Child {
  return child instanceof Node ? child.cloneNode(true) : child;
}

let lastId = 0;

export function newId(): string {
  return `id-${++lastId}`;
}

/** Returns the label of a control. */
export function labelFor(control: HTMLElement, ...text: Child[]): HTMLLabelElement {
  control.id ||= newId();
  return h("label", { for: control.id }, ...text);
}

export function button(text: Child, onclick: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  return h("button", { type: "button", class: "button", onclick, ...attributes }, text);
}

/** Has a button take a double click, or a key that is held down, as one press. It is for those that call a tool. */
export function onePress<E extends HTMLElement>(element: E): E {
  const drop = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  element.addEventListener("click", (event) => event.detail > 1 && drop(event), { capture: true });
  element.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && drop(event));
  return element;
}

/** Returns a form's listener for "submit". While the task runs, a second press does nothing. */
export function submitting(task: () => Promise<void>, onFailure: (failure: unknown) => void): (event: Event) => void {
  let isBusy = false;
  return async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    await task().catch(onFailure);
    isBusy = false;
  };
}

/** The outline of each icon, on a grid of 16. */
const ICONS = {
  logo: "M2.5 3.5h11v9h-11zM2.5 6.5h11M8 6.5v6",
  left: "M2.5 3h11v10h-11zM6.5 3v10",
  right: "M2.5 3h11v10h-11zM9.5 3v10",
  replay: "M3 8a5 5 0 1 0 1.6-3.7M3 2.5v2.8h2.8",
  close: "M4 4l8 8M12 4l-8 8",
  chevron: "M6 4l4 4-4 4",
  play: "M5 3.5v9l7.5-4.5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  record: "M8 4.5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 1 0 0-7",
  check: "M3.5 8.5l3 3 6-7",
  plus: "M8 3.5v9M3.5 8h9",
  enlarge: "M9.5 3H13v3.5M6.5 13H3V9.5M13 3L9.5 6.5M3 13l3.5-3.5",
  sliders: "M2.5 5h11M2.5 11h11M6 3v4M10 9v4",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const path = svg.appendChild(document.createElementNS(namespace, "path"));
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  return svg;
}

export function iconButton(name: keyof typeof ICONS, label: string, onclick: () => unknown): HTMLButtonElement {
  return button(icon(name), onclick, { class: "button quiet square", "aria-label": label, title: label });
}

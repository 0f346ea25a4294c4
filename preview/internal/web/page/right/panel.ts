// A section of the right column that folds away.

import { h, icon, newId } from "../dom.ts";

export class Panel {
  readonly element: HTMLElement;
  readonly body = h("div", { class: "panel-body", id: newId(), tabindex: 0 });
  /** A count or a summary beside the title, in sight even when the panel is folded. */
  readonly summary = h("span", { class: "panel-summary" });
  readonly #toggle: HTMLButtonElement;
  readonly #tools: HTMLElement | undefined;

  constructor(title: string, className: string, isOpen: boolean, tools?: HTMLElement) {
    const toggle = {
      type: "button",
      id: newId(),
      "aria-controls": this.body.id,
      onclick: () => this.open(!!this.body.hidden),
    };
    this.#toggle = h("button", toggle, icon("chevron"), title);
    this.#tools = tools;
    const head = h("div", { class: "section-head" }, h("h2", {}, this.#toggle), this.summary);
    this.element = h("section", { class: `panel ${className}`, "aria-labelledby": toggle.id }, head, tools, this.body);
    this.open(isOpen);
  }

  open(isOpen: boolean): void {
    this.#toggle.ariaExpanded = String(isOpen);
    this.element.classList.toggle("open", isOpen);
    this.body.hidden = !isOpen;
    if (this.#tools) this.#tools.hidden = !isOpen;
    if (isOpen && this.body.role === "log") this.body.scrollTop = this.body.scrollHeight;
  }

  /** Adds rows to a log, drops the oldest past `limit`, and follows the end unless the user has scrolled up. */
  append(rows: HTMLElement[], limit: number): void {
    const { body } = this;
    const isAtEnd = body.scrollHeight - body.scrollTop - body.clientHeight < 24;
    body.append(...rows);
    for (let excess = body.childElementCount - limit; excess > 0; excess--) body.firstElementChild?.remove();
    if (isAtEnd) body.scrollTop = body.scrollHeight;
  }
}

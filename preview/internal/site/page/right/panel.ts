// A section of the right column that folds away.

import { MAX_LOG_ROWS } from "../api.ts";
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
  }
}

/** A panel of rows that keeps only the last of them, and follows their end unless the user has scrolled up. */
export class LogPanel extends Panel {
  #isFollowing = true;

  constructor(title: string, label: string, isOpen: boolean, tools?: HTMLElement) {
    super(title, "log", isOpen, tools);
    const { body } = this;
    Object.assign(body, { role: "log", ariaLive: "off", ariaLabel: label });
    let lastTop = 0;
    body.addEventListener("scroll", () => {
      const isAtEnd = body.scrollHeight - body.scrollTop - body.clientHeight < 8;
      if (isAtEnd || body.scrollTop < lastTop) this.#isFollowing = isAtEnd;
      lastTop = body.scrollTop;
    });
    new ResizeObserver(() => this.#follow()).observe(body);
  }

  append(rows: HTMLElement[]): void {
    const { body } = this;
    body.append(...rows);
    for (let excess = body.childElementCount - MAX_LOG_ROWS; excess > 0; excess--) body.firstElementChild?.remove();
    this.#follow();
  }

  #follow(): void {
    if (this.#isFollowing) this.body.scrollTop = this.body.scrollHeight;
  }
}

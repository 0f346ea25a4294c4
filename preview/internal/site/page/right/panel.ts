// A section of the right column that folds away.

import { button, h, icon, iconButton, newId } from "../dom.ts";

/** The most rows that a log draws. */
export const MAX_ROWS = 1000;

/** How many rows that are already in a log are drawn at a time, as the user scrolls back. */
const PAGE_ROWS = 120;

export class Panel {
  readonly element: HTMLElement;
  readonly head: HTMLElement;
  readonly body = h("div", { class: "panel-body", id: newId(), tabindex: 0 });
  /** A count or a summary beside the title, in sight even when the panel is folded. */
  readonly summary = h("span", { class: "panel-summary" });
  readonly #toggle: HTMLButtonElement;
  readonly #enlarger: HTMLButtonElement;

  constructor(title: string, className: string, isOpen: boolean, tools?: HTMLElement) {
    const toggle = { type: "button", id: newId(), "aria-controls": this.body.id, onclick: () => this.#toggleOpen() };
    this.#toggle = h("button", toggle, icon("chevron"), title);
    this.#enlarger = iconButton("enlarge", `Enlarge ${title}`, () =>
      this.#enlarge(this.#enlarger.ariaPressed !== "true"),
    );
    this.#enlarger.ariaPressed = "false";
    this.head = h("div", { class: "section-head" }, h("h2", {}, this.#toggle), this.summary, this.#enlarger);
    this.element = h(
      "section",
      { class: `panel ${className}`, "aria-labelledby": toggle.id },
      this.head,
      tools,
      this.body,
    );
    this.open(isOpen);
    // Turning to another panel ends this one's turn at having the column.
    addEventListener("click", ({ target }) => {
      const other = (target as Element).closest(".panel");
      if (other && other !== this.element) this.#enlarge(false);
    });
  }

  open(isOpen: boolean): void {
    this.#toggle.ariaExpanded = String(isOpen);
    this.element.classList.toggle("open", isOpen);
    if (!isOpen) this.#enlarge(false);
  }

  #toggleOpen(): void {
    const isCrowdedOut = this.element.matches(":has(> .panel.enlarged) > :not(.enlarged)");
    this.open(isCrowdedOut || !this.element.classList.contains("open"));
  }

  /** An enlarged panel has the whole column, but for the others' titles. */
  #enlarge(isEnlarged: boolean): void {
    this.#enlarger.ariaPressed = String(isEnlarged);
    this.element.classList.toggle("enlarged", isEnlarged);
    if (isEnlarged) this.open(true);
  }
}

/** A panel of rows. It follows their end, and drops the oldest, except while the user is reading. */
export class LogPanel extends Panel {
  readonly #latest = button("Show the latest", () => this.resume(), { class: "button small latest", hidden: true });
  /** The rows before and after those that are drawn. */
  #earlier: (() => HTMLElement)[] = [];
  #waiting: (() => HTMLElement)[] = [];
  #isFollowing = true;

  constructor(title: string, label: string, isOpen: boolean, tools?: HTMLElement) {
    super(title, "log", isOpen, tools);
    const { body } = this;
    Object.assign(body, { role: "log", ariaLive: "off", ariaLabel: label });
    this.element.append(this.#latest);
    let lastTop = 0;
    const reconsider = () => {
      if (body.scrollTop < body.clientHeight) this.#drawEarlier();
      const isAtEnd = body.scrollHeight - body.scrollTop - body.clientHeight < 8;
      if (isAtEnd && !body.querySelector("[open]")) this.#setFollowing(true);
      else if (body.scrollTop < lastTop && !isAtEnd) this.#setFollowing(false);
      lastTop = body.scrollTop;
    };
    body.addEventListener("scroll", reconsider);
    // The toggle event comes late, and by then more rows may have pushed this one away.
    body.addEventListener("click", ({ target }) => (target as Element).closest("summary") && this.#setFollowing(false));
    body.addEventListener("toggle", reconsider, { capture: true });
    body.addEventListener("keydown", (event) => this.#moveFocus(event));
    new ResizeObserver(() => this.#draw()).observe(body);
  }

  /** Takes functions that make rows, since most rows of a flood are never drawn. */
  append(rows: (() => HTMLElement)[]): void {
    this.#waiting = [...this.#waiting, ...rows].slice(-MAX_ROWS);
    this.#draw();
  }

  replace(rows: (() => HTMLElement)[]): void {
    this.body.replaceChildren();
    this.#earlier = rows.slice(-MAX_ROWS);
    this.#waiting = this.#earlier.splice(-PAGE_ROWS);
    this.#setFollowing(true);
    this.#draw();
  }

  resume(): void {
    this.body.focus();
    for (const row of this.body.querySelectorAll("details")) row.open = false;
    this.#setFollowing(true);
  }

  /** The arrow keys move among rows that open, of which there are too many for Tab. */
  #moveFocus(event: KeyboardEvent): void {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    const row = (event.target as Element).closest("details");
    const neighbour = event.key === "ArrowUp" ? row?.previousElementSibling : row?.nextElementSibling;
    const summary = (row ? neighbour : this.body.lastElementChild)?.querySelector("summary");
    if (!summary) return;
    event.preventDefault();
    this.#setFollowing(false);
    summary.focus();
  }

  #setFollowing(isFollowing: boolean): void {
    if (isFollowing === this.#isFollowing) return;
    this.#isFollowing = isFollowing;
    this.#draw();
  }

  #drawEarlier(): void {
    if (this.#earlier.length === 0) return;
    const { body } = this;
    const fromEnd = body.scrollHeight - body.scrollTop;
    body.prepend(...this.#earlier.splice(-PAGE_ROWS).map((row) => row()));
    body.scrollTop = body.scrollHeight - fromEnd;
  }

  #draw(): void {
    const { body } = this;
    const free = () => MAX_ROWS - this.#earlier.length - body.childElementCount;
    const room = this.#isFollowing ? MAX_ROWS : free();
    body.append(...this.#waiting.splice(0, room).map((row) => row()));
    for (let excess = -free(); excess > 0; excess--) if (!this.#earlier.shift()) body.firstElementChild?.remove();
    this.#latest.hidden = this.#isFollowing;
    if (this.#isFollowing) body.scrollTop = body.scrollHeight;
  }
}

// A page of sections, each of which tells the model what it shows.

import type { Host } from "./bridge.ts";
import { describe, type Field, isBlank, type TableData } from "./format.ts";
import { sectionsOf } from "./sections.ts";
import { fieldList, table } from "./table.ts";
import { h } from "./view.ts";

const NOTHING = "Nothing to show.";

export class Page {
  readonly element = h("div", { className: "page" }, h("p", { className: "nothing muted" }, NOTHING));

  constructor(
    private readonly host: Host,
    private readonly removed: AbortSignal,
  ) {}

  /** Adds labelled values, unless all are blank. */
  fields(title: string, fields: Field[]): void {
    if (fields.every(([, value]) => isBlank(value))) return;
    this.section(title, (tell) => {
      tell(describe(`The user sees "${title}":`, [fields]));
      return fieldList(fields);
    });
  }

  /** Adds rows that the user can page through and select. */
  table<Row>(title: string, data: TableData<Row>): void {
    this.section(title, (tell) => (data.rows?.length ? table(title, data, tell) : undefined));
  }

  /** Adds a value of any shape, as text, fields and tables. */
  data(title: string, value: unknown): void {
    for (const part of sectionsOf(title, value)) {
      if ("table" in part) this.table(part.title, part.table);
      else if ("fields" in part) this.fields(part.title, part.fields);
      else this.section(part.title, () => (part.text ? h("p", { className: "prose" }, part.text) : undefined));
    }
  }

  /** Adds what `draw` makes, or else the empty state. `tell` replaces what the model knows of this section. */
  section(title: string, draw: (tell: (text: string) => void) => Node | undefined): void {
    const part = `section ${this.element.childElementCount}`;
    this.removed.addEventListener("abort", () => this.host.setContext(part));
    const body = draw((text) => this.host.setContext(part, text)) ?? h("p", { className: "muted" }, NOTHING);
    this.element.append(h("section", {}, h("h2", {}, title), body));
  }
}

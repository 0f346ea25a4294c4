// A table with pages and one selected row.

import {
  classOf,
  describeTable,
  type Field,
  fieldsOf,
  isBlank,
  PAGE_ROWS,
  rangeOf,
  type TableData,
  text,
} from "./format.ts";
import { h } from "./view.ts";

export function fieldList(fields: Field[]): HTMLElement {
  const items = fields.flatMap(([label, value]) => [h("dt", {}, label), h("dd", {}, text(value))]);
  return h("dl", { className: "fields" }, ...items);
}

export function table<Row>(title: string, data: TableData<Row>, tell: (text: string) => void): HTMLElement {
  const { columns, details = [] } = data;
  const rows = data.rows ?? [];
  const classes = columns.map((column) => classOf(rows, column));
  let start = 0;
  let selected: number | undefined;

  const body = h("tbody", {});
  const range = h("span", { className: "muted", role: "status" });
  const previous = h("button", { onclick: () => show(start - PAGE_ROWS) }, "Previous");
  const next = h("button", { onclick: () => show(start + PAGE_ROWS) }, "Next");

  function show(first: number, row?: number): void {
    start = first;
    selected = row;
    body.replaceChildren(...rows.slice(start, start + PAGE_ROWS).flatMap((row, i) => drawRow(row, start + i)));
    range.textContent = rangeOf(start, rows.length);
    previous.disabled = start === 0;
    next.disabled = start + PAGE_ROWS >= rows.length;
    tell(describeTable(title, data, start, selected));
  }

  function drawRow(row: Row, index: number): HTMLElement[] {
    const isSelected = index === selected;
    const state = { [details.length ? "ariaExpanded" : "ariaPressed"]: `${isSelected}` };
    const cells = fieldsOf(row, columns).map(([label, value], i) => {
      // The button lets a keyboard select the row: its click reaches the row's handler.
      const content = i === 0 ? h("button", state, text(value)) : text(value);
      const className = isBlank(value) ? `${classes[i]} blank` : classes[i];
      return h("td", { className }, h("span", { className: "label" }, `${label} `), content);
    });
    const onclick = () => {
      show(start, isSelected ? undefined : index);
      body.querySelectorAll("button")[index - start]?.focus({ preventScroll: true });
    };
    const line = h("tr", { className: "row", onclick }, ...cells);
    if (!isSelected || !details.length) return [line];
    const more = h("td", { colSpan: columns.length }, fieldList(fieldsOf(row, details)));
    return [line, h("tr", { className: "details" }, more)];
  }

  show(0);
  const headings = columns.map(([label], i) => h("th", { className: classes[i] }, label));
  return h(
    "div",
    {},
    h("div", { className: "table" }, h("table", { ariaLabel: title }, h("thead", {}, h("tr", {}, ...headings)), body)),
    rows.length > PAGE_ROWS ? h("div", { className: "pager" }, range, previous, next) : undefined,
  );
}

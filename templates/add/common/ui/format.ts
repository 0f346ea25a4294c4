// Values as text, for the user and for the model.

/** A label and its value. */
export type Field = [label: string, value: unknown];

/** A heading, and how to get its value from a row. */
export type Column<Row> = [label: string, value: (row: Row) => unknown];

/** A table's data. `details` are shown only for the row that the user selects. */
export interface TableData<Row> {
  rows: readonly Row[] | null | undefined;
  columns: Column<Row>[];
  details?: Column<Row>[];
}

export const PAGE_ROWS = 10;
const MAX_ITEMS = 50;
const MAX_CONTEXT = 8000;
const ISO_MOMENT = /^[1-9]\d{3}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/;
const MOMENT = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** A function is no data: it is what an object inherits under an absent key such as "constructor". */
export function isBlank(value: unknown): boolean {
  return Array.isArray(value) ? value.length === 0 : (value ?? "") === "" || typeof value === "function";
}

export const isNested = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Words any value. A list of objects takes a line for each. */
export function text(value: unknown, indent = ""): string {
  if (isBlank(value)) return "—";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number") return String(rounded(value));
  if (!isNested(value)) return dateTime(String(value));
  if (!Array.isArray(value)) {
    const filled = Object.entries(value).filter(([, item]) => !isBlank(item));
    return firstOf(filled, ([key, item]) => `${labelOf(key)}: ${text(item, `${indent}    `)}`).join(" · ") || "—";
  }
  const items = firstOf(value, (item) => text(item, indent));
  if (!value.some(isNested)) return items.join(", ");
  return (indent && "\n") + items.map((item) => `${indent}• ${item}`).join("\n");
}

function firstOf<Item>(items: Item[], word: (item: Item) => string): string[] {
  const words = items.slice(0, MAX_ITEMS).map((item) => word(item));
  return items.length > MAX_ITEMS ? [...words, `and ${items.length - MAX_ITEMS} more`] : words;
}

/** Drops the noise of floating point, as in 0.30000000000000004. Digits are not grouped, since years and IDs are numbers too. */
function rounded(value: number): number {
  return Number(Math.abs(value) < 1 ? value.toPrecision(6) : value.toFixed(6));
}

/** Shows a moment in the user's language and time zone, and any other text as it is. */
function dateTime(value: string): string {
  const time = ISO_MOMENT.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? value : MOMENT.format(time);
}

/** Turns a key such as due_date into "Due date". One that looks like data stays as it is. */
export function labelOf(key: string): string {
  if (!/^[a-z][A-Za-z_]*$/.test(key)) return key;
  const words = key.replace(/_+|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return words.replace(/\b(id|url)\b|^./g, (part) => part.toUpperCase());
}

export function fieldsOf<Row>(row: Row, columns: Column<Row>[]): Field[] {
  return columns.map(([label, value]) => [label, value(row)]);
}

/** Goes by a column's first values: numbers line up on the right, and only long texts wrap. */
export function classOf<Row>(rows: readonly Row[], [, value]: Column<Row>): string {
  const values = rows.slice(0, MAX_ITEMS).map((row) => value(row));
  if (values.some((value) => typeof value === "number")) return "number";
  return values.some((value) => text(value).length > 14) ? "long" : "short";
}

export function rangeOf(start: number, total: number): string {
  return `${start + 1}–${Math.min(start + PAGE_ROWS, total)} of ${total}`;
}

/** Tells the model what is on screen. It cannot see the view, and some hosts give it only the result's text. */
export function describe(heading: string, lines: Field[][]): string {
  const body = lines.map((fields) => fields.map(([label, value]) => `${label}: ${text(value)}`).join("; ")).join("\n");
  return `${heading}\n${body.length > MAX_CONTEXT ? `${body.slice(0, MAX_CONTEXT)}…` : body}`;
}

/** The same for a table's page, and for the row that is selected on it. */
export function describeTable<Row>(title: string, table: TableData<Row>, start: number, selected?: number): string {
  const { columns, details = [] } = table;
  const rows = table.rows ?? [];
  const shown = rows.slice(start, start + PAGE_ROWS).map((row) => fieldsOf(row, columns));
  const page = describe(`The user sees rows ${rangeOf(start, rows.length)} of "${title}":`, shown);
  if (selected === undefined) return page;
  return `${describe("The user selected this row:", [fieldsOf(rows[selected] as Row, [...columns, ...details])])}\n${page}`;
}

// Laying out data whose shape is known only once it arrives.

import { type Column, type Field, isNested, labelOf, type TableData } from "./format.ts";
import { parsed, unwrapped } from "./read.ts";

export type Section = { title: string } & ({ text: string } | { fields: Field[] } | { table: TableData<unknown> });

const MAX_COLUMNS = 6;
const MAX_FIELDS = 30;

const isObject = (value: unknown): value is Record<string, unknown> => isNested(value) && !Array.isArray(value);

const isGrid = (value: unknown): value is unknown[][] =>
  Array.isArray(value) && value.length > 0 && value.every(Array.isArray);

const hasObjects = (value: unknown) => isNested(value) && Object.values(value).some(isObject);

const needsSection = (value: unknown) => hasObjects(value) || isGrid(value);

/** Makes a table of a list, and fields of an object, whose own lists of objects follow as tables. */
export function sectionsOf(title: string, value: unknown): Section[] {
  const inner = unwrapped(value);
  const data = typeof inner === "string" ? parsed(inner) : inner;
  if (!isNested(data)) return [{ title, text: String(data ?? "") }];
  if (Array.isArray(data)) return [{ title, table: tableOf(data) }];

  const entries = withHeadings(Object.entries(data));
  if (entries.length > MAX_FIELDS || (entries.length > 1 && entries.every(([, item]) => isObject(item)))) {
    const rows = entries.map(([key, item]) => ({ "#": key, ...(isObject(item) ? item : { value: item }) }));
    return [{ title, table: tableOf(rows) }];
  }
  const fields = entries.filter(([, item]) => !needsSection(item)).map(([key, item]): Field => [labelOf(key), item]);
  const rest = entries
    .filter(([, item]) => needsSection(item))
    .flatMap(([key, item]) => sectionsOf(labelOf(key), item));
  return [{ title, fields }, ...rest];
}

/** A query's answer has its rows as lists, beside one list of their headings. This makes objects of those rows. */
function withHeadings(entries: [string, unknown][]): [string, unknown][] {
  const rows = entries.map(([, item]) => item).find(isGrid) ?? [];
  const fits = (item: unknown): item is string[] =>
    Array.isArray(item) &&
    item.every((heading) => typeof heading === "string") &&
    rows.every((row) => row.length === item.length && row.length === new Set(item).size);
  const headings = entries.map(([, item]) => item).find(fits);
  if (!rows.length || !headings) return entries;
  const objects = rows.map((row) => Object.fromEntries(headings.map((heading, i) => [heading, row[i]])));
  return entries.filter(([, item]) => item !== headings).map(([key, item]) => [key, item === rows ? objects : item]);
}

function tableOf(rows: unknown[]): TableData<unknown> {
  const keys = rows.every(isObject) ? [...new Set(rows.flatMap(Object.keys))] : [];
  const cell = (row: unknown, key: string) => (isObject(row) && Object.hasOwn(row, key) ? row[key] : undefined);
  const column = (key: string): Column<unknown> => [labelOf(key), (row) => cell(row, key)];
  const plain = keys.filter((key) => !rows.some((row) => hasObjects(cell(row, key)))).slice(0, MAX_COLUMNS);
  if (!plain.length) return { rows, columns: [["Value", (row) => row]] };
  return { rows, columns: plain.map(column), details: keys.filter((key) => !plain.includes(key)).map(column) };
}

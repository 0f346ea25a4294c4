// Laying out data whose shape is known only once it arrives.

import { type Column, type Field, isNested, labelOf, type TableData } from "./format.ts";
import { parsed } from "./read.ts";

export type Section = { title: string } & ({ text: string } | { fields: Field[] } | { table: TableData<unknown> });

const MAX_COLUMNS = 7;
const MAX_FIELDS = 30;

const isObject = (value: unknown): value is Record<string, unknown> => isNested(value) && !Array.isArray(value);

const hasObjects = (value: unknown) => isNested(value) && Object.values(value).some(isObject);

/** Makes a table of a list, and fields of an object, whose own lists of objects follow as tables. */
export function sectionsOf(title: string, value: unknown): Section[] {
  const data = typeof value === "string" ? parsed(value) : value;
  if (!isNested(data)) return [{ title, text: String(data ?? "") }];
  if (Array.isArray(data)) return [{ title, table: tableOf(data) }];

  const entries = Object.entries(data);
  // Python's SDKs wrap what is no object.
  if (entries.length === 1 && "result" in data) return sectionsOf(title, data.result);
  if (entries.length > MAX_FIELDS || (entries.length > 1 && entries.every(([, item]) => isObject(item)))) {
    const rows = entries.map(([key, item]) => ({ "#": key, ...(isObject(item) ? item : { value: item }) }));
    return [{ title, table: tableOf(rows) }];
  }
  const fields = entries.filter(([, item]) => !hasObjects(item)).map(([key, item]): Field => [labelOf(key), item]);
  const rest = entries.filter(([, item]) => hasObjects(item)).flatMap(([key, item]) => sectionsOf(labelOf(key), item));
  return fields.length || !rest.length ? [{ title, fields }, ...rest] : rest;
}

function tableOf(rows: unknown[]): TableData<unknown> {
  const keys = rows.every(isObject) ? [...new Set(rows.flatMap(Object.keys))] : [];
  const cell = (row: unknown, key: string) => (isObject(row) && Object.hasOwn(row, key) ? row[key] : undefined);
  const column = (key: string): Column<unknown> => [labelOf(key), (row) => cell(row, key)];
  const plain = keys.filter((key) => !rows.some((row) => hasObjects(cell(row, key)))).slice(0, MAX_COLUMNS);
  if (!plain.length) return { rows, columns: [["Value", (row) => row]] };
  return { rows, columns: plain.map(column), details: keys.filter((key) => !plain.includes(key)).map(column) };
}

// The sections of a page, each of which tells the model what it shows.

import { Fragment, type ReactNode, useId, useState } from "react";
import {
  classOf,
  describe,
  describeTable,
  type Field,
  fieldsOf,
  isBlank,
  PAGE_ROWS,
  rangeOf,
  type TableData,
  text,
} from "./format.ts";
import { useModelContext } from "./host.tsx";
import { sectionsOf } from "./sections.ts";

const NOTHING = "Nothing to show.";

/** Shows its sections, or the empty state if none of them draws anything. */
export function Page({ children }: { children: ReactNode }) {
  return (
    <div className="page">
      <p className="nothing muted">{NOTHING}</p>
      {children}
    </div>
  );
}

/** Shows its children, or else the empty state. `told` is what the model knows of it. */
export function Section({ title, told, children }: { title: string; told?: string; children?: ReactNode }) {
  useModelContext(useId(), told);
  return (
    <section>
      <h2>{title}</h2>
      {children || <p className="muted">{NOTHING}</p>}
    </section>
  );
}

/** Labelled values, unless all are blank. */
export function Fields({ title, fields }: { title: string; fields: Field[] }) {
  if (fields.every(([, value]) => isBlank(value))) return null;
  return (
    <Section title={title} told={describe(`The user sees "${title}":`, [fields])}>
      <FieldList fields={fields} />
    </Section>
  );
}

/** Rows that the user can page through and select. */
export function Table<Row>({ title, ...data }: { title: string } & TableData<Row>) {
  const [{ start, selected }, show] = useState<{ start: number; selected?: number }>({ start: 0 });
  const { rows, columns, details = [] } = data;
  if (!rows?.length) return <Section title={title} />;
  const classes = columns.map((column) => classOf(rows, column));
  const state = details.length ? "aria-expanded" : "aria-pressed";

  const drawRow = (row: Row, index: number) => (
    <Fragment key={index}>
      <tr className="row" onClick={() => show({ start, selected: index === selected ? undefined : index })}>
        {fieldsOf(row, columns).map(([label, value], i) => (
          <td key={label} className={isBlank(value) ? `${classes[i]} blank` : classes[i]}>
            <span className="label">{label} </span>
            {i === 0 ? (
              // The button lets a keyboard select the row: its click reaches the row's handler.
              <button type="button" {...{ [state]: index === selected }}>
                {text(value)}
              </button>
            ) : (
              text(value)
            )}
          </td>
        ))}
      </tr>
      {index === selected && details.length > 0 && (
        <tr className="details">
          <td colSpan={columns.length}>
            <FieldList fields={fieldsOf(row, details)} />
          </td>
        </tr>
      )}
    </Fragment>
  );

  return (
    <Section title={title} told={describeTable(title, data, start, selected)}>
      <div className="table">
        <table aria-label={title}>
          <thead>
            <tr>
              {columns.map(([label], i) => (
                <th key={label} className={classes[i]}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{rows.slice(start, start + PAGE_ROWS).map((row, i) => drawRow(row, start + i))}</tbody>
        </table>
      </div>
      {rows.length > PAGE_ROWS && <Pager start={start} total={rows.length} onTurn={(start) => show({ start })} />}
    </Section>
  );
}

/** A value of any shape, as text, fields and tables. */
export function Data({ title, value }: { title: string; value: unknown }) {
  return sectionsOf(title, value).map((part, index) => {
    const key = `${index} ${part.title}`;
    if ("table" in part) return <Table key={key} title={part.title} {...part.table} />;
    if ("fields" in part) return <Fields key={key} {...part} />;
    return (
      <Section key={key} title={part.title}>
        {part.text && <p className="prose">{part.text}</p>}
      </Section>
    );
  });
}

function FieldList({ fields }: { fields: Field[] }) {
  return (
    <dl className="fields">
      {fields.map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{text(value)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Pager({ start, total, onTurn }: { start: number; total: number; onTurn(start: number): void }) {
  return (
    <div className="pager">
      <span className="muted" role="status">
        {rangeOf(start, total)}
      </span>
      <button type="button" disabled={start === 0} onClick={() => onTurn(start - PAGE_ROWS)}>
        Previous
      </button>
      <button type="button" disabled={start + PAGE_ROWS >= total} onClick={() => onTurn(start + PAGE_ROWS)}>
        Next
      </button>
    </div>
  );
}

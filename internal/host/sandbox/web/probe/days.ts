// Traces days that have no time, such as "2030-01-15". JavaScript reads one as midnight in UTC, which is the day before
// in the Americas.

import type { ShiftedDay } from "../types.gen.ts";
import { intercept } from "./spy.ts";
import type { View } from "./types.ts";

const DAY_ALONE = /^\d{4}-\d\d-\d\d$/;
const WEST = "America/New_York";

/** How many written days are kept. One that is on screen is enough. */
const MAX_DAYS = 200;

type Format = [Intl.LocalesArgument?, Intl.DateTimeFormatOptions?];

export class Days {
  /** The time that each traced date had when it was made. */
  readonly #traced = new WeakMap<object, number>();
  readonly #written = new Map<string, (timeZone: string) => string>();

  constructor(win: View) {
    win.Date = new Proxy(win.Date, {
      construct: (target, args, subclass) => {
        const date: Date = Reflect.construct(target, args, subclass);
        if (args.length === 1 && typeof args[0] === "string" && DAY_ALONE.test(args[0])) this.#traced.set(date, +date);
        return date;
      },
    });
    win.Date.prototype.constructor = win.Date;
    for (const method of ["toLocaleDateString", "toLocaleString"] as const) {
      intercept(win.Date.prototype, method, (proceed, format, date) => this.#note(proceed(), date, format as Format));
    }
    win.Intl.DateTimeFormat = new Proxy(win.Intl.DateTimeFormat, {
      construct: (target, args, subclass) => {
        const formatter: Intl.DateTimeFormat = Reflect.construct(target, args, subclass);
        const { format } = formatter;
        const value = (date: Date) => this.#note(format(date), date, args as Format);
        return Object.defineProperty(formatter, "format", { value, configurable: true });
      },
    });
  }

  /** A day on some lines that would be another one west of UTC. */
  shiftedIn(lines: string[]): ShiftedDay | undefined {
    const screen = lines.join("\n");
    for (const [text, inZone] of this.#written) {
      if (!screen.includes(text)) continue;
      const [meant, west] = [inZone("UTC"), inZone(WEST)];
      if (meant !== west) return { meant, west };
    }
    return undefined;
  }

  #note(text: string, date: Date, [locales, options]: Format): string {
    const time = this.#traced.get(date);
    if (time === undefined || time !== +date || options?.timeZone || this.#written.size >= MAX_DAYS) return text;
    const inZone = (timeZone: string) => new Intl.DateTimeFormat(locales, { ...options, timeZone }).format(time);
    this.#written.set(text.replace(/\s+/g, " "), inZone);
    return text;
  }
}

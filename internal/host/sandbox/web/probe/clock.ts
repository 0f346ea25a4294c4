// A clock that stands in for a view's timers. With it lint skips waiting, and a busy machine cannot change the order
// in which things happen.

import type { View } from "./types.ts";

/** The length of a frame, in milliseconds. */
export const FRAME = 16;

/** The shortest period that browsers allow an interval. */
const MIN_INTERVAL = 4;

interface Timer {
  id: number;
  due: number;
  /** What `performance.now()` must read at least, when it runs. */
  reading: number;
  run(): void;
  period?: number;
  /** For an animation frame, how many frames in a row led to it. */
  streak?: number;
}

export class Clock {
  readonly #win: View;
  readonly #timers = new Map<number, Timer>();
  #lastId = 0;
  #now = 0;
  #skipped = 0;
  #streak = 0;
  #mark = { time: 0, id: 0 };

  constructor(win: View) {
    this.#win = win;
    this.#replaceTimers();
    this.#replaceReadings();
  }

  /** Milliseconds since the last mark. */
  get elapsed(): number {
    return this.#now - this.#mark.time;
  }

  /** Starts counting afresh. Timers that are set already become background: polls, clocks and the like. */
  mark(): void {
    this.#mark = { time: this.#now, id: this.#lastId };
    for (const timer of this.#timers.values()) {
      if (timer.streak) Object.assign(timer, { streak: 1, due: this.#now + FRAME });
    }
  }

  /** Runs the next timer due by `until`, if there is one, and then waits for `aftermath`. */
  async step(until: number, background: boolean, aftermath: () => Promise<void>): Promise<boolean> {
    const timer = this.#next(this.#mark.time + until, background);
    if (!timer) return false;
    this.#now = Math.max(this.#now, timer.due);
    this.#skipped += Math.max(timer.reading - this.#win.performance.now(), 0);
    this.#timers.delete(timer.id);
    if (timer.period !== undefined) this.#schedule(timer, timer.period);
    this.#streak = timer.streak ?? 0;
    try {
      timer.run();
    } catch (error) {
      this.#win.reportError(error);
    }
    await aftermath();
    this.#streak = 0;
    return true;
  }

  #next(deadline: number, background: boolean): Timer | undefined {
    let next: Timer | undefined;
    for (const timer of this.#timers.values()) {
      const runs = background || timer.streak || timer.id > this.#mark.id;
      if (runs && timer.due <= deadline && (!next || timer.due < next.due)) next = timer;
    }
    return next;
  }

  #schedule(timer: Omit<Timer, "due" | "reading">, delay: number): number {
    this.#timers.set(timer.id, { ...timer, due: this.#now + delay, reading: this.#win.performance.now() + delay });
    return timer.id;
  }

  #replaceTimers(): void {
    const win = this.#win;
    const timeout = win.setTimeout.bind(win);
    const set =
      (repeats: boolean) =>
      (handler: TimerHandler, wait?: number, ...args: unknown[]) => {
        const id = ++this.#lastId;
        // A string is eval, which is for the host's policy to judge.
        if (typeof handler !== "function") return timeout(handler) && id;
        const delay = Math.max(Number(wait) || 0, repeats ? MIN_INTERVAL : 1);
        return this.#schedule({ id, run: () => handler.apply(win, args), ...(repeats && { period: delay }) }, delay);
      };
    const clear = (id?: number) => void this.#timers.delete(Number(id));
    Object.assign(win, {
      setTimeout: set(false),
      setInterval: set(true),
      requestIdleCallback: (callback: IdleRequestCallback) =>
        set(false)(callback, 1, { didTimeout: false, timeRemaining: () => FRAME }),
      requestAnimationFrame: (callback: FrameRequestCallback) => this.#requestFrame(callback),
      clearTimeout: clear,
      clearInterval: clear,
      cancelIdleCallback: clear,
      cancelAnimationFrame: clear,
    });
  }

  /** The frames of a long animation come ever further apart, so that it ends after a few, however costly each is. */
  #requestFrame(callback: FrameRequestCallback): number {
    const streak = this.#streak + 1;
    const delay = FRAME * 2 ** Math.min(Math.max(streak - 2, 0), 6);
    return this.#schedule({ id: ++this.#lastId, streak, run: () => callback(this.#win.performance.now()) }, delay);
  }

  /** Readings still follow real time, plus what was skipped, so that a loop that watches them ends. */
  #replaceReadings(): void {
    const win = this.#win;
    const reading = win.performance.now.bind(win.performance);
    const now = () => Date.now() + Math.ceil(this.#skipped);
    win.performance.now = () => reading() + this.#skipped;
    win.Date.now = now;
    win.Date = new Proxy(win.Date, {
      construct: (target, args, subclass) => Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
    });
    win.Date.prototype.constructor = win.Date;
  }
}

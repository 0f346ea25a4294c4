/** Runs at most so many tasks at once, in the order that they came. */
export class Throttle {
  readonly #waiting: (() => void)[] = [];
  #room: number;

  constructor(limit: number) {
    this.#room = limit;
  }

  async run<T>(task: () => Promise<T>): Promise<T> {
    if (this.#room-- <= 0) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await task();
    } finally {
      this.#room++;
      this.#waiting.shift()?.();
    }
  }
}

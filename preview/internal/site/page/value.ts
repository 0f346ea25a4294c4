/** A value that can be watched. */
export class Value<T> {
  readonly #watchers = new Set<(value: T, previous: T) => void>();
  #value: T;

  constructor(value: T) {
    this.#value = value;
  }

  get(): T {
    return this.#value;
  }

  set(value: T): void {
    const previous = this.#value;
    if (value === previous) return;
    this.#value = value;
    for (const watcher of [...this.#watchers]) watcher(value, previous);
  }

  /** Calls `watcher` after each change, until the signal aborts. */
  watch(watcher: (value: T, previous: T) => void, signal?: AbortSignal): void {
    if (signal?.aborted) return;
    this.#watchers.add(watcher);
    signal?.addEventListener("abort", () => this.#watchers.delete(watcher));
  }
}

/** Calls `draw` now, and again whenever one of the values changes. */
export function follow(values: { watch(watcher: () => void): void }[], draw: () => void): void {
  for (const value of values) value.watch(draw);
  draw();
}

/** Returns a function that starts a task. However often it is called meanwhile, the task then runs once more. */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  let isDue = false;
  let isRunning = false;
  return async () => {
    isDue = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isDue) {
        isDue = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
}

export function sleep(milliseconds: number): Promise<void> {
  return milliseconds > 0 ? new Promise((resolve) => setTimeout(resolve, milliseconds)) : Promise.resolve();
}

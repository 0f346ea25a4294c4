// The page's copy of the history.

import type { Call } from "./types.gen.ts";
import { Value } from "./value.ts";

export class History extends Value<Call[]> {
  constructor() {
    super([]);
  }

  find(id: number | undefined): Call | undefined {
    return this.get().find((call) => call.id === id);
  }

  /** A call comes both in updates and in answers, in either order, so its latest revision stands. */
  merge(calls: Call[] = [], dropped: number[] = []): void {
    const news = calls.filter(({ id, revision }) => revision > (this.find(id)?.revision ?? -1));
    const gone = new Set([...dropped, ...news.map(({ id }) => id)]);
    if (gone.size > 0) this.set([...this.get().filter(({ id }) => !gone.has(id)), ...news].sort((a, b) => a.id - b.id));
  }
}

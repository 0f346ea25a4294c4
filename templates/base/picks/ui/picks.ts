// The model picks what a render tool shows, and may repeat an ID or get one wrong.

export function withoutRepeats<Item extends { id: string }>(items: Item[]): Item[] {
  return items.filter((item, index) => items.findIndex(({ id }) => id === item.id) === index);
}

/** What to tell the user when there is nothing to show, or when the server did not know some IDs. */
export function noteOn(noun: string, shown: unknown[], unknown: string[]): string | undefined {
  if (shown.length === 0) return `No ${noun}s to show.`;
  if (unknown.length === 0) return undefined;
  return unknown.length === 1 ? `Another ${noun} could not be found.` : `Some other ${noun}s could not be found.`;
}

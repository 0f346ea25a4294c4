// The view's copy of the server's calendar, and the calls that keep it true.

import { withoutRepeats } from "./picks.ts";
import { dataOf, type ToolResult } from "./result.ts";
import type { Room, Slot, SlotState, Span, Week } from "./rooms.ts";

// How long the user waits for a change, and then for the check on one that failed. A later answer still counts.
const CHANGE_MS = 15_000;
const CHECK_MS = 5_000;

type CallTool = (name: string, args: Record<string, unknown>) => Promise<ToolResult>;

export function createCalendar(week: Week, callTool: CallTool) {
  const listeners = new Set<() => void>();
  let snapshot = { slots: slotsOf(week), outdated: false };
  // Answers can arrive in any order. This counter says which one is newer.
  let time = 0;

  function publish(change: Partial<typeof snapshot>): void {
    snapshot = { ...snapshot, ...change };
    for (const listener of listeners) listener();
  }

  function update(id: string, change: (slot: Slot) => Slot): void {
    publish({ slots: snapshot.slots.map((slot) => (slot.id === id ? change(slot) : slot)) });
  }

  /** Asks the server how things stand. A reopened chat shows the view an old result, so it starts with this. */
  async function refresh(): Promise<void> {
    const asOf = ++time;
    try {
      const { rooms } = dataOf<{ rooms: Room[] }>(await callTool("search_rooms", {}));
      const slots = snapshot.slots.map((slot) => {
        const room = rooms.find(({ id }) => id === slot.room.id);
        return room ? learn(slot, stateOf(room, slot.day, slot.hour), asOf) : slot;
      });
      publish({ slots, outdated: false });
    } catch {
      publish({ outdated: true });
    }
  }

  async function change({ id, room, day, hour }: Slot, tool: string, wanted: "yours" | "free"): Promise<void> {
    update(id, (slot) => ({ ...slot, wanted, pending: true, failedAt: undefined }));
    const call = callTool(tool, { room: room.id, day, hour })
      .then(dataOf)
      .then(() => update(id, (slot) => learn(slot, wanted, ++time)));
    if (!(await succeedsWithin(CHANGE_MS, call))) {
      // Someone else may have the hour, or only the answer was lost. The server knows which.
      update(id, (slot) => ({ ...slot, failedAt: slot.state === wanted ? undefined : ++time }));
      await succeedsWithin(CHECK_MS, refresh());
    }
    update(id, (slot) => ({ ...slot, pending: false }));
  }

  return {
    snapshot: () => snapshot,
    subscribe(listener: () => void) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    refresh,
    book: (slot: Slot) => change(slot, "book_room", "yours"),
    cancel: (slot: Slot) => change(slot, "cancel_booking", "free"),
    dismissFailures: () =>
      publish({ slots: snapshot.slots.map((slot) => (slot.pending ? slot : { ...slot, failedAt: undefined })) }),
  };
}

function slotsOf({ rooms, days, opens, closes }: Week): Slot[] {
  const hours = Array.from({ length: closes - opens }, (_, i) => opens + i);
  return withoutRepeats(rooms).flatMap((room) =>
    days.flatMap((day) =>
      hours.map((hour) => ({
        id: `${room.id}-${day}-${hour}`,
        room,
        day,
        hour,
        state: stateOf(room, day, hour),
        asOf: 0,
      })),
    ),
  );
}

function stateOf(room: Room, day: string, hour: number): SlotState {
  const covers = (span: Span) => span.day === day && span.start <= hour && hour < span.end;
  if (room.yours.some(covers)) return "yours";
  return room.free.some(covers) ? "free" : "taken";
}

function learn(slot: Slot, state: SlotState, asOf: number): Slot {
  if (asOf < slot.asOf) return slot;
  const failedAt = state === slot.wanted ? undefined : slot.failedAt;
  return { ...slot, state, asOf, failedAt, changed: slot.changed || state !== slot.state };
}

function succeedsWithin(ms: number, work: Promise<void>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    work
      .then(() => resolve(true))
      .catch(() => resolve(false))
      .finally(() => clearTimeout(timer));
  });
}

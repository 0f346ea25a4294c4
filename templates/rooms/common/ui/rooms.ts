// What the tools return, and how a booking changes what the user and the model see.

import { dataOf, messageOf, type ToolResult } from "./result.ts";

export interface Room {
  id: string;
  name: string;
  seats: number;
  equipment: string;
  free: { day: string; start: number; end: number }[];
}

export interface ShownRoom extends Room {
  reason: string;
}

/** The data of render_rooms. */
export interface Week {
  days: string[];
  opens: number;
  closes: number;
  rooms: ShownRoom[];
}

export interface Slot {
  day: string;
  hour: number;
}

export type SlotState = "free" | "taken" | "pending" | "yours";

/** What has happened to one room since it was displayed. */
export interface Activity {
  /** By the slot's name. */
  slots: Record<string, SlotState>;
  notice: string;
  failed: boolean;
}

export const NO_ACTIVITY: Activity = { slots: {}, notice: "", failed: false };

export const LEGEND = { free: "Free", taken: "Taken", yours: "Yours" } satisfies Partial<Record<SlotState, string>>;

export function hoursOf({ opens, closes }: Week): number[] {
  return Array.from({ length: closes - opens }, (_, i) => opens + i);
}

export function nameOf({ day, hour }: Slot): string {
  const clock = (hour: number) => `${String(hour).padStart(2, "0")}:00`;
  return `${day} ${clock(hour)}–${clock(hour + 1)}`;
}

export function stateOf(room: Room, slot: Slot, activity = NO_ACTIVITY): SlotState {
  const isFree = room.free.some(({ day, start, end }) => day === slot.day && start <= slot.hour && slot.hour < end);
  return activity.slots[nameOf(slot)] ?? (isFree ? "free" : "taken");
}

/** The model never sees the view's own tool calls, so it is told how they ended. */
export function roomContext(room: Room, { slots }: Activity): string | undefined {
  const name = `${room.name} (ID ${room.id})`;
  const lines = Object.entries(slots).flatMap(([slot, state]) => {
    if (state === "yours") return `The user booked ${name} for ${slot}.`;
    if (state === "taken") return `The user tried to book ${name} for ${slot}, but it had been taken.`;
    return [];
  });
  return lines.join("\n") || undefined;
}

type CallTool = (name: string, args: Record<string, unknown>) => Promise<ToolResult>;
type Update = (change: (activity: Activity) => Activity) => void;

/** Books a slot, and reports each stage through update. */
export async function book(room: Room, slot: Slot, callTool: CallTool, update: Update): Promise<void> {
  const name = nameOf(slot);
  const report = (state: SlotState, notice: string, failed = false) =>
    update(({ slots }) => ({ slots: { ...slots, [name]: state }, notice, failed }));

  report("pending", `Booking ${name}…`);
  try {
    dataOf(await callTool("book_room", { room: room.id, ...slot }));
    report("yours", `Booked for ${name}.`);
  } catch (error) {
    report(await currentState(room, slot, callTool), messageOf(error), true);
  }
}

/** Tells a conflict from any other failure, after which the slot is worth another try. */
async function currentState(room: Room, slot: Slot, callTool: CallTool): Promise<SlotState> {
  try {
    const { rooms } = dataOf<{ rooms: Room[] }>(await callTool("search_rooms", {}));
    return stateOf(rooms.find(({ id }) => id === room.id) ?? room, slot);
  } catch {
    return "free";
  }
}

// What render_rooms returns, and how the view words things for the user and for the model.

import { noteOn } from "./picks.ts";

export interface Span {
  day: string;
  start: number;
  end: number;
}

export interface Room {
  id: string;
  name: string;
  seats: number;
  equipment: string;
  free: Span[];
  yours: Span[];
}

export interface ShownRoom extends Room {
  reason: string;
}

export interface Week {
  days: string[];
  opens: number;
  closes: number;
  rooms: ShownRoom[];
  unknown: string[];
}

export type SlotState = "free" | "taken" | "yours";

/** One hour of one room. */
export interface Slot {
  id: string;
  room: Room;
  day: string;
  hour: number;
  state: SlotState;
  /** When the state was last known to be true. The tool's result counts as 0. */
  asOf: number;
  /** Whether the state has ever differed from the tool's result, which is all that the model knows. */
  changed?: boolean;
  /** The state that the user last asked for. */
  wanted?: "yours" | "free";
  pending?: boolean;
  failedAt?: number;
}

/** The room and the day on screen. The host keeps them for when the chat is reopened. */
export type Choice = { room?: string; day?: string };

export function chosenIn({ rooms, days }: Week, choice: Choice): { room: ShownRoom; day: string } | undefined {
  const room = rooms.find(({ id }) => id === choice.room) ?? rooms[0];
  const day = days.find((day) => day === choice.day) ?? days[0];
  return room && day ? { room, day } : undefined;
}

export function noteOf({ rooms, days, unknown }: Week): string | undefined {
  return days.length === 0 ? "No day is open for booking." : noteOn("room", rooms, unknown);
}

export function factsOf(room: Room): string {
  return `${room.seats} seats · ${room.equipment}`;
}

export function clock(hour: number): string {
  return `${String(hour).padStart(2, "0")}:00`;
}

export function nameOf({ day, hour }: Slot): string {
  return `${day} ${clock(hour)}–${clock(hour + 1)}`;
}

export function lookOf(slot: Slot): SlotState | "pending" {
  return slot.pending ? "pending" : slot.state;
}

/** The line under the hours, about the one that the user last clicked. */
export function statusOf(slot: Slot | undefined): string {
  if (slot?.pending) return `${slot.wanted === "yours" ? "Booking" : "Cancelling"} ${nameOf(slot)}…`;
  if (slot?.state === "yours") return `Booked for ${nameOf(slot)}.`;
  if (slot?.state === "free" && slot.wanted === "free") return `Cancelled ${nameOf(slot)}.`;
  return "Pick an hour to book it.";
}

export function failureOf(slot: Slot): string | undefined {
  if (!slot.failedAt || slot.pending) return undefined;
  const failed = `Could not ${slot.wanted === "yours" ? "book" : "cancel"} ${nameOf(slot)} in ${slot.room.name}`;
  if (slot.asOf < slot.failedAt) return `${failed}, or could not confirm it. It is safe to try again.`;
  return slot.state === "taken" ? `${failed}: someone else has it.` : `${failed}. Please try again.`;
}

/** The model sees neither the view's own tool calls nor their results, so it is told what came of them. */
export function bookingsContext(slots: Slot[]): string | undefined {
  const lines = slots.flatMap((slot) => {
    const failure = failureOf(slot);
    if (failure) return `The user was told: ${failure}`;
    if (!slot.changed) return [];
    const what = `${slot.room.name} (ID ${slot.room.id}) for ${nameOf(slot)}`;
    if (slot.state === "yours") return `The user booked ${what}.`;
    if (slot.state === "taken") return `Someone else booked ${what}.`;
    return slot.wanted === "free" ? `The user cancelled ${what}.` : `Nobody has ${what} any more.`;
  });
  return lines.join("\n") || undefined;
}

export function choiceContext(room: Room, day: string): string {
  return `The user is looking at ${room.name} (ID ${room.id}) on ${day}.`;
}

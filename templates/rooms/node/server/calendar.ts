// The rooms and their bookings. This is the place for a real database.
// They live here and not in createServer, which runs once for each HTTP request.

import * as z from "zod";
import { readProjectFile } from "./apps.ts";

export const Week = z.object({
  days: z.array(z.string()),
  opens: z.int().describe("The first hour that can be booked."),
  closes: z.int().describe("The hour at which the last booking ends."),
});

/** A run of hours on one day. The end is the first hour after it. */
export const Span = z.object({ day: z.string(), start: z.int(), end: z.int() });
export type Span = z.infer<typeof Span>;

/** One hour of one room. */
export const Slot = z.object({
  room: z.string().describe("The room's ID."),
  day: z.string().describe("A day of the week, such as Monday."),
  hour: z.int().describe("The hour at which the booking starts, on a 24-hour clock."),
});
export type Slot = z.infer<typeof Slot>;

// Strict, since a field of data/ that is not named here would never reach the model or the view.
const Room = z.strictObject({
  id: z.string(),
  name: z.string(),
  seats: z.int(),
  equipment: z.string(),
});

export const Availability = Room.extend({
  free: z.array(Span),
  yours: z.array(Span).describe("The hours that the user has booked."),
});
export type Availability = z.infer<typeof Availability>;

/** `booked` has the hours that other people have, by day. */
const StoredRoom = Room.extend({ booked: z.record(z.string(), z.array(z.int())) });
type StoredRoom = z.infer<typeof StoredRoom>;

const stored = JSON.parse(await readProjectFile("data/rooms.json"));
export const week = Week.parse(stored);
export const rooms = z.array(StoredRoom).parse(stored.rooms);

// The user's bookings. With no login there is one user: once there is, keep who made each.
const bookings = new Set<string>();
const keyOf = ({ room, day, hour }: Slot) => `${room} ${day} ${hour}`;

export function find(id: string): StoredRoom | undefined {
  return rooms.find((room) => room.id === id);
}

export function availabilityOf({ booked, ...room }: StoredRoom): Availability {
  const free: Span[] = [];
  const yours: Span[] = [];
  for (const day of week.days) {
    for (let hour = week.opens; hour < week.closes; hour++) {
      if (booked[day]?.includes(hour)) continue;
      const spans = bookings.has(keyOf({ room: room.id, day, hour })) ? yours : free;
      const last = spans.at(-1);
      if (last?.day === day && last.end === hour) last.end++;
      else spans.push({ day, start: hour, end: hour + 1 });
    }
  }
  return { ...room, free, yours };
}

/**
 * Books a slot for the user or frees it, or throws the reason why not.
 * Doing either twice is the same as once, so a call whose answer was lost can be sent again.
 */
export function setBooked(slot: Slot, booked: boolean): { name: string; when: Span } {
  const { day, hour } = slot;
  const when = { day, start: hour, end: hour + 1 };
  const room = find(slot.room);
  if (!room) throw new Error(`no room has the ID "${slot.room}": use one from search_rooms`);
  const isOpen = week.days.includes(day) && week.opens <= hour && hour < week.closes;
  if (!isOpen) throw new Error(`${room.name} is closed on ${describeSpan(when)}`);
  if (room.booked[day]?.includes(hour))
    throw new Error(`${room.name} is taken by someone else on ${describeSpan(when)}`);
  if (booked) bookings.add(keyOf(slot));
  else bookings.delete(keyOf(slot));
  return { name: room.name, when };
}

export function clock(hour: number): string {
  return `${String(hour).padStart(2, "0")}:00`;
}

export function describeSpan({ day, start, end }: Span): string {
  return `${day} ${clock(start)}–${clock(end)}`;
}

/** Lists ranges rather than hours: they are shorter, and are how a person would say it. */
export function describe(room: Availability): string {
  const list = (spans: Span[]) => spans.map(describeSpan).join(", ") || "none";
  return [
    `${room.name} (ID ${room.id}): ${room.seats} seats. ${room.equipment}.`,
    `Free: ${list(room.free)}`,
    `Booked by the user: ${list(room.yours)}`,
  ].join("\n");
}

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

const Room = z.object({ id: z.string(), name: z.string(), seats: z.int(), equipment: z.string() });

export const Availability = Room.extend({ free: z.array(Span) });
export type Availability = z.infer<typeof Availability>;

/** Its bookings are the hours at which one starts, by day. */
const StoredRoom = Room.extend({ booked: z.record(z.string(), z.array(z.int())) });
type StoredRoom = z.infer<typeof StoredRoom>;

const stored = JSON.parse(await readProjectFile("data/rooms.json"));
export const week = Week.parse(stored);
export const rooms = z.array(StoredRoom).parse(stored.rooms);

export function find(id: string): StoredRoom {
  const room = rooms.find((room) => room.id === id);
  if (!room) throw new Error(`no room has the ID "${id}": use one from search_rooms`);
  return room;
}

export function availabilityOf({ booked, ...room }: StoredRoom): Availability {
  const free: Span[] = [];
  for (const day of week.days) {
    for (let hour = week.opens; hour < week.closes; hour++) {
      if (booked[day]?.includes(hour)) continue;
      const last = free.at(-1);
      if (last?.day === day && last.end === hour) last.end++;
      else free.push({ day, start: hour, end: hour + 1 });
    }
  }
  return { ...room, free };
}

/** Books an hour of a room, or throws the reason why not. */
export function reserve(room: StoredRoom, day: string, hour: number): Span {
  const when = { day, start: hour, end: hour + 1 };
  const isOpen = week.days.includes(day) && week.opens <= hour && hour < week.closes;
  if (!isOpen) throw new Error(`${room.name} is closed on ${describeSpan(when)}`);
  const booked = room.booked[day] ?? [];
  if (booked.includes(hour)) throw new Error(`${room.name} is already taken on ${describeSpan(when)}`);
  room.booked[day] = [...booked, hour];
  return when;
}

export function clock(hour: number): string {
  return `${String(hour).padStart(2, "0")}:00`;
}

export function describeSpan({ day, start, end }: Span): string {
  return `${day} ${clock(start)}–${clock(end)}`;
}

/** Lists ranges rather than hours: they are shorter, and are how a person would say it. */
export function describe(room: Availability): string {
  const free = room.free.map(describeSpan).join(", ") || "never";
  return `${room.name} (ID ${room.id}): ${room.seats} seats. ${room.equipment}.\nFree: ${free}`;
}

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Availability } from "./calendar.ts";
import { call } from "./testing.ts";

type Rooms = { rooms: Availability[] };

test("render lists free ranges", async () => {
  const { data, text } = await call<Rooms>("render_rooms", { rooms: [{ id: "aspen", reason: "Cozy." }] });
  assert.deepEqual(data.rooms[0]?.free[1], { day: "Monday", start: 11, end: 14 });
  assert.match(text, /Free: Monday 08:00–09:00, Monday 11:00–14:00, Monday 15:00–18:00, Tuesday/);
});

test("a booked hour is no longer free", async () => {
  await call("book_room", { room: "cedar", day: "Thursday", hour: 8 });
  const { data } = await call<Rooms>("search_rooms", { seats: 9 });
  const thursday = data.rooms.flatMap((room) => room.free).filter(({ day }) => day === "Thursday");
  assert.deepEqual(thursday, [{ day: "Thursday", start: 9, end: 18 }]);
});

for (const [room, day, hour, reason] of [
  ["aspen", "Monday", 9, "already taken"],
  ["aspen", "Monday", 18, "closed"],
  ["aspen", "Sunday", 9, "closed"],
  ["attic", "Monday", 8, "search_rooms"],
] as const) {
  test(`book refuses ${room} on ${day} at ${hour}`, async () => {
    const { isError, text } = await call("book_room", { room, day, hour });
    assert.ok(isError && text.includes(reason), text);
  });
}

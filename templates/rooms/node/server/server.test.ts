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

test("an hour is the user's until it is cancelled", async () => {
  const thursday = (start: number, end: number) => [{ day: "Thursday", start, end }];
  for (const [tool, free, yours] of [
    ["book_room", thursday(9, 18), thursday(8, 9)],
    ["book_room", thursday(9, 18), thursday(8, 9)], // as after a lost answer
    ["cancel_booking", thursday(8, 18), []],
  ] as const) {
    assert.ok(!(await call(tool, { room: "cedar", day: "Thursday", hour: 8 })).isError);
    const cedar = (await call<Rooms>("search_rooms", {})).data.rooms.find(({ id }) => id === "cedar");
    assert.deepEqual([cedar?.free.filter(({ day }) => day === "Thursday"), cedar?.yours], [free, yours]);
  }
});

for (const [room, day, hour, reason] of [
  ["aspen", "Monday", 9, "someone else"],
  ["aspen", "Monday", 18, "closed"],
  ["aspen", "Sunday", 9, "closed"],
  ["attic", "Monday", 8, "search_rooms"],
] as const) {
  test(`book refuses ${room} on ${day} at ${hour}`, async () => {
    const { isError, text } = await call("book_room", { room, day, hour });
    assert.ok(isError && text.includes(reason), text);
  });
}

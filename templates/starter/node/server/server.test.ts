import assert from "node:assert/strict";
import { test } from "node:test";
import type { Trail } from "./server.ts";
import { call } from "./testing.ts";

test("search ignores case", async () => {
  const { data } = await call<{ trails: Trail[] }>("search_trails", { query: "WATERFALL" });
  const ids = data.trails.map(({ id }) => id);
  assert.deepEqual(ids, ["millrace-path", "three-tarns"]);
});

test("render gives the model what the user sees", async () => {
  const trails = [{ id: "anvil-ridge", reason: "A challenge." }];
  const { data, text } = await call<{ trails: object[] }>("render_trails", { trails });
  assert.equal(data.trails.length, 1);
  for (const value of Object.values(data.trails[0] ?? {})) assert.ok(text.includes(value), `the text lacks ${value}`);
});

test("render refuses an unknown ID", async () => {
  const { isError, text } = await call("render_trails", { trails: [{ id: "moon", reason: "" }] });
  assert.ok(isError);
  assert.match(text, /search_trails/);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Shown, Trail } from "./server.ts";
import { call } from "./testing.ts";

test("search ignores case", async () => {
  const { data } = await call<{ trails: Trail[] }>("search_trails", { query: "WATERFALL" });
  const ids = data.trails.map(({ id }) => id);
  assert.ok(ids.includes("millrace-path") && !ids.includes("anvil-ridge"), ids.join());
});

test("render gives the model what the user sees", async () => {
  const trails = [{ id: "anvil-ridge", reason: "A challenge." }];
  const { data, text } = await call<Shown>("render_trails", { trails });
  assert.equal(data.trails.length, 1);
  for (const value of Object.values(data.trails[0] ?? {}))
    assert.ok(text.includes(String(value)), `the text lacks ${value}`);
});

test("render leaves out an unknown ID", async () => {
  const trails = ["moon", "anvil-ridge"].map((id) => ({ id, reason: "" }));
  const { data, text } = await call<Shown>("render_trails", { trails });
  assert.equal(data.trails.length, 1);
  assert.match(text, /no such ID: moon/);
});

test("render shows an empty list", async () => {
  assert.equal((await call("render_trails", { trails: [] })).text, "No trails to show.");
});

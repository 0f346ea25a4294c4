import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page, ShownJob } from "./server.ts";
import { call } from "./testing.ts";

test("search needs every word, and the place", async () => {
  const { data } = await call<Page>("search_jobs", { query: "BARISTA part-time", location: "portland" });
  assert.ok(data.jobs.some(({ id }) => id === "j211"));
  assert.ok(data.jobs.every((job) => job.schedule === "Part-time" && job.location === "Portland, OR"));
});

test("search takes whole words, in any number and with any accents", async () => {
  const { data } = await call<Page>("search_jobs", { query: "baristas cafe Quillbean", location: "Portland, Oregon" });
  assert.ok(data.jobs.some(({ id }) => id === "j211"));
  assert.match((await call("search_jobs", { query: "barist" })).text, /No job matches/);
});

test("search pages", async () => {
  const { data: first } = await call<Page>("search_jobs", {});
  const { data: last } = await call<Page>("search_jobs", { offset: first.total - 2 });
  assert.deepEqual([first.jobs.length, last.jobs.length], [10, 2]);
});

test("similar jobs are others in the same field, nearest first", async () => {
  const { data } = await call<Page>("search_similar_jobs", { id: "j211" });
  assert.equal(data.jobs[0]?.location, "Portland, OR");
  assert.ok(data.jobs.every((job) => job.category === "Food and drink" && job.id !== "j211"));
});

test("render gives the model what the user sees", async () => {
  const { data, text } = await call<{ jobs: ShownJob[] }>("render_jobs", { jobs: [{ id: "j211", reason: "Nearby." }] });
  assert.equal(data.jobs[0]?.reason, "Nearby.");
  for (const value of Object.values(data.jobs[0])) assert.ok(text.includes(String(value)), `the text lacks ${value}`);
});

test("render highlights only real passages", async () => {
  const highlighted = async (highlight: string) =>
    (await call<{ job: ShownJob }>("render_job", { id: "j211", reason: "", highlight })).data.job.highlight;
  assert.equal(await highlighted("mornings only"), "mornings only");
  assert.equal(await highlighted("a free yacht"), undefined);
});

test("render refuses an unknown ID", async () => {
  const { isError, text } = await call("render_job", { id: "astronaut", reason: "" });
  assert.ok(isError);
  assert.match(text, /search_jobs/);
});

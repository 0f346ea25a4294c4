// The form sends what was entered: no more, no less, and nothing rounded.
import assert from "node:assert/strict";
import test from "node:test";
import { testApp } from "./preview/app.mjs";
import { eventually, open, serve } from "./preview/driver.mjs";

const pet = (kind, properties) => ({
  type: "object",
  required: ["kind"],
  properties: { kind: { const: kind }, ...properties },
});

const ORDER = {
  type: "object",
  required: ["title", "express", "size", "due", "note", "owner"],
  $defs: { tree: { type: "object", required: ["next"], properties: { next: { $ref: "#/$defs/tree" } } } },
  properties: {
    title: { type: "string" },
    express: { type: "boolean" },
    size: { enum: ["small", "large"] },
    due: { type: "string", format: "date" },
    note: { type: "string" },
    owner: { anyOf: [{ type: "string" }, { type: "null" }] },
    count: { type: "integer", minimum: 1, maximum: 10 },
    address: { type: "object", required: ["city"], properties: { city: { type: "string" } } },
    pet: { oneOf: [pet("cat", { lives: { type: "integer" } }), pet("dog", { breed: { type: "string" } })] },
    point: { type: "array", minItems: 1, prefixItems: [{ type: "number" }, { type: "string" }] },
    stock: { type: "object", additionalProperties: { type: "integer" } },
    tree: { $ref: "#/$defs/tree" },
  },
};

test("the form", async (t) => {
  const app = testApp();
  app.tools[1].inputSchema = ORDER;
  const server = await serve(t, app);
  const { page, control, press, region } = await open(t, [server.url]);
  await press("search data");
  const json = async () => {
    await control("JSON").check();
    const text = await control("Arguments").inputValue();
    await control("Form").check();
    return text;
  };
  const startWith = async (text) => {
    await control("JSON").check();
    await control("Arguments").fill(text);
    await control("Form").check();
  };
  const holds = async (expected) => assert.deepEqual(JSON.parse(await json()), expected);
  const call = async () => {
    const before = server.calls.length;
    await press("Call");
    await eventually(() => server.calls.length, before + 1);
    return server.calls.at(-1).arguments;
  };

  await t.test("adds nothing to what it is given, and drops nothing", async () => {
    await startWith('{"title":"x"}');
    assert.equal(await json(), '{"title":"x"}');
    assert.deepEqual(await call(), { title: "x" });

    const odd = { size: "huge", count: "many", note: "", address: {}, point: [1], unlisted: [null] };
    await startWith(JSON.stringify(odd));
    await control("title").fill("y");
    await holds({ ...odd, title: "y" });
  });

  await t.test("sets and removes an optional object, and sends null", async () => {
    await startWith("{}");
    await press("Set address");
    await page.keyboard.type("Oban");
    await holds({ address: { city: "Oban" } });
    await press("Remove address");
    await control("Type of owner").selectOption("null");
    assert.deepEqual(await call(), { owner: null });
  });

  await t.test("keeps line breaks, and Shift+Enter makes one", async () => {
    await startWith("{}");
    const calls = server.calls.length;
    await control("title").pressSequentially("one");
    await page.keyboard.press("Shift+Enter");
    await page.keyboard.type("two");
    await control("note").focus();
    await page.keyboard.insertText("a\nb\nc");
    assert.deepEqual(await call(), { title: "one\ntwo", note: "a\nb\nc" });
    assert.equal(server.calls.length, calls + 1);
  });

  await t.test("rounds no number, and the wheel turns none", async () => {
    await startWith("{}");
    await control("count").fill("12abc");
    await press("Call");
    await page.getByRole("alert").getByText("count: not a number.").waitFor();
    await control("count").fill("1234567890123456789");
    await control("count").hover();
    await page.mouse.wheel(0, 120);
    await call();
    assert.match(server.body, /"count":1234567890123456789\b/);
    await page.reload();
    assert.equal(await control("count").inputValue(), "1234567890123456789");
    const calls = server.calls.length;
    await press("Replay");
    await eventually(() => server.calls.length, calls + 1);
    assert.match(server.body, /"count":1234567890123456789\b/);
  });

  await t.test("has fields for a union, a tuple and a dictionary, and shows bounds and formats", async () => {
    await startWith("{}");
    await region("Call").getByText("integer · 1 to 10").waitFor();
    await region("Call").getByText("at least 1 item", { exact: true }).waitFor();
    await region("Call").getByText("date, YYYY-MM-DD").waitFor();
    await control("Type of pet").selectOption("kind: dog");
    await control("breed").fill("collie");
    await press("Set point");
    await control("point 1").fill("1.5");
    await control("point 2").fill("north");
    await press("Add to stock");
    await page.keyboard.type("ropes");
    await control("value").fill("4");
    await holds({ pet: { kind: "dog", breed: "collie" }, point: [1.5, "north"], stock: { ropes: 4 } });
    assert.equal(await control("breed").inputValue(), "collie");
    await press("Set tree");
  });

  await t.test("keeps each tool's draft", async () => {
    await startWith('{"title":"unsent"}');
    for (const leave of [
      () => press("search data"),
      () => press("show UI").then(() => press("search data")),
      () => region("History").getByRole("listitem").last().click(),
    ]) {
      await leave();
      assert.equal(await control("title").inputValue(), "unsent");
    }
    await press("Use the call on show");
    await holds({ title: "x" });
  });
});

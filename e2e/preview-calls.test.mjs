// What the page does with the calls that the preview's server keeps. When a call may be sent has Go tests of its own.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { puppet, testApp, text } from "./preview/app.mjs";
import { eventually, open, serve, show } from "./preview/driver.mjs";
import { startPreview, tempDir } from "./support.mjs";

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

test("a write is sent once for each press, and for nothing else", async (t) => {
  const { page, view, server, control, press, region } = await show(t);
  const rows = region("History").getByRole("listitem");
  await control("Text only").check();
  await region("Tool result").getByText("The text of the answer that the UI client got").waitFor();
  await control("Text only").uncheck();
  await press("Restart server");
  await page.getByText("This result is old: the server has restarted since.").waitFor();
  await rows.getByText("old").waitFor();

  await control("Result").selectOption("error");
  await press("Call");
  await eventually(() => rows.count(), 2);
  await control("Result").selectOption("real");
  await page.getByText("This call has not been sent to the server.").waitFor();
  await rows.last().click();
  await view.getByText("Three boats").waitFor();
  await rows.first().click();
  await page.getByText("This call has not been sent to the server.").waitFor();
  assert.equal(server.calls.length, 1);

  for (const [index, name] of ["Call", "Replay"].entries()) {
    await page.getByRole("button", { name, exact: true }).dblclick({ delay: 80 });
    await region("History")
      .getByRole("button", { name: `done show #${3 + index}` })
      .waitFor();
  }
  assert.equal(await focused(page), "Replay");
  assert.deepEqual([await rows.count(), server.calls.length], [4, 3]);

  await rows.last().click();
  await control("JSON").check();
  await control("Arguments").fill('{"half": ');
  await page.reload();
  await view.getByText("Three boats").waitFor();
  assert.match(await region("History").locator("[aria-current]").innerText(), /#1/);
  assert.equal(await control("Arguments").inputValue(), '{"half": ');
  assert.deepEqual([await rows.count(), server.calls.length], [4, 3]);

  await press("Clear history");
  await eventually(() => rows.count(), 1);
  assert.equal(await focused(page), "Clear history");
});

test("seven tabs work while calls hang, and show the one result", async (t) => {
  const { page, process, app, server, inView } = await show(t);
  app.gate = new Promise(() => {});
  await inView(`for (let n = 0; n < 8; n++) void request("tools/call", { name: "refresh" })`);
  await eventually(() => server.calls.length, 9);
  for (let tabs = 1; tabs < 7; tabs++) {
    const tab = await page.context().newPage();
    await tab.goto(process.url);
    await tab.frameLocator("iframe").frameLocator("iframe").getByText("Three boats").waitFor();
  }
  assert.equal(server.calls.length, 9);
});

test("a cancellation lasts, a view's full screen does not, and its _meta reaches the server", async (t) => {
  const { page, control, press, heard, request, server, view, inView } = await show(t);
  await request("tools/call", { name: "refresh", _meta: { "harbour/trace": 7 } });
  assert.deepEqual(server.calls.at(-1)._meta, { "harbour/trace": 7 });

  await request("ui/request-display-mode", { mode: "fullscreen" });
  await press("Call");
  await eventually(() => control("Display mode").inputValue(), "inline");
  await view.getByText("Three boats").waitFor();
  await eventually(() => inView("innerWidth"), 380);

  await control("Latency").selectOption("10000");
  await press("Call");
  await eventually(() => server.calls.length, 4);
  await press("Cancel");
  await eventually(() => focused(page), "Replay");
  await control("Latency").selectOption("0");
  await inView("window.isOld = true");
  await control("Host").selectOption("claude");
  await eventually(() => inView("window.isOld"), undefined);
  await eventually(async () => [(await heard("tool-cancelled")).length, (await heard("tool-result")).length], [1, 0]);
});

test("the form follows an edit to the scenario on show, whose write is marked and not repeated", async (t) => {
  const server = await serve(t, testApp());
  const project = (boat) =>
    JSON.stringify({
      version: 1,
      server: { url: server.url },
      scenarios: [{ name: "sink", tool: "show", arguments: { boat } }],
    });
  const cwd = tempDir(t, { "mcpapp.json": project("Gull") });
  const { page, press, view, control } = await open(t, [], { cwd });
  await press("sink");
  await view.getByText("Three boats").waitFor();
  writeFileSync(join(cwd, "mcpapp.json"), project("Tern"));
  await page.getByText("This result is old: its scenario has been edited since.").waitFor();
  assert.equal(await control("boat").inputValue(), '"Tern"');
  await press("Call");
  await eventually(() => server.calls.map((call) => call.arguments.boat), ["Gull", "Tern"]);

  writeFileSync(join(cwd, "mcpapp.json"), "{");
  await page.getByRole("heading", { name: "mcpapp.json has a mistake" }).waitFor();
});

test("a page that has outlived its mcpapp says so, and takes nothing from the next on its port", async (t) => {
  const { page, process, server, press, model } = await show(t);
  await process.stop();
  await startPreview(t, [server.url, "--port", new URL(process.url).port]);
  await press("Call");
  await page.getByRole("heading", { name: "mcpapp preview has stopped" }).waitFor();
  assert.match(await model.innerText(), /Three boats/);
  assert.equal(server.calls.length, 1);
});

test("a pasted result gets help, is kept, and is saved into a new project file", async (t) => {
  const cwd = tempDir(t, { "view.html": puppet() });
  const { page, view, control, press, region } = await open(t, ["view.html"], { cwd });
  const [box, result] = [control("Canned result"), { content: text("A rough sea.") }];
  await box.fill('{"waves": 3}');
  await press("Wrap it in a result");
  assert.deepEqual(JSON.parse(await box.inputValue()), { content: [], structuredContent: { waves: 3 } });
  await box.fill(JSON.stringify({ jsonrpc: "2.0", id: 1, result }));
  await press("Use its result");
  await press("view.html");
  assert.deepEqual(JSON.parse(await box.inputValue()), result);

  await press("Save as scenario");
  await page.getByText("This creates mcpapp.json").waitFor();
  await control("Scenario name").fill("rough");
  await press("Save");
  await region("Scenarios").getByText("rough").click();
  await view.getByText("A rough sea.").waitFor();
});

// The page's three columns, as a person uses them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { puppet, readOnly, testApp, text, VIEW } from "./preview/app.mjs";
import { eventually, open, serve, show, stdioServer } from "./preview/driver.mjs";
import { tempDir } from "./support.mjs";

test("the demo opens on a rendered view, with no problems", async (t) => {
  const { view, model, problems } = await open(t, ["--demo"], { cwd: tempDir(t) });
  await view
    .getByRole("button", { name: /details/i })
    .first()
    .click();
  await eventually(() => model.getByText("has sent no ui/update-model-context").count(), 0);
  await problems.getByText("No problems found").waitFor();
});

test("Model sees holds what the chosen host gives its model, and follows the view", async (t) => {
  const app = testApp();
  app.results.show._meta = { chart: "private-soundings" };
  const { model, control, request, view } = await show(t, app);
  const has = async (...texts) => Promise.all(texts.map(async (each) => (await model.textContent()).includes(each)));
  const result = () => has("Displays the harbour", "Three boats", "north-quay", "private-soundings");
  await eventually(result, [true, true, false, false]);
  assert.match(await model.innerText(), /≈ \d+ tokens/);

  await request("ui/update-model-context", { content: text("Gull is selected") });
  await eventually(() => has("Gull is selected"), [true]);
  await request("ui/update-model-context", { content: text("Tern is selected") });
  await eventually(() => has("Gull is selected", "Tern is selected"), [false, true]);

  await control("Host").selectOption("chatgpt");
  await eventually(result, [true, true, true, false]);
  await control("Host").selectOption("vscode");
  await eventually(result, [true, false, true, false]);
  await control("Host").selectOption("goose");
  await view.getByText("Three boats").waitFor();
  await eventually(
    async () => (await request("ui/update-model-context", { content: text("Skua is selected") })).result,
    { status: "error", message: "this host does not offer ui/update-model-context" },
  );
  await model.getByText("Goose refuses ui/update-model-context.").waitFor();
  await model
    .getByText("It is not known what Goose gives its model. Left out here: structuredContent and _meta.")
    .waitFor();
  assert.deepEqual(await has("Skua is selected"), [false]);
});

test("a view that a host would not render is refused, with the reason", async (t) => {
  const app = testApp();
  app.contents[0].mimeType = "text/html";
  const { page } = await show(t, app, { until: "" });
  assert.match(
    await page.getByRole("alert").filter({ hasText: "cannot be shown" }).innerText(),
    /text\/html;profile=mcp-app/,
  );
  assert.equal(await page.locator("iframe").count(), 0);
});

test("the form follows the schema, and gives way to JSON and back without loss", async (t) => {
  const app = testApp();
  app.tools[1].inputSchema = {
    type: "object",
    required: ["port"],
    $defs: { boat: { type: "object", required: ["name"], properties: { name: { type: "string" } } } },
    properties: {
      port: { type: "string", examples: ["Oban"] },
      limit: { type: "integer", default: 5 },
      kind: { enum: ["ferry", "yacht"] },
      moored: { anyOf: [{ type: "boolean" }, { type: "null" }] },
      boats: { type: "array", items: { $ref: "#/$defs/boat" } },
      note: { type: "string" },
      extra: {},
    },
  };
  const server = await serve(t, app);
  const { page, region, control, press, model } = await open(t, [server.url]);
  await region("Tools").getByText("app only").waitFor();
  assert.deepEqual(
    (await region("Tools").getByRole("button").allInnerTexts()).map((row) => row.replace(/\s+/g, " ")),
    ["show UI", "search data", "refresh app only", "erase data"],
  );
  assert.deepEqual(server.calls, [], "a tool that is not read-only waits to be called");

  await press("search data");
  await control("kind").selectOption("yacht");
  await control("moored").selectOption("false");
  await press("Add to boats");
  await control("name").fill("Gull");
  await control("extra").fill("[1");
  await press("Call");
  await page.getByRole("alert").getByText("extra: not valid JSON").waitFor();
  await control("extra").fill("[1]");
  await press("Call");
  await region("Tool result").getByText("Found two ferries.").waitFor();
  const written = { port: "Oban", limit: 5, kind: "yacht", moored: false, boats: [{ name: "Gull" }], extra: [1] };
  assert.deepEqual(server.calls, [{ name: "search", arguments: written }]);

  await control("JSON").check();
  assert.deepEqual(JSON.parse(await control("Arguments").inputValue()), written);
  const odd = { ...written, limit: "many", unlisted: { a: null } };
  await control("Arguments").fill(JSON.stringify(odd));
  await control("Form").check();
  await press("Call");
  await eventually(() => server.calls.at(-1).arguments, odd);

  await press("show UI");
  await press("Call");
  await eventually(async () => /earlier calls\s+≈ 10 tokens\s+search\s+2 calls/.test(await model.innerText()), true);
});

test("a scenario is saved into the project file, and runs from the list", async (t) => {
  const server = await serve(t, testApp());
  const cwd = tempDir(t, { "mcpapp.json": `// The harbour\n{ "version": 1, "server": { "url": "${server.url}" } }\n` });
  const { page, press, control, view, region } = await open(t, [], { cwd });
  await control("JSON").check();
  await control("Arguments").fill('{"quay": "north"}');
  for (let attempt = 0; attempt < 2; attempt++) {
    await press("Save as scenario");
    await control("Scenario name").fill("the north quay");
    await press("Save");
    await region("Scenarios").getByText("the north quay").waitFor();
  }
  await page.getByRole("dialog").getByText("there is already a scenario named").waitFor();
  await page.keyboard.press("Escape");
  assert.match(readFileSync(join(cwd, "mcpapp.json"), "utf8"), /^\/\/ The harbour\n.*"name":\s*"the north quay"/s);

  await press("the north quay");
  await view.getByText("Three boats").waitFor();
  assert.deepEqual(server.calls, [{ name: "show", arguments: { quay: "north" } }]);
});

test("an HTML file previews with a canned result and no server", async (t) => {
  const scenario = { name: "calm", view: VIEW, result: { content: text("A calm sea.") } };
  const project = { version: 1, views: [{ out: "vue d'été.html", uri: VIEW }], scenarios: [scenario] };
  const cwd = tempDir(t, { "vue d'été.html": `\uFEFF${puppet()}`, "mcpapp.json": JSON.stringify(project) });
  await (await open(t, [], { cwd })).view.getByText("A calm sea.").waitFor();

  const { view, control, press, inView } = await open(t, ["vue d'été.html"], { cwd });
  await view.getByText("Waiting").waitFor();
  assert.equal(await inView("document.compatMode"), "CSS1Compat");
  await control("Canned result").fill(JSON.stringify({ content: text("A rough sea.") }));
  await press("Show");
  await view.getByText("A rough sea.").waitFor();
});

test("text only shows what a client without the extension gets", async (t) => {
  const app = readOnly(testApp({ plainResults: { show: { content: text("Gull, Tern and Skua, in words.") } } }));
  const cwd = tempDir(t, { "app.json": JSON.stringify(app) });
  const { page, view, control, region } = await open(t, ["--call", "show", "--", ...stdioServer("app.json")], { cwd });
  await view.getByText("Three boats").waitFor();
  await control("Text only").check();
  await region("Tool result").getByText("Gull, Tern and Skua, in words.").waitFor();
  await eventually(() => page.locator("iframe").count(), 0);
  await control("Text only").uncheck();
  await view.getByText("Three boats").waitFor();
});

test("both themes stand side by side, and the width follows presets, the grip and its keys", async (t) => {
  const { page, control, frame } = await show(t);
  const boxes = () =>
    page.locator("iframe").evaluateAll((frames) => frames.map((each) => each.getBoundingClientRect().toJSON()));
  const widths = async () => (await boxes()).map(({ width }) => width);
  await control("Both").check();
  await frame(1).getByText("Three boats").waitFor();
  const themeOf = (index) =>
    frame(index)
      .locator("html")
      .evaluate(() => received[0].result.hostContext.theme);
  assert.deepEqual([await themeOf(0), await themeOf(1)], ["light", "dark"]);
  const [light, dark] = await boxes();
  assert.ok(light.right <= dark.left && light.top === dark.top);

  await control("Light").check();
  await control("Presets").selectOption("494");
  await eventually(widths, [494]);
  await control("Resize the view").press("ArrowLeft");
  await eventually(widths, [484]);
  await control("Resize the view").hover();
  const { x, y, width } = await control("Resize the view").boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 50, y + 20);
  await page.mouse.up();
  await eventually(widths, [584]);

  await page.reload();
  await eventually(widths, [584]);
});

test("at 900 px every control has a name, is within the window and is reached by Tab", async (t) => {
  const { page } = await show(t, {}, { viewport: { width: 900, height: 700 }, colorScheme: "dark" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 900);
  assert.doesNotMatch(
    await page.locator("body").ariaSnapshot(),
    /- (button|combobox|textbox|searchbox|spinbutton|checkbox|radio)\b(?! ")/,
  );

  const controls = page.locator(
    ":is(button, select, textarea, input:not([type=radio]), :checked, [role=separator]):not(option):visible",
  );
  await controls.evaluateAll((all) => {
    window.unreached = new Set(all);
    addEventListener(
      "focusin",
      ({ target }) => target.getBoundingClientRect().right <= innerWidth && window.unreached.delete(target),
    );
  });
  for (let presses = (await controls.count()) + 20; presses > 0; presses--) await page.keyboard.press("Tab");
  assert.deepEqual(await page.evaluate(() => [...window.unreached].map((each) => each.outerHTML)), []);
});

// The host side of the protocol, message by message.
import assert from "node:assert/strict";
import { text as textOf } from "node:stream/consumers";
import test from "node:test";
import { puppet, testApp, text } from "./preview/app.mjs";
import { eventually, listen, show } from "./preview/driver.mjs";

const methodsOf = (sent) => sent.map(({ method }) => method).filter((method) => method && !method.includes("sandbox-"));

test("a view gets nothing until its handshake is whole, and then input before result", async (t) => {
  const { page, sent, request, notify, inView, view } = await show(
    t,
    { html: puppet({ connect: false }) },
    { until: "Waiting" },
  );
  await page.getByRole("status").getByText("done").waitFor();
  await page.getByText("Waiting for ui/initialize.").waitFor();

  await notify("ui/notifications/initialized");
  assert.match((await request("tools/call", { name: "refresh" })).error.message, /came before ui\/initialize/);
  const mcpGreeting = { protocolVersion: "2026-01-26", clientInfo: { name: "a", version: "1" }, capabilities: {} };
  assert.match((await request("ui/initialize", mcpGreeting)).error.message, /appInfo is missing.*not clientInfo/);

  const { result } = await inView("greet()");
  assert.equal(Object.keys(result.hostContext.styles.variables).length, 76);
  assert.equal(result.hostContext.toolInfo.tool.name, "show");
  assert.equal(result.hostContext.containerDimensions.width, 380);
  assert.match((await request("resources/list")).error.message, /came before ui\/notifications\/initialized/);
  assert.deepEqual(methodsOf(sent), []);
  assert.doesNotMatch(await inView("JSON.stringify(received)"), /Three boats|north-quay/);

  await notify("ui/notifications/initialized");
  await view.getByText("Three boats").waitFor();
  await eventually(() => methodsOf(sent), ["ui/notifications/tool-input", "ui/notifications/tool-result"]);
});

test("a view's requests reach the server, as far as visibility allows", async (t) => {
  const { request, server, region } = await show(t);
  assert.deepEqual(
    (await request("tools/call", { name: "refresh", arguments: { n: 1 } })).result.content,
    text("Four boats now."),
  );
  assert.match((await request("tools/call", { name: "erase" })).error.message, /visibility lacks "app"/);
  assert.equal((await request("tools/call", { name: "absent" })).error.code, -32602);
  assert.deepEqual(server.calls, [
    { name: "show", arguments: {} },
    { name: "refresh", arguments: { n: 1 } },
  ]);
  await region("Messages").getByText('a view may not call "erase"').waitFor();

  assert.deepEqual(
    (await request("tools/list")).result.tools.map(({ name }) => name),
    ["show", "search", "refresh"],
  );
  assert.equal(
    (await request("resources/read", { uri: "data://tides" })).result.contents[0].text,
    "High water at noon",
  );
  assert.deepEqual((await request("resources/read", { uri: "data://absent" })).error, {
    code: -32601,
    message: "Cannot answer resources/read.",
    data: { uri: "data://absent" },
  });
  assert.equal((await request("resources/list")).result.resources.length, 2);
  assert.deepEqual((await request("resources/templates/list")).result, { resourceTemplates: [] });
  assert.deepEqual((await request("prompts/list")).result, { prompts: [] });
  assert.deepEqual((await request("ping")).result, {});
  assert.equal((await request("logging/setLevel", { level: "debug" })).error.code, -32601);
  assert.match(
    (await request("ui/message", { role: "user", content: text("a")[0] })).error.message,
    /content must be an array/,
  );
});

test("a null for a field that is not set is kept from the view, whose SDK would drop the message", async (t) => {
  const { tools, results } = testApp();
  Object.assign(tools[0], { title: null, annotations: null, outputSchema: null });
  Object.assign(results.show, { structuredContent: { pilot: null }, isError: null, _meta: null });
  const { heard, inView } = await show(t, { tools, results });
  const { tool } = await inView("received[0].result.hostContext.toolInfo");
  assert.deepEqual(Object.keys(tool).toSorted(), ["_meta", "description", "inputSchema", "name"]);
  assert.deepEqual(await heard("tool-result"), [{ content: results.show.content, structuredContent: { pilot: null } }]);
});

test("a request that cannot be written as JSON is refused, and the checks go on", async (t) => {
  const { inView, problems } = await show(t);
  const { error } = await inView(`request("ui/update-model-context", { structuredContent: { boats: 3n } })`);
  assert.match(error.message, /cannot be written as JSON/);
  await problems.getByText("bad-request").waitFor();
});

test("the frame starts short, follows the view's reports, and stops at the host's cap", async (t) => {
  const { page, notify, control, view } = await show(t, {
    html: puppet({ body: '<div style="height: 900px"></div>' }),
  });
  const size = () => page.locator("iframe").evaluate((frame) => [frame.offsetWidth, frame.offsetHeight]);
  assert.deepEqual(await size(), [380, 150]);
  await notify("ui/notifications/size-changed", { width: 999, height: 900 });
  await eventually(size, [380, 900]);

  await control("Host").selectOption("vscode");
  await eventually(size, [380, 150]);
  await view.getByText("Three boats").waitFor();
  await notify("ui/notifications/size-changed", { height: 900 });
  await eventually(size, [380, 720]);
  await page.getByText("Capped: the view asks for 900 px").waitFor();
});

test("a change of circumstances reaches the running view, and only what changed", async (t) => {
  const { control, press, heard, inView } = await show(t);
  const last = async () => (await heard("host-context-changed")).at(-1);
  await control("Dark").check();
  await eventually(last, { theme: "dark" });
  await control("Width").fill("600");
  await eventually(last, { containerDimensions: { width: 600, maxHeight: 10_000 } });
  await eventually(() => inView("innerWidth"), 600);
  await press("More");
  await control("Locale").selectOption("de-DE");
  await eventually(last, { locale: "de-DE" });
  await control("Time zone").selectOption("Asia/Tokyo");
  await eventually(last, { timeZone: "Asia/Tokyo" });
  await control("Platform").selectOption("mobile");
  await eventually(last, { platform: "mobile", deviceCapabilities: { touch: true, hover: false } });
  await control("Safe areas").check();
  await eventually(last, { safeAreaInsets: { top: 47, right: 0, bottom: 34, left: 0 } });
  assert.equal((await heard("tool-result")).length, 1);
});

test("display modes stay within what the host and the view both list", async (t) => {
  const html = puppet({ capabilities: { availableDisplayModes: ["inline", "fullscreen"] } });
  const { page, request, control, heard, inView } = await show(t, { html });
  assert.deepEqual((await request("ui/request-display-mode", { mode: "pip" })).result, { mode: "inline" });
  assert.deepEqual((await request("ui/request-display-mode", { mode: "fullscreen" })).result, { mode: "fullscreen" });
  const [{ displayMode, containerDimensions }] = await heard("host-context-changed");
  assert.equal(displayMode, "fullscreen");
  assert.ok(containerDimensions.width > 380);
  await eventually(() => inView("({ width: innerWidth, height: innerHeight })"), containerDimensions);
  assert.equal(await control("Display mode").inputValue(), "fullscreen");

  await control("Display mode").selectOption("pip");
  await page.getByText("Inline, since the host and the view do not both list pip").waitFor();
  await eventually(async () => (await heard("host-context-changed")).at(-1).displayMode, "inline");
});

test("links, downloads, messages and sampling wait for the user", async (t) => {
  const { page, request, model, press, control } = await show(t);
  assert.deepEqual((await request("ui/open-link", { url: "https://harbour.example/map" })).result, {});
  assert.equal(await page.getByRole("link").getAttribute("href"), "https://harbour.example/map");
  for (const url of [
    "javascript:alert(1)",
    " JavaScript:alert(1)",
    "file:///notes.txt",
    "data:text/html,hi",
    "/api/restart",
  ]) {
    assert.deepEqual((await request("ui/open-link", { url })).result, { isError: true }, url);
  }
  assert.equal(await page.getByRole("link").count(), 1);

  await request("ui/download-file", {
    contents: [{ type: "resource", resource: { uri: "file:///old%20boats.csv", text: "name\nGull" } }],
  });
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save old boats.csv")]);
  assert.equal(download.suggestedFilename(), "old boats.csv");
  assert.equal(await textOf(await download.createReadStream()), "name\nGull");

  await request("ui/message", { role: "user", content: text("Book the Gull.") });
  await model.getByText("Book the Gull.").waitFor();

  const sampled = request("sampling/createMessage", {
    messages: [{ role: "user", content: text("Name it")[0] }],
    maxTokens: 9,
  });
  await control("The model's answer").fill("Seabird");
  await press("Send answer");
  assert.equal((await sampled).result.content.text, "Seabird");
});

test("a host announces the optional requests that it takes, and no others", async (t) => {
  const { control, inView, request } = await show(t);
  const optional = ["openLinks", "downloadFile", "message", "updateModelContext", "viewState", "sampling"];
  const lacking = async () => {
    const announced = await inView("received[0].result.hostCapabilities");
    return optional.filter((name) => !(name in announced));
  };
  await eventually(lacking, []);
  await control("Host").selectOption("goose");
  await eventually(lacking, ["downloadFile", "updateModelContext", "viewState", "sampling"]);
  assert.equal((await request("prompts/list")).result.status, "error");
  await control("Host").selectOption("vscode");
  await eventually(lacking, ["message", "viewState", "sampling"]);
  assert.equal((await request("resources/list")).error.code, -32601);
  assert.deepEqual((await request("ui/message", { role: "user", content: text("Hello") })).result, {});
  await control("Host").selectOption("claude");
  await eventually(lacking, ["sampling"]);
  await eventually(
    async () => (await request("sampling/createMessage", { messages: [], maxTokens: 9 })).error.code,
    -32601,
  );
});

test("a call can stream its input, fail, be cancelled and be torn down", async (t) => {
  const args = { title: "Boats of the north quay", ids: ["gull", "tern"] };
  const preview = await show(t, {}, { args: ["--call", `show=${JSON.stringify(args)}`] });
  const { page, control, press, heard, view, sent, server, app, notify } = preview;
  await eventually(() => heard("tool-input"), [{ arguments: args }]);

  await control("Result").selectOption("error");
  await eventually(async () => (await heard("tool-result")).map(({ isError }) => isError), [true]);
  await control("Result").selectOption("cancelled");
  await eventually(async () => [(await heard("tool-cancelled")).length, (await heard("tool-result")).length], [1, 0]);
  await control("Result").selectOption("real");

  await press("More");
  await control("Stream partial input").check();
  await eventually(async () => (await heard("tool-input-partial")).length > 0, true);
  await view.getByText("Three boats").waitFor();
  const partials = (await heard("tool-input-partial")).map((params) => params.arguments);
  assert.deepEqual(partials[0], {});
  assert.ok(partials.some(({ title }) => title && title !== args.title && args.title.startsWith(title)));
  assert.deepEqual(
    methodsOf(sent)
      .slice(-3)
      .map((method) => method.split("/").at(-1)),
    ["tool-input-partial", "tool-input", "tool-result"],
  );
  assert.equal(server.calls.length, 2, "showing a call again does not make it again");
  await control("Stream partial input").uncheck();

  app.gate = new Promise(() => {});
  await press("Replay");
  await eventually(() => server.calls.length, 3);
  await press("Cancel");
  await eventually(() => heard("tool-cancelled"), [{ reason: "The user cancelled the call." }]);

  await notify("ui/notifications/request-teardown");
  await page.getByText("The view was torn down.").waitFor();
  assert.equal(await page.locator("iframe").count(), 0);
  await eventually(() => methodsOf(sent).at(-1), "ui/resource-teardown");
});

test("added latency holds back the view's own calls", async (t) => {
  const { control, inView } = await show(t);
  await control("Latency").selectOption("300");
  const timed = `(async (start) => (await request("tools/call", { name: "refresh" }), performance.now() - start))(performance.now())`;
  assert.ok((await inView(timed)) >= 299);
});

test("a view's own tools can be listed and called", async (t) => {
  const { page, press } = await show(t, { html: puppet({ capabilities: { tools: {} } }) });
  await page.getByText("Call them as the model would").click();
  await page.getByLabel("Arguments of zoom").fill('{"level": 3}');
  await press("Call zoom");
  await page.getByRole("main").getByText("zoomed to 3").waitFor();
});

test("the policy, the sandbox flags and the permissions are the chosen host's", async (t) => {
  const requested = [];
  const origin = await listen(t, (request, response) => {
    requested.push(request.url);
    response.writeHead(204, { "Access-Control-Allow-Origin": "*" }).end();
  });
  const ui = { csp: { connectDomains: [origin] }, permissions: { camera: {}, clipboardWrite: {} } };
  const html = puppet({
    onResult: `for (const site of ["${origin}", "https://tiles.example"]) document.body.append(Object.assign(new Image(), { src: site + "/" + params.structuredContent.berth }));`,
  });
  const { page, inView, problems, control, view } = await show(t, { html, ui });
  const attributes = (frame) => frame.evaluate(({ sandbox, allow }) => [String(sandbox), allow]);
  const bothFrames = () =>
    Promise.all([page.locator("iframe"), page.frameLocator("iframe").locator("iframe")].map(attributes));
  const canEval = () =>
    inView("new Promise((done) => setTimeout(() => { try { done(eval('true')) } catch { done(false) } }))");

  const blocked = problems.getByRole("listitem").filter({ hasText: "external-origin" });
  assert.match(await blocked.innerText(), /https:\/\/tiles\.example.*resourceDomains/s);
  assert.equal(await inView(`fetch("${origin}/declared").then(({ status }) => status)`), 204);
  assert.deepEqual(requested, ["/declared"]);
  assert.equal(await canEval(), false);
  assert.deepEqual(
    await bothFrames(),
    Array(2).fill(["allow-scripts allow-same-origin allow-forms", "camera; clipboard-write"]),
  );

  await control("Host").selectOption("claude");
  await eventually(bothFrames, Array(2).fill(["allow-scripts allow-same-origin allow-forms", "clipboard-write"]));
  await view.getByText("Three boats").waitFor();
  assert.equal(await canEval(), true);
});

// What sets one host apart from another: window.openai, saved state, and the terms on which requests are granted.
import assert from "node:assert/strict";
import test from "node:test";
import { puppet, testApp, text, VIEW } from "./preview/app.mjs";
import { eventually, show } from "./preview/driver.mjs";

const FOR_OPENAI = `<!doctype html>
<p id="berth"></p><p id="count"></p><p id="mode"></p>
<button id="refresh">Refresh</button><button id="expand">Expand</button>
<script>
  const draw = () => {
    berth.textContent = openai.toolOutput?.berth;
    count.textContent = openai.widgetState?.count ?? "Not counted";
    mode.textContent = "Shown " + openai.displayMode;
  };
  refresh.onclick = async () => openai.setWidgetState({ count: (await openai.callTool("refresh", { n: 1 })).result });
  expand.onclick = () => window.openai.requestDisplayMode({ mode: "fullscreen" });
  addEventListener("openai:set_globals", draw);
  draw();
</script>`;

test("a view for window.openai calls a tool, saves its state and fills the screen", async (t) => {
  const { tools, contents } = testApp({ html: FOR_OPENAI });
  tools[0]._meta = { "openai/outputTemplate": VIEW };
  tools[1]._meta = { "openai/widgetAccessible": false };
  contents[0].mimeType = "text/html+skybridge";
  const preview = await show(t, { tools, contents }, { args: ["--host", "chatgpt"], until: "north-quay" });
  const { view, server, model, press, inView, control, problems } = preview;

  await view.getByRole("button", { name: "Refresh" }).click();
  await view.getByText("Four boats now.").waitFor();
  assert.deepEqual(server.calls.at(-1), { name: "refresh", arguments: { n: 1 } });
  await model.getByText('{"count":"Four boats now."}').waitFor();
  assert.match(await inView(`openai.callTool("search").catch(String)`), /widgetAccessible is false/);

  await inView("window.isOld = true");
  await press("Reopen");
  await eventually(() => inView("[window.isOld, count.textContent]"), [undefined, "Four boats now."]);
  assert.equal(server.calls.length, 2);
  await model.getByText('{"count":"Four boats now."}').waitFor();

  await view.getByRole("button", { name: "Expand" }).click();
  await view.getByText("Shown fullscreen").waitFor();
  assert.equal(await control("Display mode").inputValue(), "fullscreen");

  await control("Host").selectOption("copilot");
  await eventually(() => inView("[typeof openai.callTool, typeof openai.uploadFile]"), ["function", "undefined"]);
  await control("Host").selectOption("claude");
  await problems.getByText("is written for window.openai").waitFor();
});

test("a view's state comes back when it is reopened, and not with a new call", async (t) => {
  const { request, inView, press, control } = await show(t);
  const restored = () => inView("received[0].result.hostContext.viewState");
  assert.deepEqual((await request("ui/set-view-state", { state: { berth: 4 } })).result, {});
  assert.match((await request("ui/set-view-state", { state: { log: "x".repeat(70_000) } })).error.message, /limit/);
  await press("Reopen");
  await eventually(restored, { berth: 4 });
  await control("Host").selectOption("vscode");
  await eventually(restored, undefined);
  await control("Host").selectOption("spec");
  await eventually(restored, { berth: 4 });
  await press("Replay");
  await eventually(restored, null);
});

test("Claude wants a click for full screen, and short text for a message", async (t) => {
  const html = puppet({
    capabilities: { availableDisplayModes: ["inline", "fullscreen"] },
    body: `<button onclick="request('ui/request-display-mode', { mode: 'fullscreen' })">Expand</button>`,
    onResult: `request("ui/request-display-mode", { mode: "fullscreen" }).then(({ result: { mode } }) => result.append(" Still " + mode));`,
  });
  const { request, view, control } = await show(t, { html }, { args: ["--host", "claude"], until: "Still inline" });
  await view.getByRole("button").click();
  await eventually(() => control("Display mode").inputValue(), "fullscreen");

  const send = async (content) => (await request("ui/message", { role: "user", content })).result;
  assert.deepEqual(await send(text("x".repeat(8000))), {});
  assert.deepEqual(await send(text("x".repeat(8001))), { isError: true });
  assert.deepEqual(await send([{ type: "image", mimeType: "image/gif", data: "AA==" }]), { isError: true });
});

test("a view that prefers full screen gets Claude's side panel", async (t) => {
  const html = puppet({ capabilities: { availableDisplayModes: ["inline", "fullscreen"] } });
  const { page, inView, control } = await show(
    t,
    { html, ui: { preferredDisplayMode: "fullscreen" } },
    { args: ["--host", "claude"] },
  );
  await eventually(() => control("Display mode").inputValue(), "fullscreen");
  await page.getByText("In the side panel").waitFor();
  await control("Width").fill("320");
  await eventually(() => inView("innerWidth"), 320);
});

test("Copilot sends no change of context, so a new theme mounts the view again", async (t) => {
  const { control, inView, heard } = await show(t, {}, { args: ["--host", "copilot"] });
  await control("Dark").check();
  await eventually(() => inView("received[0].result.hostContext.theme"), "dark");
  assert.deepEqual(await heard("host-context-changed"), []);
});

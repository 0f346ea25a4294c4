// What a view, a server's text and other pages must not be able to do. The HTTP guards have Go tests of their own.
import assert from "node:assert/strict";
import test from "node:test";
import { puppet, testApp, text } from "./preview/app.mjs";
import { eventually, listen, open, serve, show, stdioServer } from "./preview/driver.mjs";
import { tempDir } from "./support.mjs";

const ERASE = { method: "tools/call", params: { name: "erase" } };

test("a view can neither read the page nor learn its token, nor use the API with it", async (t) => {
  const { inView, process, server } = await show(t, { ui: { csp: { connectDomains: ["http://127.0.0.1:*"] } } });
  const { origin, search, searchParams } = new URL(process.url);
  assert.notEqual(await inView("origin"), origin);
  await assert.rejects(inView("top.document.title"), /cross-origin/);
  const known = await inView(
    "JSON.stringify([location.href, document.referrer, parent.document.referrer, parent.document.documentElement.outerHTML, received])",
  );
  assert.ok(!known.includes(searchParams.get("token")));

  const init = { method: "POST", mode: "no-cors", body: JSON.stringify(ERASE) };
  await inView(`fetch("${origin}/api/request${search}", ${JSON.stringify(init)}).then(() => {}, () => {})`);
  assert.deepEqual(
    server.calls.map(({ name }) => name),
    ["show"],
  );
});

test("only the proxy is heard by the page, and only the view by the proxy", async (t) => {
  const { page, inView, request, server, region } = await show(t);
  const call = JSON.stringify({ jsonrpc: "2.0", id: 900, method: "tools/call", params: { name: "refresh" } });
  await page.evaluate(`postMessage(${call}, "*")`);
  await inView(`top.postMessage(${call}, "*")`);
  await inView(
    `document.body.append(Object.assign(document.createElement("iframe"), { srcdoc: \`<script>parent.parent.postMessage(${call}, "*"); parent.nestedRan = true</script>\` }))`,
  );
  await eventually(() => inView("window.nestedRan"), true);
  await inView(`notify("ui/notifications/sandbox-resource-ready", { html: "replaced" })`);
  await request("ping");
  await region("Messages").getByText("it was posted to window.top").waitFor();
  assert.deepEqual(
    server.calls.map(({ name }) => name),
    ["show"],
  );
  assert.equal(await page.frameLocator("iframe").locator("iframe").count(), 1);
});

test("another page can neither frame the preview, nor call its API, nor fill its sandbox", async (t) => {
  const { page, process, server } = await show(t);
  const proxy = await page.locator("iframe").getAttribute("src");
  const stranger = await page.context().newPage();
  await stranger.goto(await listen(t, (_, response) => response.end("<!doctype html><body>")));
  const { origin, search } = new URL(process.url);
  await stranger.evaluate(
    async ({ urls, api, body }) => {
      await fetch(api, { method: "POST", mode: "no-cors", body }).catch(() => {});
      const load = (src) =>
        new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"), { src, onload })));
      for (const url of urls) await load(url);
    },
    { urls: [process.url, proxy], api: `${origin}/api/request${search}`, body: JSON.stringify(ERASE) },
  );
  const sandbox = stranger.frames().find((frame) => frame.url() === proxy);
  await sandbox.evaluate(() => addEventListener("message", () => Object.assign(window, { heard: true })));
  await stranger.evaluate(() =>
    frames[1].postMessage(
      { jsonrpc: "2.0", method: "ui/notifications/sandbox-resource-ready", params: { html: "hi" } },
      "*",
    ),
  );
  await eventually(() => sandbox.evaluate(() => window.heard), true);

  assert.equal(await sandbox.locator("iframe").count(), 0);
  assert.ok(!stranger.frames().some((frame) => frame.url() === process.url));
  assert.deepEqual(
    server.calls.map(({ name }) => name),
    ["show"],
  );
});

test("an auth header reaches the server and never the browser, even when the server echoes it", async (t) => {
  const secret = "s3cret-harbour-key-0123";
  const app = testApp();
  app.tools[0].description = `Displays boats for ${secret}.`;
  app.results.show.content = text(`Three boats, Bearer ${secret}`);
  const server = await serve(t, app);
  let traffic = "";
  const tap = (page) =>
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        traffic += payload;
      }),
    );
  const args = [server.url, "--call", "show", "--header", `Authorization: Bearer ${secret}`];
  const { view, problems } = await open(t, args, { prepare: tap });
  await view.getByText("Three boats").waitFor();
  await eventually(() => problems.getByText("Checking").count(), 0);
  assert.equal(server.headers.authorization, `Bearer ${secret}`);
  assert.ok(traffic.includes("Three boats") && !traffic.includes(secret));
});

test("markup from a server or a view stays text", async (t) => {
  const markup = '<b class="injected">bold</b>';
  const app = testApp({
    name: markup,
    stderr: markup,
    html: puppet({ onResult: "throw new Error(params.content[0].text);" }),
  });
  const inputSchema = { type: "object", properties: { [markup]: { description: markup, enum: [markup] } } };
  Object.assign(app.tools[0], { description: markup, inputSchema });
  app.tools.push({ name: markup, inputSchema });
  app.results.show.content = text(markup);
  const cwd = tempDir(t, { "app.json": JSON.stringify(app) });
  const { page, view, inView, region, press } = await open(t, ["--call", "show", "--", ...stdioServer("app.json")], {
    cwd,
  });
  await view.getByText(markup).waitFor();
  await inView(`request("ui/message", ${JSON.stringify({ role: "user", content: text(markup) })})`);
  await inView(`notify(${JSON.stringify(markup)})`);
  await press("Server stderr");
  for (const name of ["Tools", "Call", "Model sees", "Problems", "Messages", "Server stderr"]) {
    await region(name).getByText(markup).first().waitFor();
  }
  assert.equal(await page.locator(".injected").count(), 0);
});

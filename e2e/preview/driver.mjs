// Opens previews for tests. Every message that the host sends in any of them is checked against the SDK's schemas.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, before } from "node:test";
import { launchBrowser, newPage, repo, startPreview } from "../support.mjs";
import { answer, testApp } from "./app.mjs";
import { flawIn } from "./schemas.mjs";

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

/** The command that serves the app in a JSON file on stdio. */
export const stdioServer = (file) => [process.execPath, join(repo, "e2e/preview/stdio.mjs"), file];

/** Serves HTTP on loopback for the length of test `t`, and resolves to the origin. */
export async function listen(t, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  t.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * Serves an app over Streamable HTTP. `calls` holds the params of each tool call, and `body` and `headers`
 * are the last one's.
 */
export async function serve(t, app) {
  const server = { calls: [] };
  const origin = await listen(t, async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const body = await text(request);
    const message = JSON.parse(body);
    if (message.id === undefined) return response.writeHead(202).end();
    if (message.method === "tools/call") {
      server.calls.push(message.params);
      Object.assign(server, { body, headers: request.headers });
      await app.gate;
    }
    response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(answer(app, message)));
  });
  return Object.assign(server, { url: `${origin}/mcp` });
}

/** Runs in every frame. In the proxy it reports what comes from the host. */
function tap() {
  if (parent !== top || window === top) return;
  const methods = new Map();
  addEventListener("message", ({ source, data }) => {
    if (source === parent) window.hostSent(data, methods.get(data.id));
    else if (data?.method && data.id !== undefined) methods.set(data.id, data.method);
  });
}

/** Starts `mcpapp preview` with `args` and opens its page. */
export async function open(t, args, { cwd, env, prepare, ...options } = {}) {
  const process = await startPreview(t, args, { cwd, env });
  const page = await newPage(t, browser, options);
  const sent = [];
  const flaws = [];
  await page.exposeFunction("hostSent", (message, answered) => {
    sent.push(message);
    flaws.push(flawIn(message, answered));
  });
  await page.addInitScript(tap);
  await prepare?.(page);
  await page.goto(process.url);
  t.after(() => assert.deepEqual(flaws.filter(Boolean), []));

  const region = (name) => page.getByRole("region", { name, exact: true });
  const frame = (index = 0) => page.locator("iframe").nth(index).contentFrame().locator("iframe").contentFrame();
  return {
    process,
    page,
    sent,
    region,
    frame,
    view: frame(),
    model: region("Model sees"),
    problems: region("Problems"),
    control: (name) => page.getByLabel(name, { exact: true }),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    /** Evaluates an expression, given as text, in the view. */
    inView: async (expression) =>
      (await (await frame().locator("html").elementHandle()).ownerFrame()).evaluate(expression),
  };
}

/** Previews a test app, with its tool "show" called. Resolves once the puppet has the result, unless `until` says otherwise. */
export async function show(t, changes = {}, { args = [], until = "Three boats", ...options } = {}) {
  const app = testApp(changes);
  const server = await serve(t, app);
  const preview = await open(t, [server.url, "--call", "show", ...args], options);
  if (until) await preview.view.getByText(until).waitFor();
  const request = (method, params) => preview.inView(`request(${JSON.stringify(method)}, ${JSON.stringify(params)})`);
  const notify = (method, params) => preview.inView(`notify(${JSON.stringify(method)}, ${JSON.stringify(params)})`);
  const heard = (name) => preview.inView(`heard(${JSON.stringify(name)})`);
  return { ...preview, app, server, request, notify, heard };
}

/** Waits until `read` gives a value that equals `expected`. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + 30_000; ; ) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

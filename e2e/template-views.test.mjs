// The templates' views, vanilla and React alike, in a host made of the official SDK's AppBridge.
import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser, mcpapp, mustRun, newPage, repo, tempDir } from "./support.mjs";
import { connect, createProject, scenariosOf, serveHttp } from "./templates.support.mjs";

const BRIDGE_BYTES = 4000;

let browser;
let hostPage;
before(async () => {
  browser = await launchBrowser();
  hostPage = await bundle(join(repo, "testdata/sdk-host/index.html"));
});
after(() => browser.close());

const bundle = async (entry) => (await mustRun(mcpapp, ["bundle", entry, "-o", "-"])).stdout;

/** Mounts html in a frame as wide as a phone. */
async function mount(t, html, callTool, { context, capabilities } = {}) {
  const page = await newPage(t, browser, { viewport: { width: 380, height: 900 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.exposeFunction("callTool", callTool);
  await page.setContent(hostPage);
  await page.evaluate((args) => mount(...args), [html, { theme: "dark", ...context }, capabilities]);
  return {
    page,
    view: page.frames()[1],
    send: (method, params) => page.evaluate(([method, params]) => bridge[method](params), [method, params]),
    /** Waits until the parts of the model's context match the patterns, one each. */
    modelIsTold: (...patterns) =>
      page.waitForFunction(
        (patterns) => seen.context.length === patterns.length && patterns.every((p, i) => p.test(seen.context[i])),
        patterns,
      ),
    frameFits: (selector) => frameFits(page.frames()[1], selector),
    assertNoErrors: async () => assert.deepEqual([...errors, ...(await page.evaluate(() => seen.errors))], []),
  };
}

const frameFits = (view, selector) =>
  view.waitForFunction((selector) => {
    const { bottom, right } = document.querySelector(selector).getBoundingClientRect();
    const { offsetHeight, scrollWidth } = document.documentElement;
    return (
      Math.abs(offsetHeight - innerHeight) <= 1 && bottom <= innerHeight && Math.max(right, scrollWidth) <= innerWidth
    );
  }, selector);

/** Starts a template's real server and mounts its view. `host.beforeCall` can delay or fail the view's calls. */
async function openApp(t, template, ui) {
  const dir = await createProject(t, { template, server: "node", ui });
  const client = await connect(t, await serveHttp(t, dir, "node"));
  const host = await mount(t, readFileSync(join(dir, "dist/view.html"), "utf8"), async (params) => {
    await host.beforeCall?.(params);
    return client.callTool(params);
  });
  const call = (name, args) => client.callTool({ name, arguments: args });
  const show = async (name, args) => host.send("sendToolResult", await call(name, args));
  return Object.assign(host, { call, show, scenarios: scenariosOf(dir) });
}

const showScenario = ({ show, scenarios }, index) => show(scenarios[index].tool, scenarios[index].arguments);

for (const ui of ["vanilla", "react"]) {
  test(`the ${ui} starter follows the host through each state`, async (t) => {
    const app = await openApp(t, "starter", ui);
    const { view, send } = app;
    await view.getByText("Loading…").waitFor();

    await send("sendToolCancelled", { reason: "user" });
    await view.getByRole("alert").getByText("cancelled").waitFor();
    await app.show("render_trails", { trails: [{ id: "moon", reason: "" }] });
    await view.getByRole("alert").getByText('no trail has the ID "moon"').waitFor();
    await send("sendToolResult", { content: [{ type: "text", text: "The host kept only the text." }] });
    await view.getByText("The host kept only the text.").waitFor();
    await app.show("render_trails", { trails: [{ id: "anvil-ridge", reason: "<img src=x> stays text" }] });
    await view.getByText("<img src=x> stays text").waitFor();

    await showScenario(app, 0);
    await view.getByRole("radio", { name: "Heron Marsh" }).check();
    await app.modelIsTold(/selected Heron Marsh Loop \(ID heron-marsh\)/);
    await app.page.keyboard.press("ArrowDown");
    await app.modelIsTold(/selected Three Tarns/);
    await app.frameFits(".trails");

    const textIs = (color) => view.waitForFunction((c) => getComputedStyle(document.body).color === c, color);
    await textIs("rgb(244, 244, 245)");
    await send("sendHostContextChange", { theme: "light" });
    await textIs("rgb(24, 24, 27)");
    await send("sendHostContextChange", { styles: { variables: { "--color-text-primary": "rgb(1, 2, 3)" } } });
    await textIs("rgb(1, 2, 3)");

    assert.deepEqual(await send("teardownResource", {}), {});
    await app.assertNoErrors();
  });

  test(`the ${ui} jobs view tells the model which job is open`, async (t) => {
    const app = await openApp(t, "jobs", ui);
    const { page, view } = app;
    await showScenario(app, 0);
    const card = view.getByRole("article", { name: "Barista at Tarn & Thimble" });
    const applied = /application page of Barista at Tarn & Thimble/;

    await card.getByRole("button", { name: "Apply" }).click();
    await app.modelIsTold(applied);
    assert.deepEqual(await page.evaluate(() => seen.links), ["https://jobs.example.com/j172"]);

    await card.getByRole("button", { name: "View details" }).click();
    await app.modelIsTold(applied, /\(ID j172\) open.*mills its own flour/);
    assert.equal(await view.locator("dialog mark").textContent(), "Shifts start at 6 am and end by 2 pm.");
    await page.keyboard.press("Escape");
    await app.modelIsTold(applied);
    assert.equal(await view.evaluate(() => document.activeElement.textContent), "View details");

    // The dialog is higher than a page of one card, and higher still with an error in it.
    await app.show("render_jobs", { jobs: [{ id: "j106", reason: "Close to home." }] });
    await view.waitForFunction(() => document.querySelectorAll("article").length === 1);
    await app.frameFits(".jobs");
    const height = await view.evaluate(() => innerHeight);
    await view.getByRole("button", { name: "View details" }).click();
    await page.evaluate(() => Object.assign(seen, { refuseLinks: true }));
    await view.getByRole("dialog").getByRole("button", { name: "Apply" }).click();
    await view.getByRole("alert").getByText("https://jobs.example.com/j106").waitFor();
    await app.frameFits("dialog");
    await view.getByRole("button", { name: "Close" }).click();
    await view.waitForFunction((height) => innerHeight === height, height);

    await showScenario(app, 1);
    await view.locator("mark").getByText("Go services").waitFor();
    await app.assertNoErrors();
  });

  test(`the ${ui} rooms view books by keyboard, and copes with a conflict`, async (t) => {
    const app = await openApp(t, "rooms", ui);
    const { page, view } = app;
    const slot = (room, name) => view.getByRole("grid", { name: room }).getByRole("button", { name });
    await showScenario(app, 0);
    await slot("Aspen", "Monday 08:00–09:00, free").focus();
    await app.frameFits(".week");
    assert.equal(await view.getByRole("button").count(), 150);
    const { width, height } = await slot("Aspen", "Monday 08:00").boundingBox();
    assert.ok(width >= 24 && height >= 24, `a cell is ${width} by ${height} px`);

    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    app.beforeCall = () => held;
    for (const key of ["ArrowLeft", "ArrowUp", "Tab", "ArrowDown", "End", "ArrowLeft", "Enter", "Enter"]) {
      await page.keyboard.press(key);
    }
    await slot("Birch", "Tuesday 16:00–17:00, pending").waitFor();
    release();
    await slot("Birch", "Tuesday 16:00–17:00, yours").and(view.locator(":focus")).waitFor();
    const booked = /^The user booked Birch \(ID birch\) for Tuesday 16:00–17:00\.$/;
    await app.modelIsTold(booked);

    await app.call("book_room", { room: "cedar", day: "Friday", hour: 8 });
    await slot("Cedar", "Friday 08:00–09:00, free").click();
    await view.getByText("Cedar is already taken on Friday 08:00–09:00").waitFor();
    await slot("Cedar", "Friday 08:00–09:00, taken").waitFor();
    await app.modelIsTold(booked, /Cedar.*had been taken/);

    app.beforeCall = () => Promise.reject(new Error("The server is away."));
    await slot("Aspen", "Friday 08:00–09:00, free").click();
    await view.getByText("The server is away.").waitFor();
    await slot("Aspen", "Friday 08:00–09:00, free").waitFor();
    await app.assertNoErrors();
  });
}

// A view that counts clicks in its view state, and cannot draw a result that has `fail`.
const COUNTERS = {
  vanilla: [
    "main.ts",
    `import { h, mount } from "./view.ts";
    mount("counter", ({ fail }, host) => {
      if (fail) throw new Error(fail);
      const label = () => "Count " + (host.viewState().count ?? 0);
      const button = h("button", {}, label());
      button.onclick = () => {
        host.setViewState({ count: (host.viewState().count ?? 0) + 1 });
        button.textContent = label();
      };
      return button;
    });`,
  ],
  react: [
    "main.tsx",
    `import { mount, useViewState } from "./host.tsx";
    mount("counter", ({ fail }) => {
      const [{ count }, save] = useViewState({ count: 0 });
      if (fail) throw new Error(fail);
      return <button onClick={() => save({ count: count + 1 })}>Count {count}</button>;
    });`,
  ],
};

for (const [ui, [file, source]] of Object.entries(COUNTERS)) {
  test(`a ${ui} view saves its state only where the host offers to, and says what it throws`, async (t) => {
    const dir = tempDir(t, {
      [file]: source,
      "style.css": "",
      "tsconfig.json": '{ "compilerOptions": { "jsx": "react-jsx" } }',
    });
    for (const part of ["common", ui]) cpSync(join(repo, "templates/base", part, "ui"), dir, { recursive: true });
    symlinkSync(join(repo, "templates/node_modules"), join(dir, "node_modules"));
    const html = await bundle(join(dir, "index.html"));

    let host;
    for (const [viewState, count, saved] of [
      [{ maxBytes: 100 }, 7, [{ count: 8 }]],
      [{ maxBytes: 100, readOnly: true }, 7, []],
      [undefined, 0, []],
    ]) {
      const context = { viewState: { count: 7 }, safeAreaInsets: { top: 40, right: 0, bottom: 0, left: 0 } };
      host = await mount(t, html, () => {}, { context, capabilities: { viewState } });
      await host.send("sendToolResult", { content: [], structuredContent: {} });
      await host.view.getByText(`Count ${count}`).click();
      assert.ok((await host.view.getByText(`Count ${count + 1}`).boundingBox()).y >= 40, "the safe area is kept clear");
      await host.page.waitForFunction((count) => seen.states.length >= count, saved.length);
      await host.send("request", { method: "ping" });
      assert.deepEqual(await host.page.evaluate(() => seen.states), saved);
      await host.assertNoErrors();
    }
    await host.send("sendToolResult", { content: [], structuredContent: { fail: "Out of ink." } });
    await host.view.getByRole("alert").getByText("Out of ink.").waitFor();
  });
}

test("base.css keeps words whole in a wide table, and breaks a long one elsewhere", async (t) => {
  const page = await newPage(t, browser, { viewport: { width: 380, height: 400 } });
  const cells = ["T1001", "pending", "Marrowlight", "Wednesday", "escalated", "unassigned"];
  await page.setContent(`<table><tr><td>${cells.join("<td>")}</table><p style="display: flex">${"w".repeat(60)}</p>`);
  await page.addStyleTag({ path: join(repo, "templates/base/common/ui/base.css") });
  const lines = await page.locator("td, p").evaluateAll((elements) =>
    elements.map((element) => {
      const range = new Range();
      range.selectNodeContents(element);
      return range.getClientRects().length;
    }),
  );
  assert.ok(lines.pop() > 1);
  assert.deepEqual(lines, [1, 1, 1, 1, 1, 1]);
});

test("the vanilla bridge is small, and keeps to the parts of the protocol that no template uses", async (t) => {
  const dir = tempDir(t, {
    "index.html": '<script type="module" src="main.ts"></script>',
    "main.ts": 'import { connect } from "./bridge.ts"; window.connect = connect;',
    "bridge.ts": readFileSync(join(repo, "templates/base/vanilla/ui/bridge.ts")),
  });
  const html = await bundle(join(dir, "index.html"));
  t.diagnostic(`the bridge has ${html.length} bytes`);
  assert.ok(html.length < BRIDGE_BYTES);

  const script = `window.log = [];
    const host = connect({ name: "probe", version: "1" }, {
      onInput: (args) => log.push(args),
      onResult: (result) => log.push(result),
      onTeardown: () => host.callTool("save", {}).then(() => log.push("saved")),
    });
    host.setContext("early", "Set before the handshake.");`;
  const host = await mount(t, `${html}<script type="module">${script}</script>`, () => ({ content: [] }));
  const { page, view, send } = host;
  await host.modelIsTold(/before the handshake/);

  // A message from anyone but the parent is not the host's.
  await view.evaluate(() => postMessage({ jsonrpc: "2.0", method: "ui/notifications/tool-result", params: {} }, "*"));
  await send("sendToolInput", { arguments: { city: "Oslo" } });
  await send("sendHostContextChange", { styles: { css: { fonts: "html { font-family: Hosted }" } } });
  assert.deepEqual(await send("request", { method: "ping" }), {});
  await assert.rejects(
    page.evaluate(() => bridge.listTools({})),
    /Method not found/,
  );
  await send("teardownResource", {});

  assert.deepEqual(await view.evaluate(() => log), [{ city: "Oslo" }, "saved"]);
  assert.equal(await view.evaluate(() => getComputedStyle(document.body).fontFamily), "Hosted");
  await host.assertNoErrors();
});

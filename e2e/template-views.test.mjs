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

/** Mounts html in a frame that is as wide as a phone, unless given a `width`. With `clock`, the test can move time on. */
async function mount(t, html, callTool, { context, capabilities, width = 380, clock } = {}) {
  const page = await newPage(t, browser, { viewport: { width, height: 900 } });
  if (clock) await page.clock.install();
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

/**
 * Starts a template's real server and mounts its view. `app.forward(params, send)` can stand between the view's calls
 * and the server, and `app.reopen()` mounts the view afresh.
 */
async function openApp(t, template, ui) {
  const dir = await createProject(t, { template, server: "node", ui });
  const client = await connect(t, await serveHttp(t, dir, "node"));
  const html = readFileSync(join(dir, "dist/view.html"), "utf8");
  const call = (name, args) => client.callTool({ name, arguments: args });
  const app = {
    call,
    scenarios: scenariosOf(dir),
    show: async (name, args) => app.send("sendToolResult", await call(name, args)),
    async reopen({ viewState = null, width, clock } = {}) {
      await app.assertNoErrors?.();
      await app.page?.close();
      const callTool = (params) => (app.forward ?? ((_, send) => send()))(params, () => client.callTool(params));
      const host = { context: { viewState }, capabilities: { viewState: { maxBytes: 1000 } }, width, clock };
      return Object.assign(app, await mount(t, html, callTool, host));
    },
  };
  return app.reopen();
}

const showScenario = ({ show, scenarios }, index) => show(scenarios[index].tool, scenarios[index].arguments);
const pick = (...ids) => ids.map((id) => ({ id, reason: " " }));

async function assertNoReason({ view }) {
  await view.locator(".reason").first().waitFor({ state: "attached" });
  assert.equal(await view.locator(".reason:visible").count(), 0);
}

for (const ui of ["vanilla", "react"]) {
  test(`the ${ui} starter`, async (t) => {
    const app = await openApp(t, "starter", ui);

    await t.test("follows the host through each state", async () => {
      const { view, send } = app;
      await view.getByText("Loading…").waitFor();
      await send("sendToolCancelled", { reason: "user" });
      await view.getByRole("alert").getByText("cancelled").waitFor();
      await send("sendToolResult", { content: [{ type: "text", text: "The host kept only the text." }] });
      await view.getByText("The host kept only the text.").waitFor();
      await app.show("render_trails", { trails: [{ id: "anvil-ridge", reason: "<img src=x> stays text" }] });
      await view.getByText("<img src=x> stays text").waitFor();

      const textIs = (color) => view.waitForFunction((c) => getComputedStyle(document.body).color === c, color);
      await textIs("rgb(244, 244, 245)");
      await send("sendHostContextChange", { theme: "light" });
      await textIs("rgb(24, 24, 27)");
      await send("sendHostContextChange", { styles: { variables: { "--color-text-primary": "rgb(1, 2, 3)" } } });
      await textIs("rgb(1, 2, 3)");
    });

    await t.test("shows an empty list, the good picks among bad ones, and no empty reason", async () => {
      await app.show("render_trails", { trails: [] });
      await app.view.getByText("No trails to show.").waitFor();
      await app.show("render_trails", { trails: pick("moon", "anvil-ridge", "anvil-ridge") });
      await app.view.getByText("Another trail could not be found.").waitFor();
      assert.equal(await app.view.getByRole("radio", { name: "Anvil Ridge" }).count(), 1);
      await assertNoReason(app);
    });

    await t.test("tells the model of the selection, also when the chat is reopened", async () => {
      await showScenario(app, 0);
      await app.view.getByRole("radio", { name: "Heron Marsh" }).check();
      await app.modelIsTold(/selected Heron Marsh Loop \(ID heron-marsh\)/);
      await app.page.keyboard.press("ArrowDown");
      await app.page.waitForFunction(() => seen.states.at(-1)?.selected === "three-tarns");
      await app.frameFits(".trails");
      assert.deepEqual(await app.send("teardownResource", {}), {});
      await app.modelIsTold(/selected Three Tarns/);

      await showScenario(await app.reopen({ viewState: { selected: "three-tarns" } }), 0);
      await app.view.getByRole("radio", { name: "Three Tarns", checked: true }).waitFor();
      await app.modelIsTold(/selected Three Tarns/);
      await app.assertNoErrors();
    });
  });

  test(`the ${ui} jobs view`, async (t) => {
    const app = await openApp(t, "jobs", ui);
    const { page, view } = await app.reopen({ width: 720 });
    await showScenario(app, 0);
    const card = view.getByRole("article", { name: "Barista at Tarn & Thimble" });
    const applied = /application page of Barista at Tarn & Thimble/;
    const open = /\(ID j172\) open.*mills its own flour/;

    await t.test("takes a double click as one", async () => {
      await card.getByRole("button", { name: "Apply" }).dblclick({ delay: 30 });
      await app.modelIsTold(applied);
      await card.getByRole("button", { name: "View details" }).dblclick({ delay: 30 });
      await app.modelIsTold(applied, open);
      assert.equal(await view.locator("dialog mark").textContent(), "Shifts start at 6 am and end by 2 pm.");

      // On a phone, a card lies under every part of the dialog.
      await page.setViewportSize({ width: 380, height: 900 });
      await view.getByRole("button", { name: "Close" }).dblclick({ delay: 30 });
      await app.modelIsTold(applied);
      assert.equal(await view.getByRole("dialog").count(), 0);
      assert.deepEqual(await page.evaluate(() => seen.links), ["https://jobs.example.com/j172"]);
    });

    await t.test("closes its dialog on Escape and on a click outside", async () => {
      for (const close of [() => page.keyboard.press("Escape"), () => page.mouse.click(3, 3)]) {
        await card.getByRole("button", { name: "View details" }).click();
        await app.modelIsTold(applied, open);
        await close();
        await app.modelIsTold(applied);
        assert.equal(await view.evaluate(() => document.activeElement.ariaLabel), "View details");
      }
    });

    await t.test("shows an empty list, the good picks among bad ones, and no empty reason", async () => {
      await app.show("render_jobs", { jobs: [] });
      await view.getByText("No jobs to show.").waitFor();
      await app.show("render_jobs", { jobs: pick("j106", "j0", "j106") });
      await view.getByText("Another job could not be found.").waitFor();
      assert.equal(await view.getByRole("article").count(), 1);
      await assertNoReason(app);
    });

    await t.test("grows to fit its dialog", async () => {
      await app.frameFits(".jobs");
      const height = await view.evaluate(() => innerHeight);
      await view.getByRole("button", { name: "View details" }).click();
      await page.evaluate(() => Object.assign(seen, { refuseLinks: true }));
      await view.getByRole("dialog").getByRole("button", { name: "Apply" }).click();
      await view.getByRole("alert").getByText("https://jobs.example.com/j106").waitFor();
      await app.frameFits("dialog");
      await view.getByRole("button", { name: "Close" }).click();
      await view.waitForFunction((height) => innerHeight === height, height);
    });

    await t.test("has no job open once its teardown is answered", async () => {
      await showScenario(app, 1);
      await view.locator("mark").getByText("Go services").waitFor();
      await showScenario(app, 0);
      await card.getByRole("button", { name: "View details" }).click();
      await app.modelIsTold(applied, open);
      const context = await page.evaluate(() => bridge.teardownResource({}).then(() => seen.context));
      assert.doesNotMatch(context.join(), open);
      assert.match(context.join(), applied);
      await app.assertNoErrors();
    });
  });

  test(`the ${ui} rooms view`, async (t) => {
    const app = await openApp(t, "rooms", ui);
    const slot = (name) => app.view.getByRole("button", { name });
    const alert = (text) => app.view.getByRole("alert").getByText(text);
    const modelKnows = (pattern) => app.page.waitForFunction((p) => p.test(seen.context.join("\n")), pattern);
    const first = await app.call("render_rooms", app.scenarios[0].arguments);
    const viewState = { room: "birch", day: "Tuesday" };

    /** Mounts the view again with the first result, and waits until it has asked the server. */
    async function reopen(options, result = first) {
      await app.reopen(options);
      await new Promise((asked) => {
        app.forward = (_, send) => send().finally(asked);
        app.send("sendToolResult", result);
      });
      app.forward = undefined;
    }

    await t.test("books by keyboard, once", async () => {
      await reopen();
      await app.view.getByRole("radio", { name: "Aspen" }).focus();
      let calls = 0;
      let release;
      const held = new Promise((resolve) => {
        release = resolve;
      });
      app.forward = (_, send) => {
        calls++;
        return held.then(send);
      };
      for (const key of ["ArrowRight", "Tab", "ArrowRight", "Tab", "Enter", "Enter"])
        await app.page.keyboard.press(key);
      await slot("Tuesday 08:00–09:00, pending").waitFor();
      release();
      await slot("Tuesday 08:00–09:00, yours").and(app.view.locator(":focus")).waitFor();
      await modelKnows(/The user booked Birch \(ID birch\) for Tuesday 08:00–09:00\./);
      await modelKnows(/looking at Birch \(ID birch\) on Tuesday/);
      await app.frameFits(".planner");
      assert.equal(calls, 1);
      assert.deepEqual(await app.page.evaluate(() => seen.states.at(-1)), viewState);
    });

    await t.test("shows the booking as the user's, with the old result and with a new one", async () => {
      await reopen({ viewState });
      await slot("Tuesday 08:00–09:00, yours").waitFor();
      await modelKnows(/The user booked Birch/);
      app.forward = () => Promise.reject(new Error("The server is away."));
      await showScenario(app, 0);
      await app.view.getByText("may be out of date").waitFor();
      await slot("Tuesday 08:00–09:00, yours").waitFor();
    });

    await t.test("cancels a booking", async () => {
      await reopen({ viewState });
      await slot("Tuesday 08:00–09:00, yours").click();
      await slot("Cancel booking").click();
      await slot("Tuesday 08:00–09:00, free").and(app.view.locator(":focus")).waitFor();
      await modelKnows(/The user cancelled Birch \(ID birch\) for Tuesday 08:00–09:00\./);
    });

    await t.test("finds a booking whose answer was lost", async () => {
      await reopen();
      app.forward = async ({ name }, send) => {
        const result = await send();
        if (name === "book_room") throw new Error("The connection was lost.");
        return result;
      };
      await slot("Monday 08:00–09:00, free").click();
      await slot("Monday 08:00–09:00, yours").waitFor();
      await app.modelIsTold(/^The user booked Aspen \(ID aspen\) for Monday 08:00–09:00\.$/);
      assert.equal(await app.view.getByRole("alert").count(), 0);
    });

    await t.test("learns all that a conflict reveals, keeps still, and keeps the notice", async () => {
      // The view is told that the whole of Monday is free, until it tries to book.
      const stale = structuredClone(first);
      stale.structuredContent.rooms[0].free = [{ day: "Monday", start: 8, end: 18 }];
      await app.reopen();
      await new Promise((asked) => {
        app.forward = async () => asked() ?? stale;
        app.send("sendToolResult", stale);
      });
      app.forward = undefined;
      const place = await slot("Monday 17:00").boundingBox();
      await slot("Monday 09:00–10:00, free").click();
      const conflict = alert("Could not book Monday 09:00–10:00 in Aspen: someone else has it.");
      await conflict.waitFor();
      for (const hour of ["09", "10", "14"]) await slot(new RegExp(`Monday ${hour}:00.*taken`)).waitFor();
      await modelKnows(/Someone else booked Aspen \(ID aspen\) for Monday 14:00/);
      assert.deepEqual(await slot("Monday 17:00").boundingBox(), place);

      await slot("Monday 17:00").click();
      await app.view.getByText("Booked for Monday 17:00–18:00.").waitFor();
      assert.ok(await conflict.isVisible());
      await slot("Dismiss").click();
      await conflict.waitFor({ state: "hidden" });
    });

    await t.test("says what it could not book when the server is down, fails or hangs", async () => {
      await reopen({ clock: true });
      const late = [];
      for (const [hour, forward] of [
        [11, () => Promise.reject(new Error("connect ECONNREFUSED"))],
        [12, () => ({ isError: true, content: [{ type: "text", text: "HTTP 500" }] })],
        [13, (_, send) => new Promise((resolve) => late.push(() => resolve(send())))],
      ]) {
        app.forward = forward;
        await slot(`Monday ${hour}:00`).click();
        if (hour === 13) await app.page.clock.runFor(20_100);
        const failure = new RegExp(`Could not book Monday ${hour}:00.* could not confirm`);
        await alert(failure).waitFor();
        await modelKnows(failure);
      }
      assert.doesNotMatch(await app.view.locator("main").innerText(), /ECONNREFUSED|500|Booking/);

      late[0]();
      await slot("Monday 13:00–14:00, yours").waitFor();
      await modelKnows(/The user booked Aspen \(ID aspen\) for Monday 13:00/);
      assert.equal(await alert("Monday 13:00").count(), 0);
    });

    await t.test("shows a repeated room once, and a long day legibly at 320 px", async () => {
      const result = await app.call("render_rooms", { rooms: pick("cedar", "attic", "cedar") });
      Object.assign(result.structuredContent, { opens: 7, closes: 22 });
      await reopen({ width: 320 }, result);
      await app.view.getByText("Another room could not be found.").waitFor();
      assert.equal(await app.view.getByRole("radio", { name: "Cedar" }).count(), 1);
      await assertNoReason(app);
      for (const hour of ["10", "11"]) await slot(`Monday ${hour}:00`).click();
      await modelKnows(/booked Cedar.*10:00–11:00\.\n.*booked Cedar.*11:00–12:00/);

      await app.frameFits(".planner");
      const fit = await app.view
        .locator(".slot")
        .evaluateAll((all) =>
          all.map((s) => s.scrollWidth <= s.clientWidth && s.offsetWidth >= 44 && s.offsetHeight === 48),
        );
      assert.deepEqual(fit, Array(15).fill(true));
      await app.show("render_rooms", { rooms: [] });
      await app.view.getByText("No rooms to show.").waitFor();
      await app.assertNoErrors();
    });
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

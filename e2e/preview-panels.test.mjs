// The panels and the stage say only what is so, of the frame on show, in a small window too.
import assert from "node:assert/strict";
import test from "node:test";
import { puppet, testApp, text } from "./preview/app.mjs";
import { eventually, open, show } from "./preview/driver.mjs";
import { tempDir } from "./support.mjs";

const LAPTOP = { viewport: { width: 1280, height: 720 } };

/** Whether all of an element is within the window, and within each box around it that clips. */
const isInSight = (locator) =>
  locator.evaluate(
    (element) =>
      new Promise((resolve) =>
        new IntersectionObserver(([{ intersectionRatio }]) => resolve(intersectionRatio > 0.99)).observe(element),
      ),
  );

test("a tall view that was scrolled comes back at the same place, and is not taken for one without a size", async (t) => {
  const jobs = ["j101", "j102", "j103", "j104", "j105", "j106"].map((id) => ({ id, reason: "It is nearby." }));
  const args = ["--demo", "--call", `render_jobs=${JSON.stringify({ jobs })}`];
  const { page, control, problems, view, press } = await open(t, args, { cwd: tempDir(t), ...LAPTOP });
  const stage = page.locator(".stage");
  const height = () => page.locator("iframe").evaluate((frame) => frame.offsetHeight);
  const scrollToEnd = async () => {
    await eventually(
      async () => (await height()) > 600 && view.getByRole("button", { name: "View details" }).count(),
      6,
    );
    await control("Width").fill("240");
    await eventually(async () => (await height()) > 800, true);
    await stage.evaluate((element) => element.scrollTo(0, 250));
  };
  await scrollToEnd();
  await control("Host").selectOption("claude");
  await problems.getByText("checking", { exact: true }).waitFor();
  await problems.getByText("checking", { exact: true }).waitFor({ state: "detached" });
  assert.doesNotMatch(await problems.innerText(), /sizing/);
  assert.equal(await stage.evaluate((element) => element.scrollTop), 250);

  await press("Call");
  await eventually(
    async () => [await stage.evaluate((element) => element.scrollTop), (await height()) > 800],
    [0, true],
  );
});

test("Model sees follows the frame in use, and the one that is left", async (t) => {
  const tell = (name) =>
    `<button onclick='request("ui/update-model-context", { content: ${JSON.stringify(text(`${name} is chosen`))} })'>${name}</button>`;
  const { control, frame, model, view, page } = await show(t, { html: puppet({ body: tell("Gull") + tell("Tern") }) });
  const context = async () => (await model.innerText()).match(/Model context.*|\w+ is chosen/g);
  await view.getByText("Gull").click();
  await control("Both").check();
  await eventually(context, ["Model context, light frame", "Gull is chosen"]);
  await frame(1).getByText("Tern").click();
  await eventually(context, ["Model context, dark frame", "Tern is chosen"]);
  await control("Dark").check();
  await eventually(context, ["Model context", "Tern is chosen"]);

  await control("Both").check();
  await eventually(
    () => page.locator("iframe").evaluateAll((all) => all.map(({ title }) => title)),
    ["View, light", "View, dark"],
  );
  await control("Light").check();
  await eventually(context, ["Model context"]);
});

test("a message can be found, read whole and copied while others pour in", async (t) => {
  const app = testApp();
  app.results.show.structuredContent = { log: "wave ".repeat(36_000) };
  const permissions = ["clipboard-read", "clipboard-write"];
  const { page, region, control, inView, press } = await show(t, app, {
    viewport: { width: 1280, height: 800 },
    permissions,
  });
  const [log, rows] = [region("Messages").getByRole("log"), region("Messages").locator("details")];
  assert.ok((await log.boundingBox()).height > 150);

  await rows.getByText("tool-result").click();
  await inView(`for (let i = 0; i < 3000; i++) notify("notifications/message", { level: "info", data: { i } })`);
  await region("Messages")
    .getByText(/of 3,0\d\d/)
    .waitFor();
  assert.ok(await isInSight(page.getByRole("button", { name: "Copy" })));
  await press("Copy");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.deepEqual(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).params, app.results.show);
  await page.getByRole("button", { name: /^Show all 180,\d{3} characters$/ }).click();
  assert.deepEqual(JSON.parse(await rows.locator(".text").innerText()).params, app.results.show);

  await press("Show the latest");
  assert.ok(await isInSight(rows.last()));
  assert.equal(await rows.count(), 1000);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await rows.getByText('"i": 2999').waitFor();
  for (const filter of ['"i":137}', '"i": 137 }']) {
    await control("Filter messages").fill(filter);
    assert.equal(await rows.count(), 1);
  }
  await control("Filter messages").fill("notifications/message");
  await eventually(async () => {
    await log.evaluate((element) => element.scrollTo(0, 0));
    return rows.count();
  }, 1000);
  await press("Enlarge Messages");
  assert.ok((await log.boundingBox()).height > 500);
});

test("no frame is cut and no list is hidden, at 1280 by 720 or at 900 px", async (t) => {
  const app = testApp({ html: puppet({ body: '<p style="width: 600px">Quay</p>', onResult: "params.boats.length;" }) });
  app.tools[0].description = "Counts the boats in the harbour. ".repeat(30);
  app.results.show.content = text("Three boats are in the harbour. ".repeat(60));
  app.tools.push(...Array.from({ length: 12 }, (_, n) => ({ name: `tool_${n}`, inputSchema: { type: "object" } })));
  const { page, control, problems, model, region, request, frame } = await show(t, app, LAPTOP);
  await request("ui/update-model-context", { content: text("Gull is chosen") });
  await problems.getByText("view-error").waitFor();
  assert.ok(await isInSight(model.getByText("Gull is chosen")));
  assert.ok(await isInSight(region("History").getByRole("listitem").first()));

  const drawnWidths = async () => {
    const frames = await page.locator("iframe").all();
    return Promise.all(
      frames.map(async (each) => (await isInSight(each)) && Math.round((await each.boundingBox()).width)),
    );
  };
  await control("Both").check();
  await frame(1).getByText("Three boats").waitFor();
  await eventually(drawnWidths, [380, 380]);
  await page.setViewportSize({ width: 900, height: 720 });
  await eventually(async () => (await drawnWidths()).map((width) => width > 150), [true, true]);
  await page
    .getByText(/drawn at \d+% to fit/)
    .first()
    .waitFor();
  assert.equal(
    await frame(1)
      .locator("html")
      .evaluate(() => innerWidth),
    380,
  );
  await control("Light").check();
  await eventually(() => page.locator("iframe").count(), 1);
  await eventually(drawnWidths, [380]);
  await eventually(() => problems.getByRole("status").locator(".badge").count(), 3);
  assert.ok(await isInSight(control("Enlarge Problems")));
  assert.deepEqual(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
    [900, 720],
  );
});

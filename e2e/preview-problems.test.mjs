// Problems says what lint says of the same call, once it knows, and in the right place.
import assert from "node:assert/strict";
import test from "node:test";
import { puppet, readOnly, testApp } from "./preview/app.mjs";
import { eventually, listen, open, show } from "./preview/driver.mjs";
import { run, tempDir } from "./support.mjs";

/** The messages that Problems lists, by rule. */
const listed = async (problems) =>
  Object.fromEntries(
    await problems
      .locator(".problem")
      .evaluateAll((all) => all.map((each) => ["code", ".text"].map((part) => each.querySelector(part).textContent))),
  );

test("Problems has lint's findings on a call, in lint's words", async (t) => {
  const html = puppet({
    body: `<p id="ticket" style="color: light-dark(#bbb, #ddd); width: 600px">Tickets are sold on board</p>
      <button onclick="boat.textContent = window.skipper; ticket.hidden = true">Who sails?</button> <p id="boat"></p>`,
    onResult: "window.skipper = params._meta?.skipper;",
    script: `addEventListener("message", ({ data }) => {
      const { theme } = data.result?.hostContext ?? data.params ?? {};
      if (theme) document.documentElement.style.colorScheme = theme;
    });`,
  });
  const app = readOnly(testApp({ html, ui: { permissions: { camera: true } } }));
  app.results.show._meta = { skipper: "Morag Sinclair" };
  const { view, problems, server, control } = await show(t, app);
  const { stdout } = await run(["lint", "--offline", "--format", "json", "--host", "spec", server.url]);
  // What lint finds by varying the call, such as by changing the theme, takes the preview's controls.
  const findings = JSON.parse(stdout).findings.filter(({ variation }) => !variation);
  const linted = Object.fromEntries(findings.map(({ rule, message }) => [rule, message]));
  for (const rule of ["invalid-meta", "contrast", "overflow", "hidden-data", "silent-interaction"])
    assert.ok(rule in linted, rule);

  await problems.getByText("Checking…").waitFor({ state: "detached" });
  await view.getByText("Who sails?").click();
  await eventually(() => listed(problems), linted);

  await control("Width").fill("700");
  await eventually(async () => "overflow" in (await listed(problems)), false);
});

test("the values that the chosen host keeps from its model are listed, and can be highlighted", async (t) => {
  const html = puppet({
    body: '<p id="berth"></p><ul id="tides"></ul><button id="share">Share</button>',
    onResult: `berth.textContent = params.structuredContent.berth;
      tides.innerHTML = params._meta.tides.map((tide) => "<li>" + tide.toLocaleString("en-US")).join("");
      share.onclick = () => request("ui/update-model-context", { structuredContent: params._meta });`,
  });
  const app = testApp({ html });
  Object.assign(app.results.show, {
    structuredContent: { berth: "Gannet Point" },
    _meta: { tides: [1984, 2057, 3909] },
  });
  const { problems, inView, view, control, model } = await show(t, app, { args: ["--host", "claude"] });
  const marked = () => inView("[...CSS.highlights.values()].flatMap((ranges) => [...ranges].map(String)).sort()");
  const share = async () => {
    await view.getByText("Gannet Point").waitFor();
    await view.getByText("Share").click();
  };
  const tides = ["1,984", "2,057", "3,909"];
  await share();
  await model.getByText("Not given to the model by Claude: structuredContent.", { exact: true }).waitFor();
  await problems.getByLabel("Highlight in the view").check();
  await eventually(marked, [...tides, "Gannet Point"]);
  await problems.getByText("hidden-data").first().waitFor();
  await problems.getByLabel("Highlight in the view").uncheck();
  await eventually(marked, []);

  // Goose takes no context update. Whether its model gets structuredContent is not known.
  await control("Host").selectOption("goose");
  await eventually(() => inView("'updateModelContext' in received[0].result.hostCapabilities"), false);
  await share();
  await problems.getByText("Checking…").waitFor({ state: "detached" });
  await eventually(async () => (await problems.locator(".chips li").allInnerTexts()).toSorted(), tides);
});

test("what a person does is named as lint names it, by keyboard too", async (t) => {
  const fail = (words) => `"throw new Error('${words}')"`;
  const html = puppet({
    body: `<input aria-label="Boat" oninput=${fail("no boat")}>
      <select aria-label="Quay" onchange=${fail("no quay")}><option>North<option>South</select>
      <button onclick=${fail("no wind")}>Sail</button>`,
  });
  const { page, view, problems } = await show(t, { html });
  await view.getByLabel("Boat").click();
  for (const key of ["G", "Tab", "ArrowDown", "Tab", "Enter"]) await page.keyboard.press(key);
  for (const deed of [/a change of "Boat".*no boat/, /a change of "Quay".*no quay/, /a click on "Sail".*no wind/]) {
    await problems.getByText(deed).waitFor();
  }
});

test("an error result and a cancellation are judged as lint's variations are", async (t) => {
  const html = puppet({ onResult: "params.structuredContent.berth;" }).replace("Waiting", "Loading…");
  const { control, problems } = await show(t, { html });
  for (const [outcome, message] of [
    ["error", /^after an error result the view throws TypeError/],
    ["cancelled", /^after the call is cancelled the view /],
  ]) {
    await control("Result").selectOption(outcome);
    await problems.getByText(message).waitFor();
    assert.deepEqual(Object.keys(await listed(problems)), ["error-state"]);
  }
});

test("Problems says that it is checking until it has a verdict, however slow the load", async (t) => {
  const held = [];
  const origin = await listen(t, (_, response) => held.push(response));
  const html = puppet({ body: `<script src="${origin}/slow.js"></script>` });
  const { page, problems, press } = await show(t, { html, ui: { csp: { resourceDomains: [origin] } } }, { until: "" });
  await page.getByText("Waiting for ui/initialize.").waitFor();
  await page.waitForTimeout(3500); // longer than a view that has loaded is given
  assert.match(await problems.innerText(), /Checking…/);
  assert.doesNotMatch(await problems.innerText(), /handshake|none/);
  for (const response of held) response.end();
  await problems.getByText("Checking…").waitFor({ state: "detached" });
  assert.doesNotMatch(await problems.innerText(), /handshake/);

  await press("Tear down");
  await problems.getByText("the view has been removed").waitFor();
});

test("an exception is placed on its true line, after a script that did not load and inside JSON.parse", async (t) => {
  const origin = await listen(t, (_, response) => response.writeHead(404).end());
  const project = { version: 1, views: [{ entry: "index.html" }], bundle: { allowOrigins: [origin] } };
  const innocent = Array.from({ length: 40 }, (_, n) => `console.debug("line ${n}");\n`).join("");
  for (const [before, expected] of [
    ["", [/JSON/, /main\.js:41:/]],
    [`<script src="${origin}/chart.js"></script>`, [/the script \S+chart\.js did not load/, /main\.js:41:/]],
  ]) {
    const cwd = tempDir(t, {
      "mcpapp.json": JSON.stringify(project),
      "index.html": puppet({ body: `<p>é😀</p>${before}<script type="module" src="./main.js"></script>` }),
      "main.js": `${innocent}${before ? "new Chart(document.title);" : "JSON.parse(document.title);"}\n${innocent}`,
    });
    const { problems } = await open(t, [], { cwd });
    await problems.getByText("view-error").waitFor();
    for (const pattern of expected) assert.match(await problems.innerText(), pattern);
  }
});

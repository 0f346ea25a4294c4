// Recording a scenario in the preview, and playing it there and in lint.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { puppet, readOnly, testApp, text } from "./preview/app.mjs";
import { eventually, open, serve } from "./preview/driver.mjs";
import { run, tempDir } from "./support.mjs";
import { createProject, scenariosOf } from "./templates.support.mjs";

/** Presses Record, and waits for the view that is started for it. */
async function record({ press, inView, view }, ready) {
  await view.getByText(ready).waitFor();
  await inView("window.isOld = true");
  await press("Record");
  await eventually(() => inView("window.isOld"), undefined);
  await view.getByText(ready).waitFor();
}

async function expect({ page, press }, kind, choice) {
  await press("Expect…");
  await page.getByRole("radio", { name: kind, exact: true }).check();
  await page.getByRole("radio", { name: choice }).check();
  await press("Add");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

async function save({ page, press, control }, name) {
  await press("Save…");
  await control("Scenario name").fill(name);
  await press("Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test("a recorded booking passes in every host with no write, until the view books the wrong hour", async (t) => {
  const cwd = await createProject(t, { template: "rooms", server: "node", ui: "vanilla" });
  const edit = (file, from, to) =>
    writeFileSync(join(cwd, file), readFileSync(join(cwd, file), "utf8").replace(from, to));
  const logBooking = 'process.getBuiltinModule("fs").appendFileSync("bookings.json", JSON.stringify(slot));';
  edit("server/server.ts", "const { name, when } = calendar.setBooked", `${logBooking} $&`);
  const file = join(cwd, "mcpapp.json");
  const before = readFileSync(file, "utf8");
  const call = 'render_rooms={"rooms": [{"id": "birch", "reason": "It has a screen."}]}';
  const preview = await open(t, ["--call", call], { cwd });
  const { view, press, region, control } = preview;

  await record(preview, "Pick an hour");
  await view.getByRole("button", { name: "Monday 08:00" }).click();
  await view.getByText("Booked for Monday").waitFor();
  await expect(preview, "Call", /book_room/);
  await expect(preview, "Text", /Booked for Monday/);
  await save(preview, "book Birch");
  const { steps, stubs } = scenariosOf(cwd).at(-1);
  const booking = { room: "birch", day: "Monday", hour: 8 };
  assert.deepEqual(steps.slice(1), [
    { expectCall: "book_room", arguments: booking },
    { expectText: "Booked for Monday 08:00–09:00." },
  ]);
  assert.equal(stubs.book_room.structuredContent.start, 8);
  for (const comment of before.match(/\/\/ .*/g)) assert.ok(readFileSync(file, "utf8").includes(comment));

  const play = (...args) => run([...args, "--scenario", "book Birch", "--format", "json"], { cwd });
  const passed = await play("lint", "--host", "all");
  assert.equal(passed.status, 0, passed.stdout + passed.stderr);

  edit("ui/main.ts", "book(slot)", "book({ ...slot, hour: slot.hour + 1 })");
  const failed = await play("run"); // as lint, without exploring
  const { message } = JSON.parse(failed.stdout).findings.find(({ rule }) => rule === "expectation");
  assert.equal(failed.status, 1);
  assert.match(message, /^step 2, expect a call of "book_room" .* fails: in the view's call, hour is 9, not 8$/);
  await eventually(() => preview.page.locator(":focus").textContent(), "Play");
  // The view asks the server as it loads, so the hour must be free again for the steps to be played.
  await view.getByRole("button", { name: "Monday 08:00–09:00, yours" }).click();
  await view.getByRole("button", { name: "Cancel booking" }).click();
  await view.getByText("Cancelled Monday").waitFor();
  await press("Play");
  const failure = await region("Steps").getByRole("alert").textContent();
  assert.ok(message.endsWith(failure), failure);

  const status = region("Steps").getByRole("status");
  await control("Width").fill("600");
  edit("ui/main.ts", "{ ...slot, hour: slot.hour + 1 }", "slot");
  await status.getByText("0 of 3").waitFor();
  assert.equal(await control("Width").inputValue(), "600", "a rebuild leaves the controls alone");
  await press("Step");
  await status.getByText("1 of 3").waitFor();
  assert.equal(await control("Width").inputValue(), "380");
  await press("Tear down");
  await view.getByText("Pick an hour").waitFor({ state: "detached" });
  await press("Play");
  await status.getByText("passed").waitFor();
  await control("Text only").check();
  await region("Steps").waitFor({ state: "hidden" });
  await control("Text only").uncheck();
  await press("Step");
  await status.getByText("1 of 3").waitFor();
  edit("mcpapp.json", "book Birch", "renamed");
  await region("Steps").waitFor({ state: "hidden" });
  assert.equal(readFileSync(join(cwd, "bookings.json"), "utf8"), JSON.stringify(booking), "only the recorded one");
});

const FORM = puppet({
  body: `<form id="order">
      <label>Name <input name="name"></label>
      <label>Password <input name="password" type="password"></label>
      <button type="button" onclick="order.password.type = 'text'">Show</button>
      <label>Card <input name="card" autocomplete="billing cc-number"></label>
      <input name="pin" type="password" value="hunter-prefilled" aria-label="PIN" tabindex="-1">
      <label>Size <select name="size"><option>Small<option>Large</select></label>
      <label>Crew <input name="crew" type="range" max="9" value="2"></label>
      <label><input name="insured" type="checkbox"> <span>Insured</span></label>
      <label><input name="tide" type="radio" value="high" checked> High</label>
      <label><input name="tide" type="radio" value="low"> Low</label>
    </form>
    <p draggable="true" id="boat">Dinghy</p>
    <p ondragover="event.preventDefault()" ondrop="this.append(' holds it')">Berth</p>
    <ul>${["Ann", "Abe"].map((who) => `<li><b>A</b> <span>${who}</span> <button onclick="help.showModal()">Help</button>`).join("")}</ul>
    <dialog id="help">Ask the harbour master</dialog>
    <button onclick="request('tools/call', { name: 'search' })">Look</button>`,
  script: `order.name.onkeydown = async ({ key }) => {
      if (key !== "Enter") return;
      const all = Object.fromEntries(new FormData(order));
      const args = { ...all, card: all.card.replaceAll(" ", ""), basic: btoa(all.password) };
      const answer = await request("tools/call", { name: "refresh", arguments: args });
      result.textContent = answer.result.content[0].text;
    };
    new ResizeObserver(() => notify("ui/notifications/size-changed", { height: 480 })).observe(document.body);`,
});

test("each kind of input becomes one step that replays, no secret is kept, and a write with no stub is asked about", async (t) => {
  const app = readOnly(testApp({ html: FORM }));
  app.results.refresh = {
    content: text("Ordered."),
    structuredContent: { echo: "hunter2!x paid by 5555444433331111" },
  };
  const server = await serve(t, app);
  const cwd = tempDir(t);
  const questions = [];
  const prepare = (page) =>
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => questions.push(payload)));
  const preview = await open(t, [server.url], { cwd, prepare, locale: "en-US" });
  const { page, view, press, region, control } = preview;
  const type = async (label, keys) => {
    await view.getByLabel(label).click();
    await page.keyboard.type(keys);
  };

  await record(preview, "Three boats");
  assert.ok(await control("Both").isDisabled(), "a second frame would not be recorded");
  await type("Name", "Ada");
  await view.getByText("Show").click();
  await type("Password", "hunter2!x");
  await type("Card", "5555 4444 3333 1111");
  for (const key of ["Tab", "ArrowDown", "Tab", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await view.getByText("Insured").click();
  for (const key of ["Tab", "ArrowDown"]) await page.keyboard.press(key);
  await view.getByText("Dinghy").dragTo(view.getByText("Berth"));
  await view.getByText("Help").last().click();
  await page.keyboard.press("Escape");
  await view.getByText("Look").click();
  await press("Remove step 12");
  await view.getByLabel("Name").press("Enter");
  await view.getByText("Ordered.").waitFor();
  await control("Width").fill("500");
  await control("Width").fill("520");
  await expect(preview, "Call", /refresh/);
  await expect(preview, "Text", "Berth holds it");
  await expect(preview, "Model", /Three boats/);
  await save(preview, "order");

  const [{ steps, stubs }] = scenariosOf(cwd);
  assert.deepEqual(steps, [
    { fill: "Name", with: "Ada" },
    { click: "Show" },
    { fill: "Password", with: "Plum-harbour-42" },
    { fill: "Card", with: "4242424242424242" },
    { select: "Size", option: "Large" },
    { fill: "Crew", with: "4" },
    { click: "Insured" },
    { click: "Low" },
    { drag: "Dinghy", to: "Berth" },
    { click: { name: "Help", within: "Abe" } },
    { press: "Escape" },
    { click: "Name" },
    { press: "Enter" },
    { host: { width: 520 } },
    { expectCall: "refresh", arguments: { name: "Ada", size: "Large", crew: "4" } },
    { expectText: "Berth holds it" },
    { expectModel: "Three boats are in the harbour." },
  ]);
  assert.deepEqual(Object.keys(stubs), ["refresh"]);
  assert.equal(stubs.refresh.structuredContent.echo, "Plum-harbour-42 paid by 4242424242424242");
  const leaks = questions.filter((question) => /hunter|5555 ?4/.test(question));
  assert.deepEqual(
    leaks.map((question) => JSON.parse(question).body.params?.name),
    ["refresh"],
    "only the view's own call has them",
  );

  const status = region("Steps").getByRole("status");
  server.calls.length = 0;
  await page.getByRole("radio", { name: "Both" }).check();
  await press("Step");
  await status.getByText("1 of 17").waitFor();
  assert.ok(await page.getByRole("radio", { name: "Light" }).isChecked(), "steps are played in one frame");
  assert.equal(await view.getByLabel("Name").inputValue(), "Ada");
  await press("Play");
  await status.getByText("passed").waitFor();
  await view.getByText("Look").click();
  await press("Refuse");
  assert.deepEqual(server.calls, []);
  await view.getByText("Look").click();
  await press("Send to the server");
  await eventually(() => server.calls.map(({ name }) => name), ["search"]);

  const played = await run(["run", "--scenario", "order"], { cwd });
  assert.doesNotMatch(played.stdout + played.stderr, /\[expectation\]/);
  assert.match(played.stdout, /Ordered\./);
});

const NOTE = puppet({
  body: `<label>New password <input type="password"></label>
    <label>Note <textarea onkeyup="count.value = value.length"></textarea></label>
    <label>Tag <input onchange="result.append(' Tagged')"></label> <output id="count"></output>
    <button onclick="request('tools/call', { name: 'search' })">Look</button>
    <button onclick="request('tools/call', { name: 'refresh' })">Set password</button>`,
});

test("a recording keeps what was done, once, however hastily it is made and saved", async (t) => {
  const app = readOnly(testApp({ html: NOTE }));
  const server = await serve(t, app);
  const cwd = tempDir(t);
  const preview = await open(t, [server.url], { cwd, locale: "en-US" });
  const { page, view, press, region, control } = preview;
  const radio = (name) => page.getByRole("radio", { name, exact: true });
  const pressTwice = (name) => page.getByRole("button", { name, exact: true }).dblclick();

  await view.getByText("Three boats").waitFor();
  let answer;
  app.gate = new Promise((resolve) => {
    answer = resolve;
  });

  await record(preview, "Three boats");
  await view.getByText("Look").click();
  await eventually(() => server.calls.at(-1).name, "search");
  await press("Tear down");
  await page.getByText("Recording has stopped").waitFor();
  await save(preview, "cut short");

  await press("Right column");
  await page.getByRole("button", { name: "More" }).click();
  await page.getByLabel("opposite").check();
  await page.keyboard.press("Escape");
  await record(preview, "Three boats");
  await view.getByLabel("New password").pressSequentially("password");
  await view.getByLabel("Note").pressSequentially("a\nb\n");
  await radio("Dark").check();
  await view.getByLabel("Note").press("c");
  await view.getByLabel("Tag").pressSequentially("d");
  await control("Width").focus();
  await page.getByText("press Tab").waitFor();
  await control("Latency").selectOption("1 s");
  await view.getByText("Look").click();
  await view.getByText("Set password").click();
  await press("Remove step 7");
  await eventually(() => server.calls.length, 4);
  await control("Latency").selectOption("None");

  await press("Expect…");
  await radio("Call").check();
  await eventually(() => page.getByRole("radiogroup", { name: "Choices" }).textContent(), "refresh");
  await control("The tool, and any of its arguments").fill(" ");
  await press("Add");
  await control("The tool, and any of its arguments").fill("refresh");
  await pressTwice("Add");
  await press("Save…");
  await control("Scenario name").fill("note");
  await pressTwice("Save");
  await page.getByText("Waiting for the answer of refresh").waitFor();
  answer();
  await page.getByText('Saved as "note"').waitFor();

  const [cutShort, { steps, stubs }, ...others] = scenariosOf(cwd);
  assert.equal(cutShort.stubs, undefined, "a call that was never answered has no stub");
  assert.deepEqual(others, []);
  assert.deepEqual(stubs, { refresh: app.results.refresh });
  assert.deepEqual(steps, [
    { fill: "New password", with: "Plum-harbour-42" },
    { fill: "Note", with: "a\nb\n" },
    { host: { theme: "dark" } },
    { fill: "Note", with: "a\nb\nc" },
    { fill: "Tag", with: "d" },
    { press: "Tab" },
    { click: "Set password" },
    { expectCall: "refresh" },
  ]);
  await eventually(() => region("Scenarios").locator("[aria-current]").textContent(), "note");
  await press("Replay");
  await region("History")
    .getByRole("button", { name: /note #2/ })
    .waitFor();
  await press("Play");
  await eventually(() => radio("Light").isChecked(), true);
  await page.getByText("passed", { exact: true }).waitFor();
  await view.getByText("Tagged").waitFor();
  assert.equal(await view.locator("#count").textContent(), "5");
});

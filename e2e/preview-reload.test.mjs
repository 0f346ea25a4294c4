// A day's work with the preview open: edits, mistakes and crashes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { puppet, readOnly, testApp, text, VIEW } from "./preview/app.mjs";
import { eventually, open, serve, show, stdioServer } from "./preview/driver.mjs";
import { mcpapp, start, tempDir } from "./support.mjs";

/** Opens a project whose server holds a stale copy of its view. */
async function openProject(t, app = testApp()) {
  const project = {
    version: 1,
    views: [{ entry: "ui/index.html", out: "dist/view.html", uri: VIEW }],
    server: { command: stdioServer("app.json"), watch: ["app.json"] },
    scenarios: [{ name: "harbour", tool: "show" }],
  };
  const cwd = tempDir(t, {
    "mcpapp.json": JSON.stringify(project),
    "app.json": JSON.stringify(readOnly(app)),
    "ui/index.html": puppet({ body: '<h1></h1><script type="module" src="./main.ts"></script>' }),
    "ui/main.ts": heading("First draft"),
  });
  const preview = await open(t, [], { cwd });
  await preview.view.getByText("Three boats").waitFor();
  return { ...preview, project, app, cwd, save: (file, content) => writeFileSync(join(cwd, file), content) };
}

const heading = (words) => `document.querySelector("h1")!.textContent = "${words}";\n`;
const withTool = (name) =>
  testApp({
    tools: [...testApp().tools, { name, inputSchema: { type: "object" } }],
    results: { ...testApp().results, [name]: { content: [] } },
  });

test("an edit replays the call with the controls kept, and a build error shows until it is mended", async (t) => {
  const { page, view, control, save, inView, cwd, sent } = await openProject(t);
  await control("Dark").check();
  await control("Width").fill("500");
  save("ui/main.ts", heading("Second draft"));
  await view.getByText("Second draft").waitFor();
  await view.getByText("Three boats").waitFor();
  assert.deepEqual(await inView("[innerWidth, received[0].result.hostContext.theme]"), [500, "dark"]);
  assert.ok(sent.some(({ method }) => method === "ui/resource-teardown"));

  const output = readFileSync(join(cwd, "dist/view.html"), "utf8");
  const alert = page.getByRole("alert").filter({ hasText: "The build failed" });
  save("ui/main.ts", "const = 1;\n");
  assert.match(await alert.innerText(), /ui\/main\.ts:1:7/);
  await view.getByText("Second draft").waitFor();
  assert.equal(readFileSync(join(cwd, "dist/view.html"), "utf8"), output);

  save("ui/main.ts", heading("Third draft"));
  await view.getByText("Third draft").waitFor();
  assert.equal(await alert.count(), 0);
});

test("a view that spins leaves the page alive, and the next edit replaces it", async (t) => {
  const { view, save, control, model } = await openProject(t);
  save("ui/main.ts", `addEventListener("message", ({ data }) => { while (data.method?.endsWith("tool-result")); });`);
  await model.page().getByText("the view has stopped responding").waitFor();
  await control("Dark").check();
  save("ui/main.ts", heading("Unstuck"));
  await view.getByText("Unstuck").waitFor();
});

test("a change to the server restarts it and calls again, unless the tool writes", async (t) => {
  const { page, view, save, app, model, control } = await openProject(t);
  app.results.show.content = text("Nine boats now.");
  save("app.json", JSON.stringify(app));
  await view.getByText("Nine boats now.").waitFor();

  Object.assign(app.tools[0], { description: "Sinks a boat.", annotations: { destructiveHint: true } });
  app.results.show.content = text("Eight boats now.");
  save("app.json", JSON.stringify(app));
  await model.getByText("Sinks a boat.").waitFor();
  await model.getByText("Nine boats now.").waitFor();

  const describeInput = (properties) => {
    app.tools[0].inputSchema = { type: "object", properties };
    save("app.json", JSON.stringify(app));
  };
  describeInput({ boat: { type: "string" } });
  await control("boat").pressSequentially("Gll");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  describeInput({ berth: { type: "string" }, boat: { type: "string" } });
  await control("berth").waitFor();
  await page.keyboard.type("u");
  assert.equal(await control("boat").inputValue(), "Gull", "typing goes on in a form that is drawn anew");

  app.tools[0].name = "renamed";
  save("app.json", JSON.stringify(app));
  await page.getByText("The server does not list this tool").waitFor();
});

test("the project file is followed, and a mistake in it loses nothing", async (t) => {
  const { page, view, save, project, region, press, control } = await openProject(t);
  save("mcpapp.json", JSON.stringify({ ...project, scenarois: [] }));
  await page.getByRole("alert").getByText('did you mean "scenarios"').waitFor();
  await region("Scenarios").getByText("harbour").waitFor();
  await press("Save as scenario");
  await control("Scenario name").fill("quay");
  await press("Save");
  assert.match(await page.locator("dialog [role=alert]:not(:empty)").textContent(), /^mcpapp\.json:1:\d+: unknown key/);
  await press("Cancel");

  project.scenarios[0].result = { content: text("A canned harbour.") };
  save("mcpapp.json", JSON.stringify(project));
  await view.getByText("A canned harbour.").waitFor();
  assert.equal(await page.getByRole("alert").filter({ hasText: "scenarios" }).count(), 0);
});

test("a tool that writes is not called again by an edit to its scenario, or after it was cancelled", async (t) => {
  const app = testApp(); // with no annotations, a tool is taken to write
  const server = await serve(t, app);
  const project = (name, boat) =>
    JSON.stringify({
      version: 1,
      views: [{ out: "view.html", uri: VIEW }],
      server: { url: server.url },
      scenarios: [
        { name: "sink", tool: "show", arguments: { boat } },
        { name, tool: "search" },
      ],
    });
  const cwd = tempDir(t, { "mcpapp.json": project("look", 1), "view.html": puppet() });
  const { view, press, region, inView } = await open(t, [], { cwd });
  const editView = async (words) => {
    writeFileSync(join(cwd, "view.html"), puppet({ body: words }));
    await view.getByText(words).waitFor();
  };
  await press("sink");
  await view.getByText("Three boats").waitFor();
  writeFileSync(join(cwd, "mcpapp.json"), project("look again", 2));
  await region("Scenarios").getByText("look again").waitFor();
  await editView("Second draft");
  await view.getByText("Three boats").waitFor();
  assert.equal(server.calls.length, 1);

  app.gate = new Promise(() => {});
  await press("sink");
  await eventually(() => server.calls.length, 2);
  await press("Cancel");
  await editView("Third draft");
  await eventually(() => inView(`heard("tool-cancelled").length`), 1);
  assert.equal(server.calls.length, 2);
});

test("a server that dies mid-call is reported with its stderr, and can be started again", async (t) => {
  const { page, view, inView, press, process } = await openProject(t, withTool("crash"));
  const { error } = await inView(`request("tools/call", { name: "crash" })`);
  assert.match(error.message, /exit status 3/);
  assert.doesNotMatch(error.message, /tide table/, "the server's stderr is not the view's to read");
  const alert = page.getByRole("alert").filter({ hasText: "The server has stopped" });
  assert.match(await alert.innerText(), /panic: the tide table is missing/);
  await process.printed(/the tide table is missing/);

  await press("Restart server");
  await alert.waitFor({ state: "detached" });
  await eventually(
    async () => (await inView(`request("tools/call", { name: "refresh" })`)).result.content,
    text("Four boats now."),
  );
  await view.getByText("Three boats").waitFor();
});

test("a flood on stderr leaves its end in a bounded log", async (t) => {
  const { inView, press, region } = await openProject(t, withTool("flood"));
  await inView(`request("tools/call", { name: "flood" })`);
  await press("Server stderr");
  await region("Server stderr").getByText("the flood is over").waitFor();
  await region("Server stderr").getByText("100,002 lines").waitFor();
  assert.equal(await region("Server stderr").getByRole("log").locator("> *").count(), 1000);
});

test("a build command that never exits has its view shown, and its output, to the last unfinished line", async (t) => {
  const watch = 'fs.copyFileSync("in.html", "out.html"); process.stdout.write("watching"); setInterval(() => {}, 1000)';
  const project = { version: 1, views: [{ out: "out.html" }], build: { command: [process.execPath, "-e", watch] } };
  const cwd = tempDir(t, { "mcpapp.json": JSON.stringify(project), "in.html": puppet() });
  const { view, press, region } = await open(t, [], { cwd });
  await view.getByText("Waiting").waitFor();
  await press("Build output");
  await region("Build output").getByText("watching").waitFor();
});

test("a tool that the server adds appears, and the view is told", async (t) => {
  const { inView, region } = await openProject(t, withTool("grow"));
  await inView(`request("tools/call", { name: "grow" })`);
  await region("Tools").getByText("newcomer").waitFor();
  await eventually(() => inView(`heard("tools/list_changed").length`), 1);
});

const isAlive = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

test("Ctrl-C ends the preview and its server, and the page says so", async (t) => {
  const { page, process, region } = await openProject(t);
  const [, pid] = /serving as (\d+)/.exec(await region("Server stderr").textContent());
  assert.equal((await process.stop("SIGINT")).status, 0);
  assert.equal(isAlive(Number(pid)), false);
  await page.getByText("mcpapp preview has stopped").waitFor();
});

for (const [stage, project] of Object.entries({
  "a build": (command) => ({ views: [{ out: "view.html" }], build: { command } }),
  "the server's start": (command) => ({ server: { command } }),
})) {
  test(`SIGTERM during ${stage} leaves no process behind`, async (t) => {
    const stall = [process.execPath, "-e", 'fs.writeFileSync("pid", String(process.pid)); setInterval(() => {}, 1000)'];
    const cwd = tempDir(t, { "mcpapp.json": JSON.stringify({ version: 1, ...project(stall) }) });
    const preview = start(mcpapp, ["preview", "--no-open"], { cwd });
    t.after(() => preview.stop());
    const pid = () => Number(readFileSync(join(cwd, "pid"), "utf8"));
    await eventually(() => pid() > 0, true);
    const { status, stdout } = await preview.stop("SIGTERM");
    assert.deepEqual([status, stdout, isAlive(pid())], [143, "", false]);
  });
}

test("calls that hang cannot keep the server from being restarted", async (t) => {
  const { app, inView, server, press, view } = await show(t, readOnly(testApp()));
  app.gate = new Promise(() => {});
  await inView(`for (let n = 0; n < 10; n++) void request("tools/call", { name: "refresh" })`);
  await eventually(() => server.calls.length > 3, true);
  app.gate = undefined;
  app.results.show.content = text("Afloat again.");
  await press("Restart server");
  await view.getByText("Afloat again.").waitFor();
});

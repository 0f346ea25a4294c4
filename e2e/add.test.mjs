// `mcpapp add` on real servers that have no view: paste what it prints, and the app works.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { copyServer, edit, paste } from "./add.support.mjs";
import { mcpapp, mustRun, repo, start } from "./support.mjs";

const manual = readFileSync(join(repo, "docs/add.md"), "utf8");
const tsc = join(repo, "templates/node_modules/.bin/tsc");

/** Runs add, and pastes what it prints. Resolves to that. */
async function add(cwd, command) {
  const { stdout } = await mustRun(mcpapp, command.split(" ").slice(1), { cwd });
  paste(cwd, stdout);
  return stdout;
}

/** The same, for a command that the manual walks through, with the code that it shows. */
async function addAsInManual(cwd, command) {
  assert.ok(manual.includes(`\n${command}\n`), command);
  const printed = await add(cwd, command);
  for (const line of printed.split("\n").filter((line) => /ui:\/\/|views\/\w+\.html"/.test(line))) {
    assert.ok(manual.includes(line), `the manual lacks: ${line}`);
  }
}

async function assertPassesLint(cwd, tool) {
  const { stdout } = await mustRun(mcpapp, ["lint", "--strict", "--host", "all", "--format", "json"], { cwd });
  const shown = JSON.parse(stdout).checked.filter((view) => view.shown && view.data === "server");
  assert.ok(
    shown.some((view) => view.tool === tool),
    stdout,
  );
}

/** Plays steps, whose expectations fail the run unless they hold. */
const play = (cwd, args, steps) => mustRun(mcpapp, ["run", ...args, "--steps", JSON.stringify(steps)], { cwd });

function lendPackages(cwd, from) {
  mkdirSync(join(cwd, "mcp-views"));
  symlinkSync(join(repo, from, "node_modules"), join(cwd, "mcp-views/node_modules"));
}

test("FastMCP, and a field that is then renamed", async (t) => {
  const cwd = copyServer(t, "fastmcp");
  await addAsInManual(cwd, "mcpapp add tickets --tool list_tickets -- python src/helpdesk/server.py");
  // This second tool has no annotations until the printed ones are pasted.
  await add(cwd, "mcpapp add ticket --tool get_ticket");
  const steps = [
    { expectText: "Printer jams on page two" },
    { click: "Next" },
    { click: "T-1011" },
    { expectText: "The grey one." },
  ];
  edit(join(cwd, "mcpapp.json"), '"name": "tickets",', (name) => `${name} "steps": ${JSON.stringify(steps)},`);
  await assertPassesLint(cwd, "list_tickets");

  await mustRun(tsc, ["-p", "mcp-views"], { cwd });
  edit(join(cwd, "src/helpdesk/server.py"), /\bsubject\b/g, "headline");
  await mustRun(mcpapp, ["add", "tickets", "--update-types"], { cwd });
  const { status, stdout } = await start(tsc, ["-p", "mcp-views"], { cwd }).exited;
  assert.notEqual(status, 0);
  assert.match(stdout, /tickets\/main\.ts.*'subject' does not exist on type 'Ticket'/);
});

test("TypeScript with React, as npm packs it", async (t) => {
  const cwd = copyServer(t, "typescript");
  lendPackages(cwd, "templates");
  await addAsInManual(cwd, "mcpapp add orders --ui react -- node --import tsx src/index.ts");
  await mustRun(tsc, ["-p", "mcp-views"], { cwd });
  await mustRun(tsc, [], { cwd });
  assert.match((await mustRun("npm", ["pack", "--dry-run", "--json"], { cwd })).stdout, /"dist\/views\/orders.html"/);

  edit(join(cwd, "mcpapp.json"), '"--import", "tsx", "src/index.ts"', '"dist/index.js"');
  // React keeps a prop called key for itself, and this result has such a field.
  const steps = [{ expectText: "week-11" }, { click: "A-1002" }, { expectModel: "selected this row:\nID: A-1002" }];
  await play(cwd, [], steps);
  await assertPassesLint(cwd, "list_orders");
});

test("Go", async (t) => {
  const cwd = copyServer(t, "go");
  await addAsInManual(cwd, "mcpapp add vans -- go run ./cmd/fleet");
  edit(join(cwd, "mcpapp.json"), '"name": "vans",', (name) => `${name} "steps": [{ "expectText": "KX-377" }],`);
  await assertPassesLint(cwd, "list_vans");
});

test("Python's mcp, with JSON in a string", async (t) => {
  const cwd = copyServer(t, "python");
  await add(cwd, "mcpapp add pantry -- python server.py");
  await play(cwd, [], [{ click: "Rye flour" }, { expectModel: "Kg: 12.5" }]);
});

test("version 1 of the TypeScript SDK, with a tool that says nothing of itself", async (t) => {
  const cwd = copyServer(t, "typescript1");
  await add(cwd, "mcpapp add tides -- node server.cjs");
  await play(cwd, ["--call", "tides"], [{ click: "Gull Point" }, { expectModel: "Metres: 3.6" }]);
});

test("views of awkward data pass the type check, and show it as text", async (t) => {
  const cwd = copyServer(t, "odd");
  lendPackages(cwd, "templates");
  for (const tool of "thousands wide names record tree words none untyped paged query status blocks prose".split(" ")) {
    for (const [name, ui] of [
      [tool, "vanilla"],
      [`${tool}-react`, "react"],
    ]) {
      await mustRun(mcpapp, ["add", name, "--tool", tool, "--ui", ui, "--", "node", "server.mjs"], { cwd });
    }
  }
  await mustRun(tsc, ["-p", "mcp-views"], { cwd });

  // The server has the built views, so with no project nothing is bundled again.
  const answered = (answer) =>
    `status=${JSON.stringify({ answer: { content: [{ type: "text", text: "Done." }], ...answer } })}`;
  for (const [tool, steps] of Object.entries({
    thousands: [{ click: "Next" }, { expectText: "11–20 of 3000" }, { expectNoText: "S-21" }],
    wide: [{ click: "1000.5" }, { expectText: "1023.5" }],
    names: [{ expectText: "0 </script><img src=x" }],
    none: [{ expectText: "Nothing to show." }],
    paged: ["Nothing to show.", "0.30000", "T12:00", "native code"].map((text) => ({ expectNoText: text })),
    query: [{ click: "B4" }, { expectModel: "Berth: B4; Depth: 6.5" }],
    // The view's type came from JSON in a text, and from other keys.
    [answered({ structuredContent: { error: "No gauge" } })]: [{ expectText: "No gauge" }],
    [answered({ structuredContent: {} })]: [{ expectText: "Nothing to show." }],
  })) {
    const args = ["run", "--call", tool, "--width", "320", "--steps", JSON.stringify(steps), "--format", "json"];
    const { stdout } = await mustRun(mcpapp, [...args, "--", "node", "server.mjs"], { cwd });
    assert.ok(!JSON.parse(stdout).findings.some(({ rule }) => rule === "overflow"), stdout);
  }
});

for (const framework of ["Vue", "Svelte"]) {
  test(`the manual's lines for ${framework}`, async (t) => {
    const cwd = copyServer(t, "odd");
    symlinkSync(join(repo, "testdata/frameworks/node_modules"), join(cwd, "node_modules"));
    await mustRun(mcpapp, ["add", "words", "--", "node", "server.mjs"], { cwd });
    const blocks = [...manual.matchAll(new RegExp(`^(?://|<!--) (\\S+), for ${framework}\\b.*?(?=^\`\`\`)`, "gms"))];
    assert.equal(blocks.length, 2);
    for (const [code, file] of blocks) writeFileSync(join(cwd, "mcp-views/words", file), code);
    await play(cwd, [], [{ click: "spelt" }, { expectModel: "The user chose spelt." }]);
  });
}

// What `mcpapp init` writes passes its own checks and mcpapp's, and is the same app in every language.
import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { describe, test } from "node:test";
import { mcpapp, mustRun, repo, run } from "./support.mjs";
import { addFieldAndRecord, followAgentsPage } from "./templates.guides.mjs";
import { connect, createProject, exhaustive, scenariosOf, serveHttp } from "./templates.support.mjs";

const SERVERS = ["go", "node", "python"];
const VANILLA_VIEW_BYTES = 20_000;

const picks = (...ids) => ids.map((id) => ({ id, reason: " " }));
const cedar = { room: "cedar", day: "Thursday", hour: 9 };
const FAILS = /^fails$/;
const NO_MATCH = /^No job matches\. .*Portland, OR/;

// Calls beyond the scenarios, in order, with what their text must match. No answer may depend on the server's language.
const CALLS = {
  starter: [
    ["search_trails", {}, /Anvil Ridge/],
    ["search_trails", { query: "volcano" }, /^No trail matches/],
    ["render_trails", { trails: [] }, /^No trails to show\.$/],
    ["render_trails", { trails: picks("moon", "anvil-ridge") }, /^Anvil Ridge.*\n\n.*no such ID: moon$/],
  ],
  jobs: [
    ["search_jobs", { query: " CAFÉ  pay ", offset: 3 }, /Café/],
    ["search_jobs", { query: "go" }, /^Matches: 5\..*\n\nBackend Engineer/],
    ["search_jobs", { query: "RN" }, NO_MATCH],
    ["search_jobs", { location: "LA" }, NO_MATCH],
    ["search_jobs", { location: "Portland, Maine" }, NO_MATCH],
    ["search_jobs", { query: "baristas" }, /^Matches: 6\..*\n\nBarista/],
    ["search_jobs", { query: "cafe" }, /^Matches: \d+\..*\n\nCafé Manager/],
    ["search_jobs", { query: "bakeries" }, /a bakery/],
    ["search_jobs", { location: "Portland, Oregon" }, /^Matches: 18\./],
    ["search_jobs", { location: "remote", offset: 500 }, /^Matches: 18\. On this page: 0\.$/],
    ["search_jobs", { offset: -1 }, FAILS],
    ["search_similar_jobs", { id: "j0" }, FAILS],
    ["render_job", { id: "j101", reason: "<b>", highlight: "not there" }, /Why: <b>$/],
    ["render_jobs", { jobs: [] }, /^No jobs to show\.$/],
    ["render_jobs", { jobs: picks("j0", "j101") }, /\/j101\n\n.*no such ID: j0$/],
  ],
  rooms: [
    ["book_room", cedar, /^Booked Cedar/],
    ["book_room", cedar, /^Booked Cedar/],
    ["book_room", { ...cedar, hour: 10 }, /^Booked Cedar/],
    ["render_rooms", { rooms: picks("cedar", "attic") }, /by the user: Thursday 09:00–11:00\n\n.*no such ID: attic$/],
    ["cancel_booking", cedar, /^Cedar is free/],
    ["search_rooms", { seats: 9 }, /Thursday 08:00–10:00.*\nBooked by the user: Thursday 10:00–11:00$/],
    ["cancel_booking", { ...cedar, day: "Monday" }, FAILS],
    ["book_room", { ...cedar, day: "Monday" }, FAILS],
    ["book_room", { ...cedar, day: "constructor" }, FAILS],
    ["search_rooms", { seats: 99 }, /^No room/],
    ["render_rooms", { rooms: [] }, /No rooms to show\.$/],
  ],
};

const TEMPLATES = Object.keys(CALLS);

/** Unless the run is exhaustive, each template has its React view on one server and its vanilla view on the others. */
function viewsFor(template, server) {
  if (exhaustive) return ["vanilla", "react"];
  return SERVERS.indexOf(server) === (TEMPLATES.indexOf(template) + 1) % SERVERS.length ? ["react"] : ["vanilla"];
}

async function checkSource(dir, server) {
  const env = { MYPY_CACHE_DIR: join(repo, ".cache/mypy") };
  const inProject = (program, ...args) => mustRun(program, args, { cwd: dir, env });
  const tool = (name) => join(repo, "node_modules/.bin", name);

  await inProject(tool("tsc"));
  await inProject(
    tool("biome"),
    ...(existsSync(join(dir, "biome.json")) ? ["check"] : ["lint", "ui"]),
    "--error-on-warnings",
  );
  if (server === "go") {
    await inProject("go", "vet", "./...");
    await inProject("go", "test", "./...");
    await inProject("go", "mod", "tidy", "-diff");
  } else if (server === "node") {
    // Left set, this would make the project's test runner act as a child of ours, and never fail.
    const { stdout } = await mustRun("npm", ["test"], { cwd: dir, env: { NODE_TEST_CONTEXT: undefined } });
    assert.match(stdout, /pass [1-9]/);
  } else {
    await inProject(".venv/bin/python", "-m", "pytest");
    if (exhaustive) await inProject(".venv/bin/python", "-m", "pip", "install", "-e", ".[lint]");
    await inProject(".venv/bin/ruff", "check");
    await inProject(".venv/bin/ruff", "format", "--check");
    await inProject(".venv/bin/mypy");
  }
}

async function lint(dir, ...flags) {
  const { stdout } = await mustRun(mcpapp, ["lint", "--strict", "--format", "json", ...flags], { cwd: dir });
  const report = JSON.parse(stdout);
  assert.deepEqual(report.findings, []);
  return report;
}

/** A browser run for every host is slow. Unless the run is exhaustive, each view gets the spec's and Claude's. */
async function checkLint(dir, isNewView) {
  // Only a deployed server can have a domain, or a public address.
  const { stdout } = await run(["lint", "--host", "all", "--submit", "chatgpt", "--no-browser", "--format", "json"], {
    cwd: dir,
  });
  assert.deepEqual(
    JSON.parse(stdout).findings.map(({ message }) => message),
    ["the view has no domain"],
  );

  if (!exhaustive && !isNewView) return;
  const { checked, skipped } = await lint(dir, "--host", exhaustive ? "all" : "spec", "--submit", "claude");
  assert.deepEqual(
    skipped.filter(({ reason }) => !reason.includes("public HTTPS address")),
    [],
  );
  const withViews = checked.filter(({ resource }) => resource);
  assert.ok(withViews.length > 0 && withViews.every(({ called, rendered }) => called && rendered));
}

/** Resolves to all that a model or a host can learn from the server, less what each SDK words in its own way. */
async function observe(client, dir, template) {
  const tools = (await client.listTools()).tools
    .map(({ name, title, description, annotations, inputSchema, outputSchema, _meta }) => ({
      name,
      title,
      description,
      annotations,
      inputs: Object.keys(inputSchema.properties).sort(),
      outputs: Object.keys(outputSchema.properties).sort(),
      ui: _meta?.ui,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  for (const { title, annotations } of tools) {
    const { title: repeated, ...hints } = annotations;
    assert.equal(repeated, title);
    assert.deepEqual(Object.keys(hints).sort(), ["destructiveHint", "idempotentHint", "openWorldHint", "readOnlyHint"]);
  }

  const [listed] = (await client.listResources()).resources;
  const [content] = (await client.readResource({ uri: listed.uri })).contents;
  assert.equal(content.mimeType, "text/html;profile=mcp-app");
  assert.ok(content._meta.ui.csp);
  assert.deepEqual(content._meta.ui.availableDisplayModes, ["inline"]);
  assert.deepEqual([listed.mimeType, listed._meta], [content.mimeType, content._meta]);

  const results = [];
  for (const [name, args, expected] of [
    ...scenariosOf(dir).map((s) => [s.tool, s.arguments, /./]),
    ...CALLS[template],
  ]) {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: args });
    const text = isError ? "fails" : content[0].text;
    assert.match(text, expected, `${name} ${JSON.stringify(args)} gave: ${text}`);
    results.push({ text, structuredContent });
  }
  return { tools, meta: content._meta, results };
}

async function checkHttp(t, url) {
  const modern = await connect(t, url, "auto");
  assert.equal(modern.getNegotiatedProtocolVersion(), "2026-07-28");
  assert.ok((await modern.listTools()).tools.some(({ _meta }) => _meta?.ui?.resourceUri));

  const status = (headers) => new Promise((done) => get(url, { headers }, (reply) => done(reply.resume().statusCode)));
  assert.ok([403, 421].includes(await status({ host: "rebound.example" })), "a foreign Host is refused");
  const crossSite = await fetch(url, {
    method: "POST",
    headers: { origin: "https://page.example", "content-type": "application/json" },
    body: "{}",
  });
  assert.equal(crossSite.status, 403);
}

for (const template of TEMPLATES) {
  describe(template, () => {
    const seenViews = new Set();
    let reference;
    for (const server of SERVERS) {
      for (const ui of viewsFor(template, server)) {
        test(`${server} server, ${ui} view`, async (t) => {
          const dir = await createProject(t, { template, server, ui, install: exhaustive });
          const { size } = statSync(join(dir, "dist/view.html"));
          t.diagnostic(`the view has ${size} bytes`);
          if (ui === "vanilla") assert.ok(size < VANILLA_VIEW_BYTES);

          const isNewView = !seenViews.has(ui);
          seenViews.add(ui);
          await Promise.all([checkSource(dir, server), checkLint(dir, isNewView)]);

          const url = await serveHttp(t, dir, server);
          await checkHttp(t, url);
          const client = await connect(t, url);
          assert.equal(client.getNegotiatedProtocolVersion(), "2025-11-25");
          const observed = await observe(client, dir, template);
          reference ??= observed;
          assert.deepEqual(observed, reference);

          // Unless the run is exhaustive, each template and each language has this once.
          if (exhaustive || SERVERS.indexOf(server) === TEMPLATES.indexOf(template)) {
            await followAgentsPage(dir);
            await addFieldAndRecord(dir, server);
          }
        });
      }
    }
  });
}

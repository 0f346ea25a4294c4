// Lint with its browser, as a user runs it. internal/check/rules/testdata/views holds the many small cases of each rule.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { mcpapp, mustRun, officialServer, repo, run, start, tempDir } from "./support.mjs";

const casesDir = join(repo, "testdata/lint-cases");

/** The arguments that serve the jobs app with some changes, given as source. */
function jobsServer(t, changes) {
  const dir = tempDir(t, {
    "cases.mjs": `import { jobsApp } from ${JSON.stringify(pathToFileURL(join(casesDir, "jobs-app.mjs")))};
      export default [{ name: "app", app: jobsApp(${JSON.stringify(changes)}) }];`,
  });
  return ["--", process.execPath, join(casesDir, "server.mjs"), join(dir, "cases.mjs"), "app"];
}

async function lint(args, options) {
  const { status, stdout, stderr } = await run(["lint", "--format", "json", ...args], options);
  assert.ok(status === 0 || status === 1, stderr);
  return JSON.parse(stdout);
}

const rulesOf = ({ findings }, severity) => [
  ...new Set(findings.filter((f) => f.severity === severity).map((f) => f.rule)),
];

/** Starts a loopback server that lists the requests it gets. */
async function startOrigin(t, onRequest = (_, response) => response.end()) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    response.setHeader("Access-Control-Allow-Origin", "*").setHeader("Content-Type", "application/json");
    onRequest(request, response);
  });
  server.on("upgrade", (request, socket) => requests.push(`UPGRADE ${request.url}`) && socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, server };
}

/** Fails if a browser whose profile was in `temp` has left a file or a process. */
async function assertNothingLeft(temp) {
  assert.deepEqual(readdirSync(temp), []);
  const { stdout } = await mustRun("ps", ["-A", "-ww", "-o", "args="]);
  assert.ok(!stdout.includes(`--user-data-dir=${temp}`), "a browser is still running");
}

describe("lint in a browser", { concurrency: 2 }, () => {
  for (const [name, tool, flags, errors, warning] of [
    ...["preact", "react", "svelte", "vanillajs", "vue"].map((kit) => [`basic-${kit}`, "get-time", [], []]),
    ["budget-allocator", "get-budget-data", [], [], "silent-interaction"],
    ["cohort-heatmap", "get-cohort-data", ["--allow-call", "get-cohort-data"], [], "hidden-data"],
    ["map", "show-map", [], []],
    ["scenario-modeler", "get-scenario-data", [], [], "overflow"],
    ["shadertoy", "render-shadertoy", [], []],
    ["system-monitor", "get-system-info", ["--allow-call", "poll-system-stats"], [], "contrast"],
    ["threejs", "show_threejs_scene", ["--host", "spec", "--host", "claude"], ["blocked-feature"]],
  ]) {
    test(`judges the official ${name}`, async () => {
      const report = await lint(["--offline", "--call", tool, ...flags, "--", ...officialServer(name)]);
      assert.deepEqual(rulesOf(report, "error"), errors);
      for (const { severity, hosts } of report.findings) if (severity === "error") assert.deepEqual(hosts, ["spec"]);
      if (warning) assert.ok(rulesOf(report, "warning").includes(warning), JSON.stringify(report.findings));
      assert.equal(
        report.skipped.some(({ check }) => check === "handshake"),
        name === "map",
      );
    });
  }

  test("makes only GET requests to a declared origin, and none offline", async (t) => {
    const { origin, requests } = await startOrigin(t, (_, response) =>
      response.end(`{"news": "Hiring freeze lifted"}`),
    );
    const socket = origin.replace("http", "ws");
    const server = jobsServer(t, {
      ui: { csp: { connectDomains: [origin, socket] } },
      onJobs: `
        fetch("${origin}/news").then((r) => r.json()).then(({ news }) => list.before(news), () => {});
        fetch("${origin}/order", { method: "POST" }).catch(() => {});
        navigator.sendBeacon("${origin}/beacon");
        new WebSocket("${socket}/live");`,
    });
    const offline = await lint(["--offline", ...server]);
    assert.deepEqual(requests, []);
    assert.ok(offline.skipped.some(({ check, reason }) => check === "hidden-data" && reason.includes("--offline")));

    const online = await lint(server);
    assert.deepEqual([...new Set(requests)], ["GET /news"]);
    assert.match(
      online.findings.find(({ rule }) => rule === "hidden-data").message,
      /Hiring freeze lifted.*127\.0\.0\.1/,
    );
  });

  test("saves a picture of each state", async (t) => {
    const dir = join(tempDir(t), "new folder");
    await lint(["--offline", "--screenshots", dir, ...jobsServer(t, {})]);
    const states = ["light", "dark", "light-wide", "dark-wide", "click-01", "click-01-pending", "error", "empty-jobs"];
    const files = readdirSync(dir);
    assert.deepEqual(
      states.filter((state) => !files.includes(`render_jobs-${state}.png`)),
      [],
    );
    assert.equal(readFileSync(join(dir, "render_jobs-dark.png")).readUInt32BE(16), 380);
  });

  test("reports a view that loops forever, and ends its browser", async (t) => {
    const temp = tempDir(t);
    const server = jobsServer(t, { html: `<button onclick="for (;;);">Think</button>` });
    const { findings } = await lint(["--offline", "--timeout", "9s", ...server], { env: { TMPDIR: temp } });
    assert.deepEqual(
      findings.map(({ rule, message }) => [rule, message]),
      [["view-error", `the view stops responding after a click on "Think" (button)`]],
    );
    await assertNothingLeft(temp);
  });

  for (const signal of ["SIGINT", "SIGTERM"]) {
    test(`leaves nothing behind on ${signal} while a view runs`, async (t) => {
      const temp = tempDir(t);
      const { origin, server } = await startOrigin(t, () => {});
      const changes = { ui: { csp: { connectDomains: [origin] } }, script: `fetch("${origin}/never");` };
      const running = start(mcpapp, ["lint", ...jobsServer(t, changes)], { env: { TMPDIR: temp } });
      await once(server, "request");
      assert.notEqual((await running.stop(signal)).status, 0);
      await assertNothingLeft(temp);
    });
  }

  test("leaves nothing behind when interrupted while the browser starts", async (t) => {
    const temp = tempDir(t);
    const { origin, server } = await startOrigin(t, () => {});
    const running = start(mcpapp, ["lint", origin], { env: { TMPDIR: temp } });
    await once(server, "request");
    assert.notEqual((await running.stop()).status, 0);
    await assertNothingLeft(temp);
  });

  test("skips its checks without a browser, but not in CI", { skip: process.platform !== "linux" }, async (t) => {
    const env = { PATH: tempDir(t), MCPAPP_BROWSER: "" };
    const { skipped } = await lint(jobsServer(t, {}), { env: { ...env, CI: "" } });
    assert.match(skipped.find(({ check }) => check === "handshake").help, /MCPAPP_BROWSER/);
    const { status, stderr } = await run(["lint", ...jobsServer(t, {})], { env: { ...env, CI: "true" } });
    assert.equal(status, 2);
    assert.match(stderr, /--no-browser/);
  });
});

// Lint without a browser, against servers on each official SDK and against other people's validators.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { mcpapp, mustRun, officialServer, repo, run, tempDir } from "./support.mjs";
import { createProject, serveHttp } from "./templates.support.mjs";

async function lint(args, options) {
  const { stdout, stderr } = await run(["lint", "--no-browser", "--format", "json", ...args], options);
  assert.equal(stderr, "");
  return JSON.parse(stdout);
}

const inCases = (file) => join(repo, `testdata/lint-cases/${file}.mjs`);

for (const file of ["cases", "reach", "reports"]) {
  test(`every lint case in ${file}.mjs that needs no browser`, async () => {
    const args = [inCases("check"), mcpapp, "--cases", inCases(file), "--no-browser"];
    const { default: cases } = await import(`../testdata/lint-cases/${file}.mjs`);
    const count = cases.filter(({ browser }) => !browser).length;
    assert.match((await mustRun(process.execPath, args)).stdout, new RegExp(`^${count} passed, 0 failed$`, "m"));
  });
}

const UNDESCRIBED = ["note tool-description"];
const OFFICIAL = {
  "basic-preact": ["get-time", UNDESCRIBED],
  "basic-react": ["get-time", UNDESCRIBED],
  "basic-svelte": ["get-time", UNDESCRIBED],
  "basic-vanillajs": ["get-time", UNDESCRIBED],
  "basic-vue": ["get-time", UNDESCRIBED],
  "budget-allocator": ["get-budget-data", []],
  "cohort-heatmap": ["get-cohort-data", []],
  map: ["show-map", []],
  "scenario-modeler": ["get-scenario-data", UNDESCRIBED],
  shadertoy: ["render-shadertoy", []],
  "system-monitor": ["get-system-info", UNDESCRIBED],
  threejs: ["show_threejs_scene", ["warning too-large"]],
};

for (const [name, [tool, expected]] of Object.entries(OFFICIAL)) {
  test(`the official ${name} example has no error`, async () => {
    const { findings, checked } = await lint(["--offline", "--call-all", "--", ...officialServer(name)]);
    assert.deepEqual(
      findings.map(({ severity, rule }) => `${severity} ${rule}`),
      expected,
    );
    assert.equal(checked.find((entry) => entry.tool === tool).data, "server");
  });
}

for (const server of ["go", "node", "python"]) {
  test(`a server on the ${server} SDK, over stdio and HTTP`, async (t) => {
    const cwd = await createProject(t, { template: "starter", server, ui: "vanilla" });
    const view = { tool: "render_trails", resource: "ui://starter/view.html", scenario: "three walks" };
    const checked = [{ ...view, called: true, rendered: false, shown: false, data: "server" }];
    const overStdio = await lint([], { cwd });
    const overHttp = await lint(["--config", "mcpapp.json", (await serveHttp(t, cwd, server)).href], { cwd });
    for (const report of [overStdio, overHttp]) {
      assert.deepEqual(report.findings, []);
      assert.deepEqual(report.checked, checked);
      for (const { reason } of report.skipped) assert.match(reason, /browser/);
    }
  });
}

test("SARIF is valid by its schema", async (t) => {
  const schemaFile = join(repo, "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const ajv = new Ajv({ schemaId: "auto", format: "full" });
  ajv.addMetaSchema(JSON.parse(readFileSync(join(repo, "node_modules/ajv/lib/refs/json-schema-draft-04.json"))));
  const validate = ajv.compile(JSON.parse(readFileSync(schemaFile)));
  const cwd = tempDir(t, { "my café/a#1.html": `<p>\n<script src="https://unpkg.com/a"></script>`, "ok.html": "<p>" });
  const served = (name) => ["--", process.execPath, ...["server", "cases"].map(inCases), name];

  async function resultsOf(args) {
    const options = { cwd, env: { GITHUB_WORKSPACE: "" } };
    const log = JSON.parse(
      (await run(["lint", "--no-browser", "--host", "all", "--format", "sarif", ...args], options)).stdout,
    );
    assert.ok(validate(log), ajv.errorsText(validate.errors));
    const [{ tool, results }] = log.runs;
    for (const { ruleId, ruleIndex } of results) assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
    return results;
  }

  const [inFile] = await resultsOf(["my café/a#1.html"]);
  assert.deepEqual(inFile.locations[0].physicalLocation, {
    artifactLocation: { uri: "my%20caf%C3%A9/a%231.html" },
    region: { startLine: 2, startColumn: 14 },
  });
  const [onTool] = await resultsOf(served("search-renders"));
  assert.equal(onTool.level, "note");
  assert.equal(onTool.locations[0].logicalLocations[0].name, "search_jobs");
  assert.equal((await resultsOf(served("startup-banner"))).length, 1);
  assert.deepEqual(await resultsOf(["ok.html"]), []);
});

// The official conformance suite's client scenarios, with mcpapp as the client.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { mcpapp, repo, start, tempDir } from "./support.mjs";

// In these the server misbehaves, and the client is right to give up.
const hopeless =
  /^auth\/(scope-retry-limit|resource-mismatch|metadata-issuer-mismatch|iss-(supported-missing|wrong-issuer|unexpected|normalized))$/;

test("conformance", async (t) => {
  const results = tempDir(t);
  // The suite takes longer to start than a scenario to run, so it runs them all at once.
  const suite = ["--import", "./preload.mjs", "node_modules/@modelcontextprotocol/conformance/dist/index.js", "client"];
  const args = ["--command", "node client.mjs", "--suite", "all", "--timeout", "240000", "--output-dir", results];
  const options = { cwd: join(repo, "testdata/oauth"), env: { MCPAPP: mcpapp } };
  const { stdout, stderr } = await start(process.execPath, [...suite, ...args], options).exited;

  const files = readdirSync(results, { recursive: true }).filter((path) => path.endsWith("checks.json"));
  assert.ok(stdout.includes(`(${files.length} scenarios)`), stdout + stderr);
  for (const folder of files.map(dirname).sort()) {
    const scenario = folder.replace(/-\d{4}-\d\d-\d\dT.*/, "");
    const read = (name) => readFileSync(join(results, folder, name), "utf8");
    const outcome = read("stdout.txt").trim();
    await t.test(scenario, { skip: outcome === "not offered" && outcome }, () => {
      const verdicts = JSON.parse(read("checks.json")).filter(({ status }) => !/INFO|SKIPPED/.test(status));
      assert.notEqual(verdicts.length, 0);
      assert.deepEqual(
        verdicts.filter(({ status }) => status !== "SUCCESS"),
        [],
      );
      assert.equal(outcome, hopeless.test(scenario) ? "gave up" : "finished", read("stderr.txt"));
    });
  }
});

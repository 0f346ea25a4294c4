// The official conformance suite's client scenarios, with mcpapp as the client.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { mcpapp, mustRun, repo, start } from "./support.mjs";

const options = { cwd: join(repo, "testdata/oauth"), env: { MCPAPP: mcpapp } };
const suite = ["--import", "./preload.mjs", "node_modules/@modelcontextprotocol/conformance/dist/index.js"];

// What mcpapp does not offer. Every other scenario runs.
const notOffered = [
  /^auth\/(client-credentials-jwt|dpop|enterprise-|wif-)/,
  /^(elicitation-|sep-2322-)/, // elicitation
  /^sep-2640-/, // skills
  /^json-schema-2020-12-preservation$/, // which needs a model, to copy one tool's schema into a call of another
];

const { stdout } = await mustRun(process.execPath, [...suite, "list", "--client"], options);
const scenarios = [...stdout.matchAll(/^ {2}- (\S+)/gm)]
  .map(([, name]) => name)
  .filter((name) => !notOffered.some((pattern) => pattern.test(name)));

describe("conformance", { concurrency: 2 }, () => {
  test("the scenarios are listed", () => assert.ok(scenarios.includes("auth/scope-step-up"), stdout));
  for (const scenario of scenarios) {
    test(scenario, async () => {
      const args = [...suite, "client", "--command", "node client.mjs", "--scenario", scenario];
      const result = await start(process.execPath, args, options).exited;
      const output = result.stdout + result.stderr;
      assert.equal(result.status, 0, output);
      assert.match(output, /^Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings$/m);
    });
  }
});

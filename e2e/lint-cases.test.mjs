// The cases that only a browser can decide. lint-static.test.mjs runs the rest.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { mcpapp, mustRun, repo, run } from "./support.mjs";

const inCases = (name) => join(repo, `testdata/lint-cases/${name}.mjs`);

for (const file of ["cases", "reach", "deep", "reports"]) {
  test(`lint passes the cases in ${file}.mjs`, async () => {
    const { default: cases } = await import(`../testdata/lint-cases/${file}.mjs`);
    const names = cases.filter(({ browser }) => browser).map(({ name }) => name);
    await mustRun(process.execPath, [inCases("check"), mcpapp, "--cases", inCases(file), ...names]);
  });
}

for (const name of [
  "form-breaks-input-schema",
  "empty-list-throws",
  "failure-shown-as-no-results",
  "answers-out-of-order",
  "no-data-from-wrong-key",
]) {
  test(`run shows the finding of ${name} again`, async () => {
    const rest = ["--offline", "--format", "json", "--", process.execPath, inCases("server"), inCases("deep"), name];
    const { findings } = JSON.parse((await run(["lint", ...rest])).stdout);
    const { rule, message, tool, steps, variation } = findings.find(({ severity }) => severity !== "note");
    const flags = [...(steps ? ["--steps", JSON.stringify(steps)] : []), ...(variation ? ["--vary", variation] : [])];
    const again = JSON.parse((await run(["run", "--call", tool, ...flags, ...rest])).stdout);
    assert.equal(again.findings.find((finding) => finding.rule === rule)?.message, message);
  });
}

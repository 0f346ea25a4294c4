// The cases of reaching a view that only a browser can decide. lint-static.test.mjs runs the rest.
import { join } from "node:path";
import { test } from "node:test";
import cases from "../testdata/lint-cases/reach.mjs";
import { mcpapp, mustRun, repo } from "./support.mjs";

const inCases = (file) => join(repo, "testdata/lint-cases", file);

test("lint reaches a view by a guess or a sample, and writes only when asked", async () => {
  const names = cases.filter(({ browser }) => browser).map(({ name }) => name);
  await mustRun(process.execPath, [inCases("check.mjs"), mcpapp, "--cases", inCases("reach.mjs"), ...names]);
});

// Releases of the jobs template, each checked against the first.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { mcpapp, mustRun, run } from "./support.mjs";
import { createProject, serveHttp } from "./templates.support.mjs";

test("the jobs template against its last release", async (t) => {
  const cwd = await createProject(t, { template: "jobs", server: "node", ui: "vanilla" });
  // One scenario is enough, and each costs a run of both views.
  const config = JSON.parse(readFileSync(join(cwd, "mcpapp.json"), "utf8").replace(/^\s*\/\/.*$/gm, ""));
  writeFileSync(join(cwd, "mcpapp.json"), JSON.stringify({ ...config, scenarios: [config.scenarios[1]] }));
  await mustRun(mcpapp, ["lint", "--no-browser", "--snapshot", "release.json"], { cwd });

  /** Lints the project with some `edits` ([file, from, to]), and resolves to the findings on the release. */
  async function released(edits, ...args) {
    const originals = new Map(edits.map(([file]) => [join(cwd, file), readFileSync(join(cwd, file), "utf8")]));
    for (const [file, from, to] of edits) {
      const text = readFileSync(join(cwd, file), "utf8");
      assert.notEqual(text.replaceAll(from, to), text, `${file} has no ${from}`);
      writeFileSync(join(cwd, file), text.replaceAll(from, to));
    }
    const { stdout, stderr } = await run(["lint", "--offline", "--format", "json", ...args], { cwd });
    for (const [path, text] of originals) writeFileSync(path, text);
    assert.ok(stdout, stderr);
    return JSON.parse(stdout)
      .findings.filter(({ rule }) => rule === "release-break" || rule === "visual-change")
      .map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`)
      .join("\n");
  }
  const against = ["--against", "release.json"];

  // The same page with the same tools is not run again, so a browser would add nothing.
  await t.test("no change", async () => assert.equal(await released([], "--no-browser", ...against), ""));

  await t.test("a renamed result field", async () => {
    const files = ["server/jobs.ts", "data/jobs.json", "ui/jobs.ts"];
    const edits = files.map((file) => [file, /\bschedule\b/g, "hours"]);
    const findings = await released(edits, ...against, "--report", "report.html");
    assert.match(findings, /^error release-break: .* job\.schedule in render_job.*$/);
    assert.match(readFileSync(join(cwd, "report.html"), "utf8"), /Screenshot: the view when this was found/);
  });

  await t.test("a removed tool and a dropped URI, against the live server", async (t) => {
    const live = await serveHttp(t, cwd, "node");
    const edits = [
      ["server/server.ts", '"search_similar_jobs",', '"find_similar_jobs",'],
      ...["server/server.ts", "mcpapp.json"].map((file) => [file, "ui://jobs/view.html", "ui://jobs/view-2.html"]),
    ];
    const findings = (await released(edits, "--no-browser", "--against", live.href)).split("\n").sort();
    assert.equal(findings.length, 2, findings.join("\n"));
    assert.match(findings[0], /^error release-break: .*"ui:\/\/jobs\/view.html" no longer resolves/);
    assert.match(findings[1], /^warning release-break: .*"search_similar_jobs", which the server no longer lists/);
  });

  await t.test("a restyle", async () => {
    const edits = [["ui/style.css", "width: 42px", "width: 60px"]];
    const findings = await released(edits, ...against, "--screenshots", "shots", "--report", "report.html");
    assert.match(findings, /^note visual-change: the view looks different .*its URI did not change$/);
    const pictures = ["before", "after", "difference"].map((state) => `shots/render_jobs-release-${state}.png`);
    assert.deepEqual(
      pictures.filter((file) => existsSync(join(cwd, file))),
      pictures,
    );
    assert.match(readFileSync(join(cwd, "report.html"), "utf8"), /Screenshot: before.*: after.*: difference/s);
  });
});

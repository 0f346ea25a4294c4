// Each way of installing mcpapp gives a whole product, outside the checkout.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { findBrowser, mcpapp, mustRun, repo, start, tempDir } from "./support.mjs";

async function assertServesAPage(t, program, args, options) {
  const preview = start(program, ["preview", "--no-open", "--port", "0", ...args], options);
  t.after(() => preview.stop());
  const [url] = await preview.printed(/^http:\S+(?=\n)/m);
  assert.match(await (await fetch(url)).text(), /<title>/);
  await preview.stop("SIGTERM");
  await assert.rejects(fetch(url), "the preview outlived the program that was started");
}

async function assertEveryCommandWorks(t, program) {
  const dir = tempDir(t);
  await mustRun(program, ["init", "app", "--no-install"], { cwd: dir });
  const options = { cwd: join(dir, "app"), env: { MCPAPP_BROWSER: process.env.FULL_BROWSER ?? findBrowser() } };
  await mustRun(program, ["bundle"], options);
  const { stdout } = await mustRun(program, ["lint", "--strict", "--format", "json"], options);
  assert.ok(JSON.parse(stdout).checked.some((view) => view.rendered));
  await assertServesAPage(t, program, [], options);
  assert.equal((await start(program, ["lint", "absent.html"], options).exited).status, 2);
}

test("go install, from a clone", async (t) => {
  const dir = tempDir(t);
  await mustRun("git", ["clone", "--quiet", "--depth=1", `file://${repo}`, "clone"], { cwd: dir });
  await mustRun("go", ["install", "."], { cwd: join(dir, "clone"), env: { GOBIN: dir } });
  await assertEveryCommandWorks(t, join(dir, "mcpapp"));
});

test("a release", async (t) => {
  const release = join(tempDir(t), "release");
  await mustRun("go", ["run", "./scripts/release", "-host-only", "-o", release, "1.2.3"], { cwd: repo });
  const artefacts = readdirSync(release).filter((name) => name !== "SHA256SUMS");
  const ending = (suffix) => artefacts.filter((name) => name.endsWith(suffix)).map((name) => join(release, name));

  await t.test("has a checksum for each file", () => {
    const sums = readFileSync(join(release, "SHA256SUMS"), "utf8");
    for (const name of artefacts) {
      const digest = createHash("sha256").update(readFileSync(join(release, name)));
      assert.ok(sums.includes(`${digest.digest("hex")}  ${name}\n`), `the checksum of ${name}`);
    }
  });

  await t.test("installs from its npm packages", async (t) => {
    const dir = tempDir(t);
    const flags = ["--global", "--prefix", dir, "--omit=optional", "--offline", "--ignore-scripts"];
    await mustRun("npm", ["install", ...flags, ...ending(".tgz")], { cwd: dir });
    const launcher = join(dir, "bin", "mcpapp");
    assert.equal((await mustRun(launcher, ["--version"])).stdout, "mcpapp version 1.2.3\n");
    await assertEveryCommandWorks(t, launcher);
  });

  await t.test("installs from its wheel, and then needs neither Go nor Node", async (t) => {
    const dir = tempDir(t);
    const bin = join(dir, "fresh", "bin");
    await mustRun("python3", ["-m", "venv", "fresh"], { cwd: dir });
    await mustRun(join(bin, "pip"), ["install", "--no-index", "--find-links", release, "mcpapp"]);

    // A browser's launcher is a shell script, so PATH keeps all but the toolchains.
    const others = tempDir(t);
    for (const name of readdirSync("/usr/bin").filter((name) => !/^(go|node|np[mx]|mcpapp)/.test(name))) {
      symlinkSync(join("/usr/bin", name), join(others, name));
    }
    const options = { cwd: dir, env: { PATH: bin + delimiter + others } };
    assert.equal((await mustRun("mcpapp", ["--version"], options)).stdout, "mcpapp version 1.2.3\n");
    await mustRun("mcpapp", ["init", "app", "--server", "python", "--no-install"], options);
    options.cwd = join(dir, "app");
    symlinkSync(join(repo, ".cache/venv"), join(options.cwd, ".venv"));
    await mustRun("mcpapp", ["bundle"], options);
    const { stdout } = await mustRun("mcpapp", ["lint", "--strict", "--format", "json"], options);
    assert.ok(JSON.parse(stdout).checked.some((view) => view.shown));
  });
});

test("the binary needs neither Go nor Node", async (t) => {
  const cwd = tempDir(t, {
    "index.html": `<!doctype html><script type="module" src="main.ts"></script>`,
    "main.ts": `const answer: number = 4217; console.log(answer);`,
  });
  const options = { cwd, env: { PATH: "" } };
  await mustRun(mcpapp, ["bundle", "index.html"], options);
  assert.match(readFileSync(join(cwd, "dist", "index.html"), "utf8"), /4217/);
  await mustRun(mcpapp, ["lint", "--no-browser", "dist/index.html"], options);
  await assertServesAPage(t, mcpapp, ["--demo"], options);
  assert.deepEqual(readdirSync(cwd).sort(), ["dist", "index.html", "main.ts"]);
});

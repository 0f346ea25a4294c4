// Each case is a page that checks itself. It must pass once bundled, and again when the bundle is bundled.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { bundle, openSandbox, readArchive, STRICT, WIDER } from "./bundle-support.mjs";
import { repo, tempDir } from "./support.mjs";

const cases = join(repo, "testdata", "bundle-cases");

let sandbox;
before(async () => {
  sandbox = await openSandbox();
});
after(() => sandbox.close());

async function check(t, dir, ...flags) {
  const { html, stderr } = await bundle(dir, "index.html", ...flags);
  const policy = stderr.includes("which these hosts block") ? WIDER : STRICT;
  assert.equal(await sandbox.verdictOf(html, policy), "pass");
  const again = await bundle(tempDir(t, { "index.html": html }));
  if (again.html !== html) assert.equal(await sandbox.verdictOf(again.html, policy), "pass", "bundled twice");
}

describe("folders", { concurrency: 3 }, () => {
  for (const name of readdirSync(join(cases, "cases"))) test(name, (t) => check(t, join(cases, "cases", name)));
});

// These rely on web standards alone, so the browser also confirms that the source does what the case expects.
describe("standards", { concurrency: 3 }, () => {
  for (const file of readdirSync(join(cases, "standards"))) {
    test(basename(file, ".txtar"), async (t) => {
      const dir = tempDir(t, readArchive(join(cases, "standards", file)));
      assert.equal(await sandbox.verdictOfSource(dir), "pass", "the source");
      await check(t, dir);
    });
  }
});

describe("conventions", { concurrency: 3 }, () => {
  for (const file of readdirSync(join(cases, "conventions"))) {
    test(basename(file, ".txtar"), (t) => check(t, tempDir(t, readArchive(join(cases, "conventions", file)))));
  }
});

describe("flags", { concurrency: 3 }, () => {
  for (const flag of ["--no-minify", "--minify-html"]) {
    for (const name of [
      "js-strings-with-markup",
      "css-strings-with-markup",
      "font-face",
      "script-order-defer-module",
    ]) {
      test(`${name} ${flag}`, (t) => check(t, join(cases, "cases", name), flag));
    }
  }
});

// Every `sh` block in the manual is run, in order, in a new starter project.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { mcpapp, mustRun, repo, start, tempDir } from "./support.mjs";

const pages = ["README.md", ...readdirSync(join(repo, "docs")).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, text: readFileSync(join(repo, path), "utf8") }));

const commandsOf = (text) =>
  [...text.matchAll(/^```sh\n(.*?)^```/gms)]
    .flatMap(([, block]) => block.replaceAll("\\\n", " ").split("\n"))
    .map((line) => line.replace(/(^|\s)#.*/, "").trim())
    .filter(Boolean);

/** Runs a command that would never end until it is ready, then interrupts it as a user would. */
async function runUntilReady(command, ready, options) {
  const running = start("sh", ["-c", `exec ${command}`], options);
  try {
    await running.printed(ready);
  } finally {
    await running.stop();
  }
}

for (const { path, text } of pages) {
  const commands = commandsOf(text);
  if (!commands.length) continue;
  test(`the commands in ${path} work`, async (t) => {
    const bin = tempDir(t);
    symlinkSync(mcpapp, join(bin, "mcpapp"));
    const options = { cwd: tempDir(t), env: { PATH: bin + delimiter + process.env.PATH } };
    await mustRun(mcpapp, ["init", "starter", "--no-install"], options);
    options.cwd = join(options.cwd, "starter");

    for (const command of commands) {
      if (command.startsWith("cd ")) options.cwd = join(options.cwd, command.slice("cd ".length));
      else if (command.startsWith("mcpapp preview")) {
        await runUntilReady(command.replace("preview", "preview --no-open --port 0"), /^http:/m, options);
      } else if (command.includes("--watch")) await runUntilReady(command, /watching/i, options);
      else await mustRun("sh", ["-c", command], options);
    }
  });
}

test("every link in the manual leads somewhere", () => {
  for (const { path, text } of pages) {
    for (const [, target] of text.matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)) {
      assert.ok(existsSync(join(repo, dirname(path), target)), `${path} links to ${target}`);
    }
  }
});

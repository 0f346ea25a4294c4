// Servers with no view, from testdata/add, and a user who pastes what `mcpapp add` prints.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repo, tempDir } from "./support.mjs";

const BORROWED = {
  fastmcp: { ".venv": ".cache/venv" },
  python: { ".venv": ".cache/venv" },
  typescript: { node_modules: "templates/node_modules" },
  typescript1: { node_modules: "testdata/oauth/node_modules" },
};

/** Copies a server out of the checkout. It borrows the packages that scripts/test installed. */
export function copyServer(t, name) {
  const dir = join(tempDir(t), `Café ${name}`);
  cpSync(join(repo, "testdata/add", name), dir, { recursive: true });
  for (const [link, target] of Object.entries(BORROWED[name] ?? {})) symlinkSync(join(repo, target), join(dir, link));
  if (name === "go") {
    for (const file of ["go.mod", "go.sum"]) cpSync(join(repo, file), join(dir, file));
    edit(join(dir, "go.mod"), "module mcpapp", "module example.com/fleet");
  }
  return dir;
}

/** Replaces the first match in a file, which must have one. */
export function edit(file, pattern, replacement) {
  const before = readFileSync(file, "utf8");
  const after = before.replace(pattern, replacement);
  assert.notEqual(after, before, `${file} has no ${pattern}`);
  writeFileSync(file, after);
}

/** For each place that add can name, what in these servers' source comes just before it. */
const PLACES = [
  [/^below the imports/, () => /^[\s\S]*(^(import|from|const .* = require)\b.*[^(\n]|\n\t".*"\n\))\n/m],
  [/^below the statement that makes (\w+)/, (name) => new RegExp(`\\b${name} :?= .*\\n`)],
  [/^in the parentheses of .* above (\w+)/, (tool) => new RegExp(`\\.tool\\((?=.*\\ndef ${tool}\\()`)],
  [/^in parentheses that you add to .* above (\w+)/, (tool) => new RegExp(`\\.tool(?=\\ndef ${tool}\\()`), "(", ")"],
  [/^in the options that registerTool is given for (\w+)/, (tool) => new RegExp(`"${tool}",\\s*\\{`)],
  [/^before the semicolon that ends .* of (\w+)/, (tool) => new RegExp(`\\.tool\\("${tool}".*(?=;)`)],
  [/^in the mcp.Tool of (\w+)/, (tool) => new RegExp(`Name: +"${tool}",`)],
  [/^after the opening brace/, () => /\{/],
];

/** Pastes each snippet that add printed, as it is, where add said to. */
export function paste(dir, printed) {
  const snippets = [...printed.matchAll(/^-- (?:(\S+), )?(.*):\n([\s\S]*?)\n(?=\n(?:-- |Next:))/gm)];
  assert.ok(snippets.length >= 2, printed);
  let last;
  for (const [, file, place, code] of snippets) {
    if (place.startsWith("which may be new")) appendFileSync(join(dir, file), `${code}\n`);
    else if (place.startsWith("beside that")) edit(last.file, last.ending, (before) => `${before}\n${code}`);
    else {
      const [wording, before, open = "", close = ""] =
        PLACES.find(([wording]) => wording.test(place)) ?? assert.fail(`where is "${place}"?`);
      edit(join(dir, file), before(wording.exec(place)[1]), (before) => `${before}${open}\n${code}\n${close}`);
      last = { file: join(dir, file), ending: code.split("\n").findLast((line) => line.endsWith(",")) };
    }
  }
}

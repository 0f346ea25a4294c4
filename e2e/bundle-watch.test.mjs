import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { mcpapp, start, tempDir } from "./support.mjs";

test("--watch survives errors and atomic saves, and sees new files", { timeout: 60_000 }, async (t) => {
  const cwd = tempDir(t, {
    "index.html": '<script type="module" src="src/main.js"></script>',
    "src/main.js": "console.log(",
    "src/parts/a.js": 'console.log("part a")',
  });
  const watcher = start(mcpapp, ["bundle", "index.html", "--watch"], { cwd });
  t.after(() => watcher.stop());
  const output = () => readFileSync(join(cwd, "dist", "index.html"), "utf8");
  let builds = 0;
  const built = () => watcher.printed(new RegExp(`(.*gzip.*\n){${++builds}}`));
  function save(file, text) {
    writeFileSync(join(cwd, "saving.tmp"), text);
    renameSync(join(cwd, "saving.tmp"), join(cwd, file));
  }

  await watcher.printed(/src\/main\.js:1:13: error/);
  save("src/main.js", 'import.meta.glob("./parts/*.js", { eager: true });');
  await built();
  assert.match(output(), /part a/);

  save("src/parts/b.js", 'console.log("part b")');
  await built();
  assert.match(output(), /part b/);

  save("src/main.js", 'import "./later";');
  await watcher.printed(/cannot find "\.\/later"/);
  assert.match(output(), /part b/, "the last good output stays");
  save("src/later.ts", 'console.log("later")');
  await built();
  assert.match(output(), /later/);

  save("src/main.js", 'import "@/parts/a.js";');
  await watcher.printed(/cannot find "@\/parts/);
  save("tsconfig.json", '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }');
  await built();
  assert.match(output(), /part a/);

  assert.equal((await watcher.stop()).status, 130);
  assert.deepEqual(readdirSync(join(cwd, "dist")), ["index.html"]);
});

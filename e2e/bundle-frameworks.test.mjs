// Projects that need their own packages, which `npm ci` installs in testdata/frameworks.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { basename, dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { bundle, openSandbox, readArchive } from "./bundle-support.mjs";
import { mcpapp, mustRun, repo, run, start, tempDir } from "./support.mjs";

const frameworks = join(repo, "testdata", "frameworks");
const packages = join(frameworks, "node_modules");

let sandbox;
before(async () => {
  sandbox = await openSandbox();
});
after(() => sandbox.close());

/** Makes a project with every package installed, or with only those that `only` maps to their folders. */
function project(t, files, only) {
  const dir = tempDir(t, { "package.json": '{ "type": "module" }', ...files });
  for (const [name, folder] of Object.entries(only ?? { "": packages })) {
    const link = join(dir, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(folder, link, "junction");
  }
  return dir;
}

const installed = (...names) => Object.fromEntries(names.map((name) => [name, join(packages, name)]));
const fixture = (name) => readArchive(join(frameworks, `${name}.txtar`));
const tailwind3 = {
  ...installed("postcss", "autoprefixer"),
  tailwindcss: join(frameworks, "tailwind3", "node_modules", "tailwindcss"),
};

describe("fixtures", { concurrency: 2 }, () => {
  for (const name of readdirSync(frameworks).flatMap((file) =>
    file.endsWith(".txtar") ? basename(file, ".txtar") : [],
  )) {
    test(name, async (t) => {
      const { html, stderr } = await bundle(project(t, fixture(name), name === "tailwind3" ? tailwind3 : undefined));
      assert.doesNotMatch(stderr, /warning/);
      // zod tries eval, and carries on without.
      const policy = name === "react" ? "default-src 'unsafe-inline' 'unsafe-eval'; img-src data:" : undefined;
      assert.equal(await sandbox.verdictOf(html, policy), "pass");
    });
  }
});

const CHECK_STARTER = `<script type="module">
  const all = (selector) => [...document.querySelectorAll(selector)];
  const shown = () => all("img").map((image) => image.naturalWidth).concat(all("use").map((use) => use.getBBox().width));
  let clicked;
  expect(() => {
    const button = document.querySelector("button");
    if (button && !clicked) clicked = !button.click();
    return [/count is 1/i.test(button.textContent), shown().length > 6, shown().every(Boolean), css("button").borderRadius !== "0px"];
  }, "true,true,true,true");
</script>`;

describe("create-vite", { concurrency: 2 }, () => {
  for (const template of ["react-ts", "vue-ts", "svelte-ts"]) {
    test(template, async (t) => {
      const cwd = project(t, {});
      const create = [join(packages, "create-vite", "index.js"), "app", "--template", template, "--no-interactive"];
      await mustRun(process.execPath, create, { cwd });
      const { html, stderr } = await bundle(join(cwd, "app"));
      assert.match(stderr, /vite\.config\.ts: note: this file is not read/);
      assert.doesNotMatch(stderr, /warning/);
      assert.equal(await sandbox.verdictOf(html + CHECK_STARTER), "pass");
    });
  }
});

const page = (code, files) => ({ "index.html": `<script type="module">${code}</script>`, ...files });

test("without React, JSX and React's imports mean Preact", async (t) => {
  const files = page('import "./main.jsx"', {
    "main.jsx": `import { useState } from "react"; import { createRoot } from "react-dom/client";
      const App = () => <p>{useState("shown")[0]}</p>;
      createRoot(document.body).render(<App />);
      expect(() => document.querySelector("p").textContent, "shown");`,
  });
  assert.equal(await sandbox.verdictOf((await bundle(project(t, files, installed("preact")))).html), "pass");
});

test("only the parts of zod that are used are kept", async (t) => {
  const { html } = await bundle(project(t, page('import { z } from "zod"; console.log(z.string())')));
  assert.doesNotMatch(html, /Ungültige/, "zod's German messages");
});

test("a page built earlier does not change what Tailwind finds", async (t) => {
  const cwd = project(t, { "index.html": '<style>@import "tailwindcss";</style><p class="flex">' });
  await mustRun(mcpapp, ["bundle", "index.html", "-o", "first.html"], { cwd });
  assert.equal((await bundle(cwd)).html, readFileSync(join(cwd, "first.html"), "utf8"));
});

test("Tailwind finds the classes of a script outside the project, unless it is told where to look", async (t) => {
  const html = (source) =>
    `<style>@import "tailwindcss" ${source};</style><script type="module" src="main.js"></script>`;
  const cwd = project(t, {
    "shared/[id].js": 'document.body.className = "tracking-widest";',
    "shared/unused.js": 'document.body.className = "uppercase";',
    "app/package.json": "{}",
    "app/main.js": 'import "../shared/[id].js";',
    "app/index.html": html(""),
    "app/told.html": html("source(none)"),
  });
  const rules = async (entry) => (await bundle(join(cwd, "app"), entry)).html.match(/\.(tracking-widest|uppercase)\b/g);
  assert.deepEqual([await rules("index.html"), await rules("told.html")], [[".tracking-widest"], null]);
});

test("a class that Tailwind finds in prose does not fail the build", async (t) => {
  const files = { "index.html": '<style>@import "tailwindcss";</style>', "README.md": "Write `bg-[url(/hero.png)]`." };
  assert.match((await bundle(project(t, files))).stderr, /warning: hero\.png does not exist/);
});

describe("faults are shown in the author's file", { concurrency: 2 }, () => {
  const faults = {
    "A.vue:3:11": "<template><p/></template>\n<script setup>\nconst a = ;\n</script>",
    "B.vue:2:3": "<template>\n  <p>\n</template>",
    "C.vue:3:9: error: cannot find": '<template><p/></template>\n<script setup>\nimport "./gone.js";\n</script>',
    'D.vue:2:1: error: <style lang="scss"> is not supported':
      '<template><p/></template>\n<style lang="scss">a{}</style>',
    "E.svelte:2:": "<p>\n{#if}</p>",
    "F.svelte:3:20: error: gone.png does not exist": "<p></p>\n<style>\np { background:url(gone.png) }\n</style>",
    "G.css: error: Cannot apply unknown utility class `nonsense`": '@import "tailwindcss";\np { @apply nonsense; }',
  };
  for (const [want, source] of Object.entries(faults)) {
    test(want, async (t) => {
      const file = want.split(":")[0];
      const { status, stderr } = await run(["bundle", "index.html"], {
        cwd: project(t, page(`import "./${file}"`, { [file]: source })),
      });
      assert.equal(status, 1);
      assert.ok(stderr.startsWith(want), stderr);
    });
  }
});

test("--watch follows new classes and a changed configuration", { timeout: 60_000 }, async (t) => {
  const cwd = project(t, fixture("tailwind3"), tailwind3);
  const watcher = start(mcpapp, ["bundle", "index.html", "--watch"], { cwd });
  t.after(() => watcher.stop());
  async function save(file, text, want) {
    writeFileSync(join(cwd, "saving.tmp"), text);
    renameSync(join(cwd, "saving.tmp"), join(cwd, file));
    for (let builds = 2; !readFileSync(join(cwd, "dist", "index.html"), "utf8").includes(want); builds++) {
      await watcher.printed(new RegExp(`(.*gzip.*\n){${builds}}`));
    }
  }
  await watcher.printed(/Watching/);
  await save("src/not-imported.js", '"mb-7"', ".mb-7");
  await save(
    "tailwind.config.js",
    fixture("tailwind3")["tailwind.config.js"].replace("#010203", "#0a0b0c"),
    "10 11 12",
  );
});

test("Ctrl-C ends the Node child and leaves no file", { timeout: 60_000 }, async (t) => {
  const cwd = project(t, {
    "index.html": "<style>p { color: red }</style>",
    "postcss.config.js": `import { connect } from "node:net";
      connect(process.env.TEST_PORT, "127.0.0.1");
      await new Promise(() => {});`,
  });
  const server = createServer().listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const build = start(mcpapp, ["bundle", "index.html"], { cwd, env: { TEST_PORT: server.address().port } });
  const [child] = await once(server, "connection");
  const childEnded = once(child.resume(), "close");
  assert.equal((await build.stop()).status, 130);
  await childEnded;
  assert.deepEqual(readdirSync(cwd).sort(), ["index.html", "node_modules", "package.json", "postcss.config.js"]);
});

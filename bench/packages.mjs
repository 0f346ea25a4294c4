// @ts-check
/// <reference lib="dom" />
// Bundles a page that uses each of some popular packages, with mcpapp and with Vite, and runs both outputs in Chromium.
// Each file in packages/pages is named for a package, and exports a function that uses it and returns what came of it.
// Needs `npm ci` in packages/ and in the folder above this one.
// Usage: node bench/packages.mjs [PACKAGE...]
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { mcpappBinary, printTable, repo, scratchDir, target } from "./measure.mjs";

/** A page is much larger than Vite's if it is over by both this factor and this many KB. */
const MUCH_LARGER = { factor: 1.1, kb: 5 };

const mcpapp = mcpappBinary();
const source = join(repo, "bench", "packages");
const { dependencies: versions } = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
const pageOf = (/** @type {string} */ name) => join(source, "pages", `${name}.js`);
const names =
  process.argv.length > 2 ? process.argv.slice(2) : Object.keys(versions).filter((n) => existsSync(pageOf(n)));

const PROJECT = {
  "package.json": '{ "type": "module" }',
  "index.html": `<!doctype html><link rel="icon" href="data:,"><div id="root" style="width: 400px; height: 300px"></div>
<script type="module" src="./main.js"></script>`,
  "main.js": `import use from "./page.js";
Promise.resolve(document.querySelector("#root")).then(use).then((value) => report(JSON.stringify(value)));`,
  "vite.config.js": `import { viteSingleFile } from "vite-plugin-singlefile";
export default { logLevel: "error", plugins: [viteSingleFile()] };`,
};

const COMMANDS = {
  mcpapp: [mcpapp, "bundle", "index.html", "-o"],
  vite: [process.execPath, join(source, "node_modules/vite/bin/vite.js"), "build", "--outDir"],
};

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css" };

// Vite writes workers beside the page, so an output is a folder.
let served = "";
const server = createServer((request, response) => {
  const file = join(served, new URL(request.url ?? "", "http://localhost").pathname);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return void response.writeHead(404).end();
  response.writeHead(200, { "content-type": `${TYPES[extname(file)] ?? "application/octet-stream"}; charset=utf-8` });
  response.end(readFileSync(file));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
const browser = await chromium.launch({
  executablePath: process.env.MCPAPP_BROWSER || execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader"], // WebGL, on a machine with no GPU
});

/** Resolves to what the page in a folder returns, or else to how it failed. @param {string} dir */
async function visit(dir) {
  served = dir;
  const page = await browser.newPage();
  await page.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  /** @type {{ value?: string, fault?: string }} */
  const outcome = await new Promise((done) => {
    sleep(60_000, { fault: "never finishes" }, { ref: false }).then(done);
    page.on("pageerror", (error) => done({ fault: `throws ${error.message}` }));
    page
      .exposeFunction("report", (/** @type {string} */ value) => done({ value }))
      .then(() => page.goto(`${origin}/index.html`))
      .catch((error) => done({ fault: error.message }));
  });
  await page.close();
  return outcome;
}

/**
 * @param {string[]} command @param {string} cwd
 * @returns {Promise<{ kb: number, value?: string, fault?: string }>}
 */
async function buildAndRun([program = "", ...args], cwd) {
  const out = scratchDir();
  const { status, stderr } = spawnSync(program, [...args, out], { cwd, encoding: "utf8" });
  if (status !== 0) return { kb: Number.NaN, fault: `does not build: ${/error.*/i.exec(stderr)?.[0] ?? stderr}` };
  const files = readdirSync(out, { recursive: true, encoding: "utf8" }).map((file) => statSync(join(out, file)));
  return { kb: files.reduce((sum, file) => sum + (file.isFile() ? file.size / 1000 : 0), 0), ...(await visit(out)) };
}

/** @param {string} name */
async function compare(name) {
  const cwd = scratchDir();
  for (const [file, content] of Object.entries(PROJECT)) writeFileSync(join(cwd, file), content);
  cpSync(pageOf(name), join(cwd, "page.js"));
  symlinkSync(join(source, "node_modules"), join(cwd, "node_modules"), "junction");
  const ours = await buildAndRun(COMMANDS.mcpapp, cwd);
  const vite = await buildAndRun(COMMANDS.vite, cwd);
  console.error(`${name}: ${(ours.fault ?? ours.value)?.slice(0, 100)}`);
  return { name, ours, vite, difference: differenceOf(ours, vite) };
}

/** @typedef {Awaited<ReturnType<typeof buildAndRun>>} Outcome */

/** @param {Outcome} ours @param {Outcome} vite */
function differenceOf(ours, vite) {
  if (ours.fault) return ours.fault;
  if (Number.isNaN(vite.kb)) return `unknown, since Vite's ${vite.fault}`;
  if (vite.fault) return ""; // Vite has broken the package, so ours need only run
  if (ours.value !== vite.value) return `gives ${ours.value}, and Vite's ${vite.value}`;
  return ours.kb > Math.max(vite.kb * MUCH_LARGER.factor, vite.kb + MUCH_LARGER.kb) ? "much larger" : "";
}

const results = [];
for (const name of names) results.push(await compare(name));
await browser.close();
server.close();

printTable(
  ["Package", "mcpapp, KB", "Vite, KB", "Ratio", "Difference"],
  results.map(({ name, ours, vite, difference }) => [
    `${name} ${versions[name]}`,
    ours.kb.toFixed(0),
    vite.kb.toFixed(0),
    (ours.kb / vite.kb).toFixed(2),
    difference || (vite.fault ? `none, but Vite's ${vite.fault}` : ""),
  ]),
);
const alike = results.filter(({ difference }) => !difference).length;
target(
  alike === results.length,
  `${alike} of ${results.length} pages run, and neither behave differently from Vite's nor are much larger`,
);

// @ts-check
// Times `mcpapp lint --no-browser` on a real 1 MB view against bare esbuild minifying that view's script,
// and then on ten times the view and ten times the tools.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mcpappBinary, printMachine, printTable, repo, scratchDir, target, timeSideBySide } from "./measure.mjs";

const mcpapp = mcpappBinary();
const esbuild = join(repo, `bench/node_modules/@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
const cwd = scratchDir();

// The official three.js example: React, three.js and the SDK, minified into one script.
const html = readFileSync(join(repo, "node_modules/@modelcontextprotocol/server-threejs/dist/mcp-app.html"), "utf8");
const script = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(html)?.[1] ?? "";
const tenfold = html.replace(script, () => `(async () => {${script}})();\n`.repeat(10));
writeFileSync(join(cwd, "view.js"), script);
writeFileSync(join(cwd, "view.html"), html);
writeFileSync(join(cwd, "tenfold.html"), tenfold);

// Servers of read-only tools, each with a view and an output schema.
writeFileSync(
  join(cwd, "cases.mjs"),
  `import { jobsApp } from ${JSON.stringify(new URL("../testdata/lint-cases/jobs-app.mjs", import.meta.url))};
  export default [50, 500].map((count) => {
    const base = jobsApp();
    const render = base.tools.find(({ name }) => name === "render_jobs");
    const uris = Array.from({ length: count }, (_, i) => "ui://jobs/" + i);
    const tools = uris.map((resourceUri, i) => ({ ...render, name: "render_" + i, _meta: { ui: { resourceUri } } }));
    const contents = uris.map((uri) => ({ ...base.contents[0], uri }));
    return { name: String(count), app: { tools, contents, listing: [], call: (_, args) => base.call(render.name, args) } };
  });`,
);

/** @param {string[]} target */
const lint = (...target) => ({ argv: [mcpapp, "lint", "--no-browser", ...target], cwd });
/** @param {number} tools */
const server = (tools) => [process.execPath, join(repo, "testdata/lint-cases/server.mjs"), "cases.mjs", `${tools}`];

const ms = timeSideBySide({
  esbuild: { argv: [esbuild, "view.js", "--minify", "--outfile=out.js", "--log-level=error"], cwd },
  view: lint("view.html"),
  tenfold: lint("tenfold.html"),
  fewTools: lint("--", ...server(50)),
  manyTools: lint("--", ...server(500)),
});

/** @param {string} text */
const size = (text) => `${(Buffer.byteLength(text) / 1e6).toFixed(1)} MB`;
/** @type {[string, number][]} */
const rows = [
  [`esbuild --minify, the script of a ${size(html)} view`, ms.esbuild],
  ["lint --no-browser, that view", ms.view],
  [`lint --no-browser, a ${size(tenfold)} view`, ms.tenfold],
  ["lint --no-browser, 50 tools with a view each", ms.fewTools],
  ["lint --no-browser, 500 tools with a view each", ms.manyTools],
];
printMachine();
printTable(
  ["Command", "Time"],
  rows.map(([command, time]) => [command, `${time.toFixed(0)} ms`]),
);

/** @type {(name: string, ratio: number, limit: number) => void} */
const atMost = (name, ratio, limit) => target(ratio <= limit, `${name}: ${ratio.toFixed(2)}x, at most ${limit}x`);
atMost("lint against esbuild", ms.view / ms.esbuild, 1);
atMost("ten times the view", ms.tenfold / ms.view, 12);
atMost("ten times the tools", ms.manyTools / ms.fewTools, 12);

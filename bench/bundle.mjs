// @ts-check
// Bundles the workloads with mcpapp, Vite, bare esbuild and Bun. Needs `npm ci` in this folder and in older-sdk/.
// Usage: node bench/bundle.mjs [WORKLOAD...]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import {
  mcpappBinary,
  median,
  peakMemory,
  printMachine,
  printTable,
  RUNS,
  repo,
  scratchDir,
  target,
  timeSideBySide,
} from "./measure.mjs";

const WORKLOADS =
  process.argv.length > 2 ? process.argv.slice(2) : ["vanilla", "older-sdk", "react", "dashboard", "tailwind"];

const mcpapp = mcpappBinary();
const packages = join(repo, "bench", "node_modules");
const cwd = scratchDir();
const out = scratchDir();
cpSync(join(repo, "bench", "workloads"), cwd, { recursive: true });
cpSync(join(repo, "bench", "package.json"), join(cwd, "package.json"));
symlinkSync(packages, join(cwd, "node_modules"));
cpSync(join(cwd, "vanilla"), join(cwd, "older-sdk"), { recursive: true });
symlinkSync(join(repo, "bench", "older-sdk", "node_modules"), join(cwd, "older-sdk", "node_modules"));

const mainOf = (/** @type {string} */ name) =>
  `${name}/${["vanilla", "older-sdk"].includes(name) ? "main.ts" : "main.tsx"}`;

/** Each tool's own program, without a launcher. Neither bare esbuild nor Bun has Tailwind. @param {string} name */
function commandsFor(name) {
  const esbuild = join(packages, "@esbuild", `${process.platform}-${process.arch}`, "bin", "esbuild");
  const page = `${name}/index.html`;
  /** @type {Record<string, string[]>} */
  const programs = {
    mcpapp: [mcpapp, "bundle", page, "-o", join(out, "mcpapp")],
    vite: [
      process.execPath,
      join(packages, "vite/bin/vite.js"),
      "build",
      name,
      "-c",
      "vite.config.js",
      "--outDir",
      join(out, "vite"),
    ],
  };
  if (name !== "tailwind") {
    programs.esbuild = [
      esbuild,
      mainOf(name),
      "--bundle",
      "--minify",
      "--format=esm",
      `--outdir=${join(out, "esbuild")}`,
    ];
    programs.bun = [
      join(packages, ".bin/bun"),
      "build",
      "--compile",
      "--target=browser",
      "--production",
      page,
      `--outdir=${join(out, "bun")}`,
    ];
  }
  const clear = (/** @type {string} */ tool) => () => rmSync(join(out, tool), { recursive: true, force: true });
  return Object.fromEntries(Object.entries(programs).map(([tool, argv]) => [tool, { argv, cwd, before: clear(tool) }]));
}

/** @param {string} tool */
const kilobytesBy = (tool) =>
  readdirSync(join(out, tool)).reduce((sum, file) => sum + statSync(join(out, tool, file)).size / 1000, 0);

/** Times a rebuild from outside: from saving a change to reading the report of it. @param {string} name */
async function timeRebuild(name) {
  const args = ["bundle", `${name}/index.html`, "-o", join(out, "watch"), "--watch"];
  const watcher = spawn(mcpapp, args, { cwd, stdio: ["ignore", "pipe", "ignore"] });
  const reports = createInterface({ input: watcher.stdout })[Symbol.asyncIterator]();
  await reports.next();
  const main = join(cwd, mainOf(name));
  const source = readFileSync(main, "utf8");
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    writeFileSync(main, `${source}\nconsole.log("edit ${run}");\n`);
    await reports.next();
    times.push(performance.now() - start);
    if (!readFileSync(join(out, "watch", "index.html"), "utf8").includes(`edit ${run}`))
      throw new Error("an edit was lost");
    await new Promise((rested) => setTimeout(rested, 200)); // as a person would, between two saves
  }
  watcher.kill("SIGINT");
  await once(watcher, "close");
  writeFileSync(main, source);
  return median(times);
}

/** @typedef {{ ms: number, kb: number, mb: number }} Figures */

/** @param {string} name */
async function measure(name) {
  const commands = commandsFor(name);
  const times = timeSideBySide(commands);
  /** @type {Record<string, Figures>} */
  const tools = {};
  for (const [tool, command] of Object.entries(commands)) {
    tools[tool] = { ms: times[tool] ?? Number.NaN, kb: kilobytesBy(tool), mb: await peakMemory(command) };
  }
  const { mcpapp: ours, vite, esbuild, bun } = tools;
  if (!ours || !vite) throw new Error(`${name} was not measured`);
  return { name, ours, vite, esbuild, bun, rebuild: await timeRebuild(name) };
}

const results = [];
for (const name of WORKLOADS) results.push(await measure(name));

/** @param {Figures | undefined} figures */
const cell = (figures) =>
  figures ? `${figures.ms.toFixed(0)} ms, ${figures.kb.toFixed(0)} KB, ${figures.mb.toFixed(0)} MB` : "no Tailwind";

printMachine();
printTable(
  ["Workload", "mcpapp", "mcpapp, rebuild", "Vite + singlefile", "bare esbuild", "Bun"],
  results.map((r) => [r.name, cell(r.ours), `${r.rebuild.toFixed(0)} ms`, cell(r.vite), cell(r.esbuild), cell(r.bun)]),
);
for (const { name, ours, vite, esbuild, rebuild } of results) {
  /** @type {(ratio: number, limit: number, what: string) => void} */
  const atMost = (ratio, limit, what) =>
    target(ratio <= limit, `${name}: ${ratio.toFixed(2)}x ${what} (at most ${limit.toFixed(2)}x)`);
  if (esbuild) atMost(ours.ms / esbuild.ms, 1.4, "bare esbuild's time");
  else atMost(ours.ms / vite.ms, 1 / 1.5, "Vite's time");
  atMost(ours.kb / vite.kb, 1.05, "Vite's size");
  atMost(rebuild / ours.ms, 0.7, "the cold time for a rebuild");
  atMost(ours.mb / vite.mb, 1, "Vite's peak memory");
}

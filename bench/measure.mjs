// @ts-check
// What the benchmarks share: timing whole processes side by side, and printing the outcome.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const repo = resolve(dirname(fileURLToPath(import.meta.url)), "..");

/** How many times each command is timed. */
export const RUNS = Number(process.env.RUNS ?? 11);

/** @typedef {{ argv: string[], cwd?: string, status?: number[], before?: () => void }} Command */

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "mcpapp-bench-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Makes a folder that is removed when the benchmark ends. */
export const scratchDir = () => mkdtempSync(join(scratch, "dir-"));

/** Returns the binary that $MCPAPP names, or else builds one. */
export function mcpappBinary() {
  if (process.env.MCPAPP) return resolve(process.env.MCPAPP);
  const binary = join(scratchDir(), "mcpapp");
  execFileSync("go", ["build", "-o", binary, "."], { cwd: repo, stdio: "inherit" });
  return binary;
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Runs a command, which must end with one of its statuses, and returns the milliseconds it took. @param {Command} command */
export function timeOnce({ argv: [program = "", ...args], cwd, status = [0], before }) {
  before?.();
  const start = performance.now();
  const result = spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30 });
  const elapsed = performance.now() - start;
  if (!status.includes(result.status ?? -1)) {
    throw new Error(`${program} ${args.join(" ")}: ${result.error ?? result.status}\n${result.stderr}`);
  }
  return elapsed;
}

/**
 * Returns the median time of each command, after one run to warm the file cache. The commands take turns, so that
 * whatever else the machine does falls on all of them alike.
 * @template {string} Name
 * @param {Record<Name, Command>} commands
 * @returns {Record<Name, number>}
 */
export function timeSideBySide(commands, runs = RUNS) {
  const entries = /** @type {[Name, Command][]} */ (Object.entries(commands));
  const rounds = Array.from({ length: runs + 1 }, () => entries.map(([, command]) => timeOnce(command))).slice(1);
  const medians = entries.map(([name], i) => [name, median(rounds.map((round) => round[i] ?? Number.NaN))]);
  return Object.fromEntries(medians);
}

/**
 * Returns a command's peak resident memory in MB, with that of its children. The system's exact figure is for the
 * largest single process, so the sum over the tree is sampled as well. Needs /usr/bin/time and ps.
 * @param {Command} command
 */
export async function peakMemory({ argv, cwd, before }) {
  before?.();
  const report = join(scratchDir(), "time");
  const isMac = process.platform === "darwin";
  const child = spawn("/usr/bin/time", [isMac ? "-l" : "-v", "-o", report, ...argv], { cwd, stdio: "ignore" });
  const ended = once(child, "close");
  let sampled = 0;
  while (child.exitCode === null) {
    sampled = Math.max(sampled, kilobytesUnder(child.pid));
    await sleep(5);
  }
  await ended;
  const line = /.*maximum resident set size.*/i.exec(readFileSync(report, "utf8"))?.[0] ?? "";
  const largest = Number(/\d+/.exec(line)?.[0]) / (isMac ? 1024 : 1);
  return (Math.max(sampled, largest) * 1024) / 1e6;
}

/** @param {number | undefined} root */
function kilobytesUnder(root) {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const processes = lines.map((line) => line.trim().split(/\s+/).map(Number));
  /** @type {(parent: number | undefined) => number} */
  const under = (parent) =>
    processes.filter(([, ppid]) => ppid === parent).reduce((sum, [pid, , rss = 0]) => sum + rss + under(pid), 0);
  return under(root);
}

/** Prints a Markdown table. @param {string[]} header @param {(string | number)[][]} rows */
export function printTable(header, rows) {
  for (const cells of [header, header.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
  console.log();
}

/** Prints whether a target holds, and makes the benchmark fail if it does not. @param {boolean} holds @param {string} text */
export function target(holds, text) {
  console.log(`- ${holds ? "holds" : "MISSED"}: ${text}`);
  if (!holds) process.exitCode = 1;
}

export function printMachine() {
  console.log(`${cpus().length} cores (${cpus()[0]?.model}), Node.js ${process.version}, median of ${RUNS} runs\n`);
}

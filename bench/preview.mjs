// @ts-check
/// <reference lib="dom" />
// From saving an edit to the starter's view until it is on screen in the preview, beside one Vite build. Then how
// soon the page answers with 10,000 messages in its log, beside the same page with none, and what more of them cost.
// Needs `npm ci` here and in the folder above.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import {
  mcpappBinary,
  median,
  printMachine,
  printTable,
  RUNS,
  repo,
  scratchDir,
  target,
  timeOnce,
} from "./measure.mjs";

const mcpapp = mcpappBinary();
const app = join(scratchDir(), "app");
const workloads = join(repo, "bench/workloads");
const vite = {
  argv: [
    process.execPath,
    join(repo, "bench/node_modules/vite/bin/vite.js"),
    "build",
    "vanilla",
    "-c",
    "vite.config.js",
    "--outDir",
    scratchDir(),
  ],
  cwd: workloads,
};

/**
 * The edit: once the view shows its data, it says when the frame that holds it has been painted.
 * @param {number} round
 */
const edit = (round) => `
document.body.append("Edit ${round}");
(function look() {
  if (!document.body.innerText.includes("Millrace Path")) requestAnimationFrame(look);
  else setTimeout(() => console.log("painted ${round}", Date.now()));
})();
`;

execFileSync(mcpapp, ["init", app], { stdio: "ignore" });
const preview = spawn(mcpapp, ["preview", "--no-open"], { cwd: app, stdio: ["ignore", "pipe", "ignore"] });
process.on("exit", () => preview.kill());
const [url] = await once(createInterface({ input: preview.stdout }), "line");
const executablePath = process.env.MCPAPP_BROWSER || execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
// The headless shell gives the view a process of its own, as a user's browser does, only if asked.
const browser = await chromium.launch({ executablePath, args: ["--site-per-process"] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(url);
await page.frameLocator("iframe").frameLocator("iframe").getByText("Millrace Path").waitFor();

/** Waits until the preview has finished checking, so that this takes no time from the next measurement. */
async function rest() {
  await page.getByText("Checking…").waitFor({ state: "detached" });
  await sleep(1000);
}

const file = join(app, "ui/main.ts");
const source = readFileSync(file, "utf8");
const rounds = [];
for (let round = 0; round <= RUNS; round++) {
  await rest();
  const build = timeOnce(vite);
  const painted = page.waitForEvent("console", (message) => message.text().startsWith(`painted ${round} `));
  const saved = Date.now();
  writeFileSync(file, source + edit(round));
  rounds.push({ build, reload: Number((await painted).text().split(" ")[2]) - saved });
}

/** How many messages the log keeps. */
const MESSAGES = 10_000;
/** Milliseconds within which an answer feels immediate. */
const AT_ONCE = 100;

/** Has the view send a log's worth of messages, and waits until the page has listed the last. @param {number} wave */
async function flood(wave) {
  const view = page.frameLocator("iframe").frameLocator("iframe").locator("html");
  await view.evaluate(
    (_, { wave, count }) => {
      for (let n = 1; n <= count; n++) {
        const params = { level: "info", data: `wave ${wave}, message ${n}`, logger: "x".repeat(200) };
        parent.postMessage({ jsonrpc: "2.0", method: "notifications/message", params }, "*");
      }
    },
    { wave, count: MESSAGES },
  );
  await page.getByRole("log").getByText(`wave ${wave}, message ${MESSAGES}`).waitFor({ timeout: 120_000 });
  await rest();
}

/** The median milliseconds from a use of a control until the page has been painted. @param {string} label */
async function timeControl(label) {
  const times = [];
  for (let round = 0; round < RUNS; round++) {
    await sleep(100);
    const time = await page.getByLabel(label, { exact: true }).evaluate(async (control, round) => {
      const started = performance.now();
      if (control instanceof HTMLInputElement) {
        control.value = `message ${round + 1}`;
        control.dispatchEvent(new Event("input"));
      } else if (control instanceof HTMLElement) control.click();
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      return performance.now() - started;
    }, round);
    times.push(time);
  }
  return Math.round(median(times));
}

async function timeControls() {
  const times = { click: await timeControl("More"), filter: await timeControl("Filter messages") };
  await page.getByLabel("Filter messages").fill("");
  return times;
}

const devtools = await page.context().newCDPSession(page);
/** The page's live memory in MB: its scripts' and its elements'. */
async function memory() {
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, embedderHeapUsedSize } = await devtools.send("Runtime.getHeapUsage");
  return (usedSize + embedderHeapUsedSize) / 1e6;
}

await page.getByLabel("Clear messages").click();
const empty = await timeControls();
await flood(1);
const memoryWhenFull = await memory(); // before the filter is used, which leaves fewer rows drawn
const full = await timeControls();
for (const wave of [2, 3, 4, 5]) await flood(wave);
const memoryAtEnd = await memory();
await browser.close();
preview.kill();

const timed = rounds.slice(1);
const reload = median(timed.map((round) => round.reload));
const build = median(timed.map((round) => round.build));
printMachine();
printTable(
  ["Save to screen, mcpapp preview", "Vite build of vanilla", "Ratio"],
  [[`${reload} ms`, `${Math.round(build)} ms`, (reload / build).toFixed(2)]],
);
printTable(
  ["Messages", "A click", "A change of the filter", "The page's memory"],
  [
    [0, `${empty.click} ms`, `${empty.filter} ms`, ""],
    ["10,000", `${full.click} ms`, `${full.filter} ms`, `${memoryWhenFull.toFixed(1)} MB`],
    ["50,000, of which 10,000 are kept", "", "", `${memoryAtEnd.toFixed(1)} MB`],
  ],
);
target(Math.max(full.click, full.filter) <= AT_ONCE, `with 10,000 messages the page answers within ${AT_ONCE} ms`);
target(memoryAtEnd <= 1.2 * memoryWhenFull, "five times the messages take at most a fifth more memory");
target(reload <= build / 3, "an edit is on screen in a third of the time that Vite takes to build");

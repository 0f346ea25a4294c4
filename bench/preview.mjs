// @ts-check
// From saving an edit to the starter's view until it is on screen in the preview, beside one Vite build.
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

/** Milliseconds for the preview to finish checking one reload, so that it takes no time from the next measurement. */
const REST = 1200;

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
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(url);
await page.frameLocator("iframe").frameLocator("iframe").getByText("Millrace Path").waitFor();

const file = join(app, "ui/main.ts");
const source = readFileSync(file, "utf8");
const rounds = [];
for (let round = 0; round <= RUNS; round++) {
  await sleep(REST);
  const build = timeOnce(vite);
  const painted = page.waitForEvent("console", (message) => message.text().startsWith(`painted ${round} `));
  const saved = Date.now();
  writeFileSync(file, source + edit(round));
  rounds.push({ build, reload: Number((await painted).text().split(" ")[2]) - saved });
}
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
target(reload <= build / 3, "an edit is on screen in a third of the time that Vite takes to build");

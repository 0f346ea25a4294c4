// @ts-check
// Times a full `mcpapp lint` of one view against the browser merely loading that view. Then it times every host, a
// large result and many views, each against a smaller lint, and `mcpapp run` against the browser.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  mcpappBinary,
  peakMemory,
  printMachine,
  printTable,
  repo,
  scratchDir,
  target,
  timeSideBySide,
} from "./measure.mjs";

const mcpapp = mcpappBinary();
const browser = process.env.MCPAPP_BROWSER || "chromium";
process.env.MCPAPP_BROWSER = browser;
const cwd = scratchDir();

// The jobs app of the lint cases: a list whose rows open by calling a tool.
const app = pathToFileURL(join(repo, "testdata/lint-cases/jobs-app.mjs")).href;
writeFileSync(join(cwd, "view.html"), (await import(app)).jobsApp().contents[0].text);
writeFileSync(
  join(cwd, "cases.mjs"),
  `import { jobsApp, text } from ${JSON.stringify(app)};
  const withViews = (count) => {
    const base = jobsApp();
    const render = base.tools.find(({ name }) => name === "render_jobs");
    const uris = Array.from({ length: count }, (_, i) => "ui://jobs/" + i);
    const renders = uris.map((resourceUri, i) => ({ ...render, name: "render_" + i, _meta: { ui: { resourceUri } } }));
    const tools = [...base.tools.filter((tool) => tool !== render), ...renders];
    const contents = uris.map((uri) => ({ ...base.contents[0], uri }));
    const call = (name, args) => base.call(name.startsWith("render_") ? render.name : name, args);
    return { name: count + "-views", app: { tools, contents, listing: [], call } };
  };
  const withRows = (count) => {
    const render_jobs = (result) => {
      const picks = result.structuredContent.jobs;
      const jobs = Array.from({ length: count }, (_, i) => ({ ...picks[i % 3], id: "job-" + (101 + i), salary: 50000 + i }));
      Object.assign(result, { structuredContent: { jobs }, content: text(JSON.stringify(jobs)) });
    };
    return { name: count + "-rows", app: jobsApp({ results: { render_jobs } }) };
  };
  export default [withViews(1), withViews(10), withRows(50), withRows(5000)];`,
);

const server = [process.execPath, join(repo, "testdata/lint-cases/server.mjs"), "cases.mjs"];
/** @param {string} name @param {string[]} flags */
const lint = (name, ...flags) => ({ argv: [mcpapp, "lint", "--offline", ...flags, "--", ...server, name], cwd });
const offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"];
const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

const steps = [
  { click: "Backend Engineer" },
  { expectCall: "job_details", arguments: { id: "job-101" } },
  { click: "Data Engineer" },
  { expectText: "freight forecasts" },
  { expectModel: "job-102" },
];

const commands = {
  dump: { argv: [browser, "--headless", ...offline, ...asRoot, "--dump-dom", join(cwd, "view.html")], cwd },
  one: lint("1-views", "--strict"),
  hosts: lint("1-views", "--strict", "--host", "all"),
  few: lint("50-rows"),
  many: { ...lint("5000-rows"), status: [0, 1] }, // so large a result is a finding
  run: { argv: [mcpapp, "run", "--offline", "--steps", JSON.stringify(steps), "--", ...server, "1-views"], cwd },
  ten: lint("10-views", "--strict"),
};
const ms = timeSideBySide(commands);
const megabytes = await peakMemory(commands.many);

printMachine();
printTable(
  ["Command", "Time"],
  [
    ["chromium --headless --dump-dom, one view", ms.dump],
    ["lint, that view and its server", ms.one],
    ["the same with --host all", ms.hosts],
    ["lint, 50 rows", ms.few],
    ["lint, 5,000 rows", ms.many],
    ["run, five steps", ms.run],
    ["lint, ten views", ms.ten],
  ].map(([name = "", time]) => [name, `${Number(time).toFixed(0)} ms`]),
);
target(ms.one <= 4 * ms.dump, `lint against --dump-dom: ${(ms.one / ms.dump).toFixed(2)}x, at most 4x`);
target(ms.run <= 2 * ms.dump, `run against --dump-dom: ${(ms.run / ms.dump).toFixed(2)}x, at most 2x`);
target(ms.hosts <= 1.5 * ms.one, `every host against one: ${(ms.hosts / ms.one).toFixed(2)}x, at most 1.5x`);
target(ms.many <= 3 * ms.few, `5,000 rows against 50: ${(ms.many / ms.few).toFixed(2)}x, at most 3x`);
target(
  megabytes < 1000,
  `memory with 5,000 rows, with the browser and the server: ${megabytes.toFixed(0)} MB, under 1,000`,
);
console.log(`- ten views against ten runs: ${(ms.ten / ms.one / 10).toFixed(2)}x`);

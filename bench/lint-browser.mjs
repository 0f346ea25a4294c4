// @ts-check
// Times a full `mcpapp lint` of one view against the browser merely loading that view, and one run over ten views
// against ten runs over one each.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { mcpappBinary, printMachine, printTable, repo, scratchDir, target, timeSideBySide } from "./measure.mjs";

const mcpapp = mcpappBinary();
const browser = process.env.MCPAPP_BROWSER || "chromium";
process.env.MCPAPP_BROWSER = browser;
const cwd = scratchDir();

// The jobs app of the lint cases: a list whose rows open by calling a tool.
const app = pathToFileURL(join(repo, "testdata/lint-cases/jobs-app.mjs")).href;
writeFileSync(join(cwd, "view.html"), (await import(app)).jobsApp().contents[0].text);
writeFileSync(
  join(cwd, "cases.mjs"),
  `import { jobsApp } from ${JSON.stringify(app)};
  export default [1, 10].map((count) => {
    const base = jobsApp();
    const render = base.tools.find(({ name }) => name === "render_jobs");
    const uris = Array.from({ length: count }, (_, i) => "ui://jobs/" + i);
    const renders = uris.map((resourceUri, i) => ({ ...render, name: "render_" + i, _meta: { ui: { resourceUri } } }));
    const tools = [...base.tools.filter((tool) => tool !== render), ...renders];
    const contents = uris.map((uri) => ({ ...base.contents[0], uri }));
    const call = (name, args) => base.call(name.startsWith("render_") ? render.name : name, args);
    return { name: String(count), app: { tools, contents, listing: [], call } };
  });`,
);

const server = [process.execPath, join(repo, "testdata/lint-cases/server.mjs"), "cases.mjs"];
/** @param {number} views */
const lint = (views) => ({ argv: [mcpapp, "lint", "--offline", "--strict", "--", ...server, `${views}`], cwd });
const offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"];
const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

const ms = timeSideBySide({
  dump: { argv: [browser, "--headless", ...offline, ...asRoot, "--dump-dom", join(cwd, "view.html")], cwd },
  one: lint(1),
  ten: lint(10),
});

printMachine();
printTable(
  ["Command", "Time"],
  [
    ["chromium --headless --dump-dom, one view", `${ms.dump.toFixed(0)} ms`],
    ["lint, that view and its server", `${ms.one.toFixed(0)} ms`],
    ["lint, ten views", `${ms.ten.toFixed(0)} ms`],
  ],
);
target(ms.one <= 4 * ms.dump, `lint against --dump-dom: ${(ms.one / ms.dump).toFixed(2)}x, at most 4x`);
target(ms.ten <= 6 * ms.one, `ten views against ten runs: ${(ms.ten / ms.one / 10).toFixed(2)}x, at most 0.6x`);

// @ts-check
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { load, loadConfig, unalias } from "./packages.mjs";
import { problemOf } from "./problem.mjs";

/**
 * @typedef {import("./main.mjs").Request} Request
 * @typedef {Required<Pick<import("./main.mjs").Reply, "code" | "files" | "globs" | "configs" | "warnings">>} Sheet
 */

/**
 * Runs a style sheet through Tailwind 4, then through the project's PostCSS plugins, among which is Tailwind 3.
 * @param {Request} request
 */
export async function styles(request) {
  /** @type {Sheet} */
  const sheet = { code: request.source, files: [], globs: [], configs: [], warnings: [] };
  if (request.tailwind && request.tailwind !== "3") await tailwind(sheet, request);
  const plugins = await pluginsFor(request);
  if (plugins.length > 0) await postcss(sheet, request.path, plugins);
  return sheet;
}

/** @param {Sheet} sheet @param {Request} request */
async function tailwind(sheet, { path, folders, outside = [] }) {
  const options = {
    dependents: ["@tailwindcss/vite", "@tailwindcss/postcss", "@tailwindcss/cli"],
    install: "@tailwindcss/node @tailwindcss/oxide",
  };
  const { compile, Features } = await load("@tailwindcss/node", path, options);
  const compiler = await compile(sheet.code, {
    base: dirname(path),
    shouldRewriteUrls: true,
    customCssResolver: async (/** @type {string} */ id) => unalias(id, folders),
    onDependency(/** @type {string} */ file) {
      sheet.files.push(file);
      sheet.configs.push(file);
    },
  });
  if (!(compiler.features & Features.Utilities)) {
    sheet.code = compiler.build([]);
    return;
  }

  const { Scanner } = await load("@tailwindcss/oxide", path, options);
  const everywhere = [{ base: process.cwd(), pattern: "**/*" }, ...outside.map(sourceOf)];
  const root = compiler.root === "none" ? [] : compiler.root ? [compiler.root] : everywhere;
  const sources = [...root.map((source) => ({ ...source, negated: false })), ...compiler.sources];
  let scanner = new Scanner({ sources });
  let candidates = scanner.scan(); // before its files are asked for, which would count as a scan
  // A page built earlier is full of words that look like classes, and would change the next build.
  const built = scanner.files.filter(isBuilt);
  if (built.length > 0) {
    const excluded = built.map((/** @type {string} */ file) => ({ ...sourceOf(file), negated: true }));
    scanner = new Scanner({ sources: [...sources, ...excluded] });
    candidates = scanner.scan();
  }
  sheet.code = compiler.build(candidates);
  sheet.files.push(...scanner.files.filter((/** @type {string} */ file) => !file.endsWith(".html")));
  for (const { base, pattern } of scanner.globs) sheet.globs.push(join(base, pattern));
}

/** Returns the source that is one file. @param {string} file */
const sourceOf = (file) => ({ base: dirname(file), pattern: basename(file).replace(/[[\]*?]/g, "[$&]") });

/** @param {string} file */
function isBuilt(file) {
  if (!file.endsWith(".html")) return false;
  return file.startsWith(join(process.cwd(), "dist", "/")) || readFileSync(file, "utf8").includes("/*! tailwindcss v");
}

// Tailwind 4 is applied above, and imports are inlined before a sheet gets here.
const BUILT_IN = ["@tailwindcss/postcss", "postcss-import"];

/** @param {Request} request */
async function pluginsFor({ config: file, path, tailwind }) {
  if (!file) return tailwind === "3" ? [await load("tailwindcss", path)] : [];
  const exported = await loadConfig(file);
  const config = typeof exported === "function" ? await exported({ env: "production", cwd: process.cwd() }) : exported;
  const listed = Array.isArray(config?.plugins) ? config.plugins : Object.entries(config?.plugins ?? {});
  const plugins = [];
  for (const entry of listed) {
    const [plugin, options] = Array.isArray(entry) ? entry : [entry];
    if (!plugin || options === false || BUILT_IN.includes(plugin.postcssPlugin ?? plugin)) continue;
    const loaded = typeof plugin === "string" ? await load(plugin, file) : plugin;
    const create = loaded.default ?? loaded;
    plugins.push(Object.keys(options ?? {}).length > 0 ? create(options) : create);
  }
  return plugins;
}

/** @param {Sheet} sheet @param {string} path @param {unknown[]} plugins */
async function postcss(sheet, path, plugins) {
  const processor = await load("postcss", path, { dependents: ["vite", "tailwindcss", "@tailwindcss/postcss"] });
  const result = await processor(plugins).process(sheet.code, { from: path, map: false });
  sheet.code = result.css;
  sheet.warnings.push(...result.warnings().map(problemOf));
  for (const { type, file, dir, glob = "**/*" } of result.messages) {
    if (type === "dir-dependency") sheet.globs.push(join(dir, glob));
    if (type === "dependency") sheet.files.push(file);
    if (type === "dependency" && /config\.[cm]?[jt]s$/.test(file)) sheet.configs.push(file);
  }
}

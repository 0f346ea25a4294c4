// @ts-check
import { relative } from "node:path";
import { load, loadConfig } from "./packages.mjs";
import { unsupported } from "./problem.mjs";

/**
 * @typedef {import("./main.mjs").Request} Request
 * @typedef {import("./main.mjs").Reply} Reply
 */

// Svelte derives class names from the file's name, which must not depend on where the project lies.
const nameOf = (/** @type {string} */ path) => relative(process.cwd(), path).replaceAll("\\", "/");

/**
 * Compiles a component. Its styles are imported as "?mcpapp-style=0".
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
export async function svelte({ path, source, config: file }) {
  const compiler = await load("svelte/compiler", path, { install: "svelte" });
  const config = file ? await loadConfig(file) : {};
  if (!config.preprocess) refuseOtherLanguages(source);
  const processed = config.preprocess
    ? await compiler.preprocess(source, config.preprocess, { filename: path })
    : { code: source };
  const options = { css: "external", ...config.compilerOptions, filename: nameOf(path), dev: false };
  const { js, css } = compiler.compile(processed.code, { ...options, sourcemap: processed.map });
  const styles = css?.code && options.css === "external" ? [{ code: css.code, path }] : [];
  const code = js.code + (styles.length > 0 ? '\nimport "?mcpapp-style=0";' : "");
  return { code, lang: "js", map: JSON.stringify(js.map), styles, files: processed.dependencies };
}

/** @param {string} source */
function refuseOtherLanguages(source) {
  const match = /<style\s[^>]*\blang=["']?(?!css|postcss)(\w+)/.exec(source);
  if (match) throw unsupported("style", String(match[1]), source.slice(0, match.index).split("\n").length);
}

/**
 * Compiles a module that uses runes, once its types are gone.
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
export async function svelteModule({ path, source }) {
  const { compileModule } = await load("svelte/compiler", path, { install: "svelte" });
  if (!compileModule) return { code: source, lang: "js" }; // before version 5 the name means nothing
  const { js } = compileModule(source, { filename: nameOf(path), dev: false });
  return { code: js.code, lang: "js", map: JSON.stringify(js.map) };
}

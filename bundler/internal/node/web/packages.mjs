// @ts-check
// Loads the project's own packages and configuration files.
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Failure } from "./problem.mjs";

/**
 * Finds a package from a file. Strict package managers hide what is not a direct dependency, so it is also
 * looked for beside each package that is known to depend on it.
 * @param {string} name
 * @param {string} from
 * @param {string[]} dependents
 * @returns {string | undefined}
 */
export function locate(name, from, dependents = []) {
  for (const base of [from, join(process.cwd(), "package.json")]) {
    try {
      return createRequire(base).resolve(name);
    } catch {}
  }
  for (const dependent of dependents) {
    const beside = locate(dependent, from);
    const found = beside && locate(name, beside);
    if (found) return found;
  }
  return undefined;
}

/**
 * Returns the file that a specifier names through an alias or from the root, if there is one.
 * @param {string} specifier
 * @param {import("./main.mjs").Request["folders"]} folders
 */
export function unalias(specifier, folders = []) {
  return folders
    .filter(({ prefix }) => specifier.startsWith(prefix))
    .map(({ prefix, path }) => join(path, specifier.slice(prefix.length)))
    .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

/**
 * Loads a package, or fails with what to install.
 * @param {string} name
 * @param {string} from
 * @param {{ dependents?: string[], install?: string }} options
 * @returns {Promise<any>}
 */
export async function load(name, from, { dependents = [], install = name } = {}) {
  const file = locate(name, from, dependents);
  if (!file) throw new Failure({ message: `this needs the package ${name}, which is not installed`, missing: install });
  try {
    return createRequire(file)(file); // much faster than import(), where it works
  } catch (/** @type {any} */ error) {
    if (!/^ERR_REQUIRE_(ESM|ASYNC)/.test(error.code)) throw error;
    return import(pathToFileURL(file).href);
  }
}

/**
 * Loads a configuration file in JavaScript, TypeScript or JSON.
 * @param {string} file
 * @returns {Promise<any>}
 */
export async function loadConfig(file) {
  if (/\.[cm]?[jt]s$/.test(file)) {
    const jiti = /ts$/.test(file) && locate("jiti", file, ["tailwindcss", "@tailwindcss/node"]);
    const config = jiti ? createRequire(file)(jiti)(file)(file) : await import(pathToFileURL(file).href);
    return config.default ?? config;
  }
  try {
    const config = JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
    return basename(file) === "package.json" ? config.postcss : config;
  } catch {
    throw new Failure({ message: `${basename(file)} is not JSON`, help: "write it as JSON or JavaScript", file });
  }
}

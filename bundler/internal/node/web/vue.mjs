// @ts-check
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { load, locate, unalias } from "./packages.mjs";
import { Failure, problemOf, unsupported } from "./problem.mjs";

/** @typedef {import("./main.mjs").Reply} Reply */

// A <use> takes no data: URL, so its href stays a string, which the bundler turns into a sprite.
const ASSET_TAGS = { video: ["src", "poster"], source: ["src"], img: ["src"], image: ["xlink:href", "href"] };

// For the types that props are imported from.
const FILES = {
  fileExists: (/** @type {string} */ file) => statSync(file, { throwIfNoEntry: false })?.isFile(),
  readFile: (/** @type {string} */ file) => readFileSync(file, "utf8"),
};

/**
 * Compiles a single-file component. Its style blocks are imported as "?mcpapp-style=N".
 * @param {import("./main.mjs").Request} request
 * @returns {Promise<Reply>}
 */
export async function vue({ path, source, folders }) {
  const sfc = await load("vue/compiler-sfc", path, { install: "vue" });
  const { descriptor, errors } = sfc.parse(source, { filename: path });
  if (errors.length > 0) throw errors[0];

  const name = relative(process.cwd(), path).replaceAll("\\", "/");
  const id = `data-v-${createHash("sha256").update(name).digest("hex").slice(0, 8)}`;
  const scoped = descriptor.styles.some((/** @type {any} */ style) => style.scoped);
  /** @type {string[]} */
  const files = [];
  const component = { sfc, descriptor, path, id, scoped, files, folders };

  const { code, lang, map, bindings } = compileScript(component);
  const lines = [code];
  if (descriptor.template && !descriptor.scriptSetup) lines.push(compileTemplate(component, bindings));
  if (scoped) lines.push(`__component.__scopeId = ${JSON.stringify(id)};`);
  const styles = [];
  for (const [index, block] of descriptor.styles.entries()) {
    styles.push(await compileStyle(component, block));
    lines.push(importStyle(block, index));
  }
  lines.push("export default __component;");
  return { code: lines.join("\n"), lang, map: JSON.stringify(map), styles, files };
}

/**
 * @typedef {{ sfc: any, descriptor: any, path: string, id: string, scoped: boolean, files: string[],
 *   folders: import("./main.mjs").Request["folders"] }} Component
 */

/** @param {Component} component */
function templateOptions({ descriptor, path, id, scoped }) {
  const { lang = "html", loc } = descriptor.template ?? {};
  if (lang !== "html") throw unsupported("template", lang, loc.start.line);
  const transformAssetUrls = { includeAbsolute: true, tags: ASSET_TAGS };
  return { filename: path, id, scoped, slotted: descriptor.slotted, isProd: true, transformAssetUrls };
}

/** @param {Component} component */
function compileScript(component) {
  const { sfc, descriptor, id, files } = component;
  const { script, scriptSetup } = descriptor;
  const lang = (scriptSetup ?? script)?.lang ?? "js";
  if (script?.src) return { code: `import __component from ${JSON.stringify(script.src)};`, lang };
  if (!script && !scriptSetup) return { code: "const __component = {};", lang };
  const options = { id, isProd: true, genDefaultAs: "__component", inlineTemplate: true, fs: FILES };
  try {
    const result = sfc.compileScript(descriptor, { ...options, templateOptions: templateOptions(component) });
    for (const file of result.deps ?? []) {
      files.push(file);
      sfc.invalidateTypeCache(file); // it may have changed by the next build
    }
    return { code: result.content, lang, map: result.map, bindings: result.bindings };
  } catch (/** @type {any} */ error) {
    if (!error.loc?.line) throw error;
    // Babel counts from the start of the block, and its message quotes the code again.
    const message = error.message.split("\n")[0].replace(/ \(\d+:\d+\)$/, "");
    const line = (scriptSetup ?? script).loc.start.line + error.loc.line - 1;
    throw new Failure({ message, line, column: error.loc.column + 1 });
  }
}

/** @param {Component} component @param {unknown} bindingMetadata */
function compileTemplate(component, bindingMetadata) {
  const { template, script } = component.descriptor;
  const expressionPlugins = script?.lang?.startsWith("ts") ? ["typescript"] : [];
  const result = component.sfc.compileTemplate({
    ...templateOptions(component),
    source: read(component, template).code,
    ast: template.src ? undefined : template.ast,
    compilerOptions: { bindingMetadata, expressionPlugins },
  });
  if (result.errors.length > 0) throw result.errors[0];
  return `${result.code.replace("export function render", "function __render")}\n__component.render = __render;`;
}

/** @param {Component} component @param {any} block */
async function compileStyle(component, block) {
  if (!["css", "postcss"].includes(block.lang ?? "css")) throw unsupported("style", block.lang, block.loc.start.line);
  const { code: source, path } = read(component, block);
  const options = { source, filename: path, id: component.id, scoped: block.scoped, isProd: true };
  const { code, errors } = await component.sfc.compileStyleAsync(options);
  if (errors.length === 0) return { code, path, module: Boolean(block.module) };
  const problem = problemOf(errors[0]);
  const before = block.src ? 0 : block.loc.start.line - 1;
  throw new Failure({ ...problem, file: path, line: before + (problem.line ?? 1) });
}

/** @param {any} block @param {number} index */
function importStyle(block, index) {
  const specifier = `"?mcpapp-style=${index}"`;
  if (!block.module) return `import ${specifier};`;
  const name = JSON.stringify(block.module === true ? "$style" : block.module);
  return `import __style${index} from ${specifier};\n(__component.__cssModules ??= {})[${name}] = __style${index};`;
}

/** Returns the content of a block, which its src attribute may name. @param {Component} component @param {any} block */
function read({ path, files, folders }, block) {
  if (!block.src) return { code: block.content, path };
  const file = unalias(block.src, folders) ?? locate(block.src, path) ?? resolve(dirname(path), block.src);
  if (!FILES.fileExists(file)) {
    const help = "correct the path, or create the file";
    throw new Failure({ message: `cannot find "${block.src}"`, help, line: block.loc.start.line, column: 1 });
  }
  files.push(file);
  return { code: readFileSync(file, "utf8"), path: file };
}
